import_lib = static_library(
  'ns-import',
  'error.c',
  'text.c',
  include_directories: editor_include,
  dependencies: [glib_dep, navcore_dep],
)
import_dep = declare_dependency(
  link_with: import_lib,
  include_directories: editor_include,
  dependencies: [glib_dep, navcore_dep],
)
