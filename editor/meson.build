glib_dep = declare_dependency(
  dependencies: [dependency('glib-2.0', version: '>= 2.74'), dependency('gobject-2.0'), dependency('gio-2.0')],
  compile_args: [
    '-D_GNU_SOURCE',
    '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
    '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  ],
)
jansson_dep = dependency('jansson')
editor_include = include_directories('.')

subdir('import')

editor_deps = [glib_dep, navcore_dep, import_dep, dependency('threads')]
editor_lib = static_library(
  'ns-editor',
  'bake/job.c',
  'bake/level-baker.c',
  'bake/live-bake.c',
  'bake/live-export.c',
  'bake/workers.c',
  'base/error.c',
  'base/files.c',
  'base/number.c',
  'base/transform.c',
  'check/probe.c',
  'export/asset.c',
  'export/export.c',
  'export/obj.c',
  'file/item.c',
  'file/json.c',
  'file/level-encode.c',
  'file/level-load.c',
  'file/level-parse.c',
  'file/object-json.c',
  'level/bvh.c',
  'level/document-file.c',
  'level/document.c',
  'level/edit-settings.c',
  'level/geometry.c',
  'level/history.c',
  'level/index.c',
  'level/level.c',
  'level/mesh-file.c',
  'level/node-rules.c',
  'level/object-place.c',
  'level/object-tree.c',
  'level/object.c',
  'level/patchwork.c',
  'level/pick.c',
  'level/property.c',
  'level/selection.c',
  'level/settings.c',
  'level/shape.c',
  'level/solids-shaped.c',
  'level/solids.c',
  'level/subtract.c',
  'view/camera.c',
  'view/path-preview.c',
  include_directories: editor_include,
  dependencies: [editor_deps, jansson_dep],
)
editor_dep = declare_dependency(link_with: editor_lib, include_directories: editor_include, dependencies: editor_deps)

navsmith_cli = executable(
  'navsmith-cli',
  'cli/arguments.c',
  'cli/bake.c',
  'cli/input.c',
  'cli/main.c',
  'cli/path.c',
  'cli/probe.c',
  dependencies: [editor_dep, jansson_dep],
)
