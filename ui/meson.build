ui_sources = files(
  'application.c',
  'panels/agent-sketch.c',
  'panels/navigation-panel.c',
  'panels/setting-row.c',
  'panels/status-bar.c',
  'render/backdrop-pass.c',
  'render/frame.c',
  'render/geometry-buffer.c',
  'render/geometry-pass.c',
  'render/instance-set.c',
  'render/label-pass.c',
  'render/navmesh-pass.c',
  'render/outline-pass.c',
  'render/overlay-pass.c',
  'render/overlay.c',
  'render/palette.c',
  'render/program.c',
  'render/renderer.c',
  'render/shadow-map.c',
  'render/sharp-edges.c',
  'render/sketch-buffer.c',
  'render/sketch.c',
  'render/target.c',
  'viewport/camera-controls.c',
  'viewport/legend.c',
  'viewport/path-drawing.c',
  'viewport/viewport-input.c',
  'viewport/viewport-pane.c',
  'viewport/viewport.c',
  'widgets/arithmetic.c',
  'widgets/common.c',
  'widgets/number-entry.c',
  'window/file-dialog.c',
  'window/window-actions.c',
  'window/window-export.c',
  'window/window-files.c',
  'window/window-keys.c',
  'window/window.c',
  'workspace.c',
)
ui_resources = import('gnome').compile_resources('ui-resources', 'navsmith.gresource.xml', c_name: 'ns_ui')

ui_base_dep = declare_dependency(
  dependencies: [
    editor_dep,
    dependency('gtk4', version: '>= 4.8', include_type: 'system'),
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
    dependency('epoxy'),
    dependency('cglm'),
  ],
  include_directories: include_directories('.'),
  compile_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
    # Matrices live in structs from malloc, which does not promise the alignment that AVX wants.
    '-DCGLM_ALL_UNALIGNED',
    '-DGETTEXT_PACKAGE="navsmith"',
    '-DNS_APP_ID="org.navsmith.Navsmith"',
    '-DNS_RESOURCE_PATH="/org/navsmith/Navsmith"',
    '-DNS_VERSION="@0@"'.format(meson.project_version()),
    '-DNS_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
    # GTK's callbacks have fixed parameters.
    '-Wno-unused-parameter',
  ],
)

ui_lib = static_library('ns-ui', ui_sources, ui_resources, icon_resources, dependencies: ui_base_dep)
# Whole, because nothing refers to the resources by name.
ui_dep = declare_dependency(link_whole: ui_lib, dependencies: ui_base_dep)

navsmith = executable('navsmith', 'main.c', dependencies: ui_dep, install: true)
