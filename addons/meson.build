# Each add-on has a target NAME-addon, which makes its archive.
subdir('blender')
subdir('godot')
subdir('unity')
