test(
  'unity',
  python,
  args: ['-B', files('test-unity.py'), navsmith_cli, unity_addon],
  env: {'PYTHONPATH': meson.project_source_root() / 'tests/engines'},
  suite: 'addons',
  protocol: 'tap',
  timeout: 240,
)
