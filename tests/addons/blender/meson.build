test(
  'blender',
  python,
  args: ['-B', files('run.py'), files('cases.py'), blender_addon, navsmith_cli],
  suite: 'addons',
  protocol: 'tap',
  timeout: 240,
  depends: importer,
)
