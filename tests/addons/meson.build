subdir('blender')
subdir('godot')
subdir('unity')
