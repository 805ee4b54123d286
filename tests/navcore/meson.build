navcore_test_deps = [test_glib_dep, navcore_dep, dependency('threads')]
navcore_scene_lib = static_library('navcore-scene', 'invariants.c', 'mesh-bytes.c', 'play.c', 'scene.c', dependencies: navcore_test_deps)

foreach name : ['areas', 'asset', 'baker', 'draw', 'exact', 'faces', 'generated-links', 'grid', 'joins', 'keep', 'limits', 'links', 'memory', 'path-search', 'query', 'random', 'refusals', 'scene-customs', 'sliders', 'snapping', 'soak', 'stream', 'surface', 'survey', 'sweeps', 'threads']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: navcore_scene_lib,
    dependencies: navcore_test_deps,
  )
  suites = ['navcore']
  suites += name == 'threads' ? ['threads'] : []
  suites += name in ['areas', 'exact', 'generated-links', 'joins', 'keep', 'limits', 'random', 'sliders', 'survey'] ? ['kernels'] : []
  test(name, program, suite: suites, protocol: 'tap', timeout: 120, env: {'G_TEST_SRCDIR': meson.current_source_dir()})
endforeach

executable('hash-bakes', 'hash-bakes.c', link_with: navcore_scene_lib, dependencies: navcore_test_deps)

foreach name : ['agents', 'behaviours', 'crossings', 'crouching', 'crowds', 'doors', 'large-crowds', 'no-room', 'seconds', 'sight', 'single-file', 'vaults']
  program = executable('test-' + name, 'test-@0@.c'.format(name), link_with: navcore_scene_lib, dependencies: navcore_test_deps)
  test(name, program, suite: 'navcore', protocol: 'tap', timeout: 120)
endforeach

foreach name : ['lifts', 'lift-rides']
  program = executable('test-' + name, 'test-@0@.c'.format(name), 'lift-rig.c', link_with: navcore_scene_lib, dependencies: navcore_test_deps)
  test(name, program, suite: 'navcore', protocol: 'tap', timeout: 120)
endforeach

# These also check tiles from the inside, and aim obstacles at their lattice.
carving_dep = declare_dependency(include_directories: include_directories('../../navcore'))
carving_lib = static_library('navcore-carving', 'carving.c', dependencies: [navcore_test_deps, carving_dep])

foreach name : ['carve', 'carve-random']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: [carving_lib, navcore_scene_lib],
    dependencies: [navcore_test_deps, carving_dep],
  )
  test(name, program, suite: 'navcore', protocol: 'tap', timeout: 120)
endforeach

foreach name : ['pieces', 'trig']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [navcore_test_deps, carving_dep])
  test(name, program, suite: 'navcore', protocol: 'tap')
endforeach

# This compares the entrances of links, which no asset holds.
program = executable('test-link-edits', 'test-link-edits.c', link_with: navcore_scene_lib, dependencies: [navcore_test_deps, carving_dep])
test('link-edits', program, suite: 'navcore', protocol: 'tap', timeout: 120)

test(
  'sim-layers',
  import('python').find_installation(),
  args: [files('test-sim-layers.py'), meson.project_source_root() / 'navcore/sim'],
  suite: 'navcore',
  protocol: 'tap',
)
