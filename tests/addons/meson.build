subdir('blender')
