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
  'base/transform.c',
  'view/camera.c',
  include_directories: editor_include,
  dependencies: [editor_deps, jansson_dep],
)
editor_dep = declare_dependency(link_with: editor_lib, include_directories: editor_include, dependencies: editor_deps)
