test(
  'baked-meshes',
  executable('test-baked-meshes', 'test-baked-meshes.c', dependencies: editor_support_dep),
  suite: 'import',
  protocol: 'tap',
  timeout: 120,
  depends: importer,
)
