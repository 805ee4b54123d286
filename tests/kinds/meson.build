lamp_schema = custom_target(
  output: 'lamp.schema.json',
  command: executable('lamp-schema', 'lamp.c', '../../data/install/level-schema.c', dependencies: [editor_dep, jansson_dep]),
  capture: true,
)
test(
  'kinds',
  executable(
    'test-kinds',
    'lamp.c',
    'test-kinds.c',
    c_args: '-DNS_SCHEMA="@0@"'.format(lamp_schema.full_path()),
    dependencies: [editor_support_dep, jansson_dep],
  ),
  suite: 'editor',
  protocol: 'tap',
  env: isolated_env,
  depends: [lamp_schema, glib_order],
)

test(
  'kind-comparisons',
  import('python').find_installation(),
  args: [files('test-comparisons.py'), meson.project_source_root()],
  protocol: 'tap',
)
