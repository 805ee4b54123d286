base_deps = [glib_dep, platform_dep, editor_navcore_dep]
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
  'servers.c',
  'staged-file.c',
  'tables.c',
  'transform.c',
  'trimmer.c',
  c_args: '-DNS_BIN_DIR="@0@"'.format(get_option('prefix') / get_option('bindir')),
  c_pch: gio_pch,
  include_directories: editor_include,
  dependencies: base_deps,
)
base_dep = declare_dependency(link_with: base_lib, include_directories: editor_include, dependencies: base_deps)
