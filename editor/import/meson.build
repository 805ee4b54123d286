importer_name = 'navsmith-import'
# Windows looks for a program's DLLs beside it.
importer_dir = is_windows ? get_option('bindir') : get_option('libexecdir') / 'navsmith'
meshoptimizer_dep = cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h')

# Draco has only a C++ interface.
add_languages('cpp', native: false)
readers_deps = [base_dep, jansson_dep, meshoptimizer_dep, dependency('assimp'), dependency('draco', include_type: 'system'), dependency('libpng')]
# They need child/output.h's functions, which the fuzz targets have their own of.
readers_lib = static_library(
  'ns-readers',
  'child/brush.c',
  'child/conventions.c',
  'child/draco.cpp',
  'child/fbx.c',
  'child/fbx-visibility.c',
  'child/gltf.c',
  'child/gltf-accessor.c',
  'child/gltf-buffer.c',
  'child/gltf-json.c',
  'child/gltf-mesh.c',
  'child/gltf-nodes.c',
  'child/heightmap.c',
  'child/map.c',
  'child/map-floors.c',
  'child/map-items.c',
  'child/map-links.c',
  'child/map-locks.c',
  'child/map-measure.c',
  'child/map-outside.c',
  'child/map-parse.c',
  'child/map-textures.c',
  'child/meshopt-v1.c',
  'child/obj.c',
  'child/obj-lexer.c',
  'child/read.c',
  'child/scene.c',
  'child/soup.c',
  'child/terrain.c',
  dependencies: readers_deps,
  c_pch: gio_pch,
  override_options: 'cpp_std=c++17',
)
readers_dep = declare_dependency(link_with: readers_lib, dependencies: readers_deps)
importer = executable(
  importer_name,
  'child/main.c',
  'child/output.c',
  program_resources.get(importer_name, []),
  dependencies: readers_dep,
  link_language: 'cpp',
  install: true,
  install_dir: importer_dir,
)

import_lib = static_library(
  'ns-import',
  'double-sided.c',
  'import.c',
  'model.c',
  'reply.c',
  c_args: '-DNS_IMPORTER_PATH="@0@"'.format(get_option('prefix') / importer_dir / importer_name),
  c_pch: gio_pch,
  dependencies: base_dep,
)
import_dep = declare_dependency(
  link_with: import_lib,
  # Whatever can import needs the importer built too.
  sources: custom_target(output: 'importer.stamp', command: ['touch', '@OUTPUT@'], depends: importer),
  dependencies: base_dep,
)
