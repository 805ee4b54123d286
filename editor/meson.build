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
