plugin_dir = get_option('libdir') / 'navsmith' / 'plugins'
plugin_folder_args = '-DNS_PLUGIN_DIR="@0@"'.format(get_option('prefix') / plugin_dir)

# All that a plugin needs: headers, and only on Windows a library.
plugin_dep = declare_dependency(
  include_directories: [include_directories('include'), navcore_include],
  link_with: is_windows ? navcore_shared : [],
)
# For a program that loads plugins. It lends them the whole of its own navcore.
plugin_host_dep = []
if not is_windows
  plugin_host_dep = declare_dependency(
    link_whole: navcore_library,
    link_args: host_machine.system() == 'darwin' ? '-Wl,-export_dynamic' : '-Wl,--export-dynamic-symbol=nav_*',
  )
endif

install_headers('include/navsmith/plugin.h', subdir: 'navsmith')
import('pkgconfig').generate(
  name: 'navsmith-plugin',
  description: 'The interface for plugins of Navsmith',
  libraries: is_windows ? ['-L${libdir}', '-lnavcore'] : [],
  variables: {'plugindir': '${prefix}' / plugin_dir},
)

cover_folder = meson.project_source_root() / 'data' / 'examples' / 'cover-points'
cover_plugin = shared_module(
  'cover-points',
  [cover_folder / 'marks.c', cover_folder / 'plugin.c', cover_folder / 'spots.c'],
  name_prefix: '',
  dependencies: [plugin_dep, m_dep],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: plugin_dir,
)

editor_sources += files(
  'adapters.c',
  'command.c',
  'drawing.c',
  'edit.c',
  'host.c',
  'items.c',
  'live-overlays.c',
  'module.c',
  'plugins.c',
  'scene.c',
)
