xvfb_run = find_program('xvfb-run', required: false)
if not xvfb_run.found() or not find_program('xdotool', required: false).found()
  warning('The window tests need xvfb-run and xdotool, and are left out')
  subdir_done()
endif

driver_lib = static_library('ui-driver', 'driver.c', dependencies: [ui_base_dep, editor_support_dep])

# A display of their own keeps the tests' clicks and keys off the desktop.
on_own_display = ['--auto-servernum', '--server-args=-screen 0 1280x720x24 -noreset']

foreach name : ['closing', 'drawing', 'editing', 'export', 'explaining', 'extremes', 'files', 'markup', 'navigation', 'no-gl', 'paths', 'play', 'plugins', 'problems']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: driver_lib,
    c_args: [
      '-DNS_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
      '-DNS_EDITOR="@0@"'.format(navsmith.full_path()),
    ],
    dependencies: [ui_dep, editor_support_dep, plugin_host_dep],
  )
  test(
    name,
    xvfb_run,
    args: [on_own_display, program],
    suite: 'ui',
    protocol: 'tap',
    timeout: 300,
    is_parallel: false,
    depends: [importer, navsmith],
  )
endforeach

xtest_dep = dependency('xtst', required: false)
if not xtest_dep.found()
  warning('The monkey needs libXtst, and is left out')
  subdir_done()
endif
monkey = executable(
  'test-monkey',
  'devices.c',
  'monkey.c',
  'test-monkey.c',
  link_with: driver_lib,
  dependencies: [ui_dep, editor_support_dep, xtest_dep, dependency('x11')],
)
test('monkey', xvfb_run, args: [on_own_display, monkey], suite: 'ui', protocol: 'tap', timeout: 900, is_parallel: false)
