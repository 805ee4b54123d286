subdir('blender')
subdir('godot')
