pictures = executable(
  'navsmith-pictures',
  'animation.c',
  'capture.c',
  'recipes.c',
  objects: ui_tests.extract_objects('driver.c', 'godot.c', 'sliders.c', 'tutorial.c'),
  c_args: '-DNS_COVER_PLUGIN="@0@"'.format(cover_plugin.full_path()),
  c_pch: adwaita_pch,
  include_directories: '../ui',
  link_args: '-Wl,--wrap=ns_playback_advance',
  link_depends: cover_plugin,
  dependencies: [ui_dep, editor_support_dep, plugin_host_dep],
)

test(
  'pictures',
  import('python').find_installation(),
  args: ['-B', files('test-recipes.py'), meson.project_build_root()],
  suite: 'ui',
  protocol: 'tap',
  depends: pictures,
)
