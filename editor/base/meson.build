# The importer's process uses it too.
base_lib = static_library(
  'ns-base',
  'camera.c',
  'class.c',
  'color.c',
  'error.c',
  'escape.c',
  'files.c',
  'job-runner.c',
  'number.c',
  'polygon.c',
  'staged-file.c',
  'tables.c',
  'transform.c',
  'trimmer.c',
  c_pch: gio_pch,
  include_directories: editor_include,
  dependencies: [glib_dep, navcore_dep],
)
base_dep = declare_dependency(link_with: base_lib, include_directories: editor_include, dependencies: [glib_dep, navcore_dep])
