glib_dep = declare_dependency(
  dependencies: [dependency('glib-2.0', version: '>= 2.74'), dependency('gobject-2.0'), dependency('gio-2.0')],
  # For clangd, which cannot read gcc's precompiled headers.
  include_directories: include_directories('../pch'),
  compile_args: [
    '-D_GNU_SOURCE',
    '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
    '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  ],
)
jansson_dep = dependency('jansson')
# The project's root is for the few headers of navcore that stand alone: see tests/test-layers.py.
editor_include = include_directories('.', '..')

# On Windows a plugin cannot borrow a program's navcore, so the two share the DLL.
editor_navcore_dep = navcore_dep
if is_windows
  editor_navcore_dep = declare_dependency(link_with: navcore_shared, include_directories: navcore_include, dependencies: m_dep)
endif

# From the lowest layer up: see docs/contributing/architecture.md.
subdir('platform')
subdir('base')
subdir('import')

editor_sources = []
subdir('model')
subdir('file')
subdir('document')
subdir('nav')
subdir('analysis')
subdir('export')
subdir('live')
subdir('tools')
subdir('plugin')
subdir('workspace')
subdir('cli')

editor_deps = [base_dep, import_dep, plugin_dep]
editor_lib = static_library(
  'ns-editor',
  editor_sources,
  sample_resources,
  include_directories: editor_include,
  c_args: plugin_folder_args,
  c_pch: gio_pch,
  dependencies: [editor_deps, jansson_dep, dependency('gmodule-no-export-2.0')],
)
editor_dep = declare_dependency(link_with: editor_lib, include_directories: editor_include, dependencies: editor_deps)

cli_lib = static_library('ns-cli', cli_sources, c_pch: gio_pch, dependencies: [editor_dep, jansson_dep])
cli_dep = declare_dependency(link_with: cli_lib, dependencies: [editor_dep, jansson_dep])
navsmith_cli = executable(
  'navsmith-cli',
  'cli/main.c',
  program_resources.get('navsmith-cli', []),
  dependencies: [cli_dep, plugin_host_dep],
  install: true,
)
