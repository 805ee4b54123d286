dummy_schema = custom_target(
  output: 'dummy.schema.json',
  command: executable('dummy-schema', 'dummy.c', '../../data/install/level-schema.c', dependencies: [editor_dep, jansson_dep]),
  capture: true,
)
test(
  'kinds',
  executable(
    'test-kinds',
    'dummy.c',
    'test-kinds.c',
    c_args: '-DNS_SCHEMA="@0@"'.format(dummy_schema.full_path()),
    dependencies: [editor_support_dep, jansson_dep],
  ),
  suite: 'editor',
  protocol: 'tap',
  depends: [dummy_schema, glib_order],
)
