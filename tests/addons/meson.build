subdir('blender')
subdir('godot')
subdir('unity')

test(
  'archives',
  find_program('python3'),
  args: ['-B', files('test-archives.py'), meson.project_source_root() / 'addons'],
  suite: 'addons',
  protocol: 'tap',
)
