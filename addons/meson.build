# Each add-on has a target NAME-addon, which makes its archive.
addon_packing = {
  'command': [
    find_program('python3'), '-B', '@INPUT@',
    '--system', host_machine.system(),
    '--cpu', host_machine.cpu_family(),
    '--version', meson.project_version(),
    '--output', '@OUTPUT@',
  ],
  'env': {'PYTHONPATH': meson.current_source_dir()},
  'depend_files': files('archive.py'),
}
subdir('blender')
subdir('godot')
subdir('unity')
