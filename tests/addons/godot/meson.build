test(
  'godot-addon',
  python,
  args: ['-B', files('run.py'), godot_addon, navsmith_cli],
  suite: 'addons',
  protocol: 'tap',
  timeout: 400,
  depends: importer,
)
