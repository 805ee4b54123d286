xvfb_run = find_program('xvfb-run', required: false)
xtest_dep = dependency('xtst', required: false)
if not xvfb_run.found() or not xtest_dep.found() or not find_program('xdotool', required: false).found()
  warning('The window tests need xvfb-run, xdotool and libXtst, and are left out')
  subdir_done()
endif

# The longest come first, so that they do not run alone at the end.
names = ['monkey', 'first-hour', 'house', 'editing', 'files', 'imports', 'play', 'markup', 'navigation', 'export', 'extremes', 'closing', 'problems', 'viewing', 'drawing', 'building', 'paths', 'sight', 'lifts', 'plugins', 'commands', 'doors', 'help', 'explaining', 'looks', 'gles', 'no-gl']
helpers = {'first-hour': ['godot.c', 'sliders.c', 'tutorial.c'], 'house': ['godot.c'], 'monkey': ['devices.c', 'monkey.c']}
sources = ['devices.c', 'driver.c', 'godot.c', 'monkey.c', 'sliders.c', 'tutorial.c']
foreach name : names
  sources += 'test-@0@.c'.format(name)
endforeach
# As one target, they share a precompiled header.
ui_tests = static_library(
  'ui-tests',
  sources,
  c_args: [
    '-DNS_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
    '-DNS_EDITOR="@0@"'.format(navsmith.full_path()),
  ],
  c_pch: adwaita_pch,
  dependencies: [ui_base_dep, editor_support_dep],
  build_by_default: false,
)

# These read no pixels, so Mesa checks their draw calls and runs their vertex shaders, but fills no triangles.
blind = ['closing', 'commands', 'export', 'extremes', 'files', 'help', 'first-hour', 'monkey']

display = 100
foreach name : names
  program = executable(
    'test-' + name,
    objects: ui_tests.extract_objects('driver.c', 'test-@0@.c'.format(name), helpers.get(name, [])),
    dependencies: [ui_dep, editor_support_dep, plugin_host_dep, xtest_dep, dependency('x11')],
  )
  # A display for each keeps its clicks and keys off the desktop and the other tests. Each looks for a free one
  # from a number of its own, as two that start together could choose the same.
  display += 10
  test(
    name,
    xvfb_run,
    args: ['--server-num=@0@'.format(display), '--auto-servernum', '--server-args=-screen 0 1280x720x24 -noreset', program],
    # Compiling the shaders again for each window would be half of the work.
    env: {'MESA_SHADER_CACHE_DIR': meson.current_build_dir(), 'LP_NO_RAST': (name in blind).to_string()},
    suite: 'ui',
    protocol: 'tap',
    timeout: 900,
    priority: 1,
    depends: [importer, manual, navsmith],
  )
endforeach

program = executable(
  'test-command-key',
  'test-command-key.c',
  link_with: ui_lib,
  link_args: '-Wl,--wrap=ns_os_has_command_key',
  dependencies: ui_base_dep,
)
test('command-key', program, suite: 'ui', protocol: 'tap')
