navcore_test_deps = [test_glib_dep, navcore_dep, dependency('threads')]
navcore_scene_lib = static_library('navcore-scene', 'invariants.c', 'scene.c', dependencies: navcore_test_deps)

foreach name : ['areas', 'asset', 'baker', 'generated-links', 'keep', 'limits', 'memory', 'query', 'random', 'sweeps']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: navcore_scene_lib,
    dependencies: navcore_test_deps,
  )
  test(name, program, suite: 'navcore', protocol: 'tap', timeout: 120, env: {'G_TEST_SRCDIR': meson.current_source_dir()})
endforeach
