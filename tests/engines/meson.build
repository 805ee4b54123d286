# The benchmark has looked for Recast.
if recast_lib.found()
  test_detour = executable(
    'test-detour',
    'detour-reader.cpp',
    'test-detour.c',
    c_args: '-DNS_SHARED_DIR="@0@"'.format(meson.project_source_root() / '..' / 'shared'),
    dependencies: [editor_support_dep, recast_deps],
    override_options: 'cpp_std=c++17',
  )
  test('detour', test_detour, suite: 'engines', protocol: 'tap', timeout: 120, depends: importer)
else
  test('detour', find_program('echo'), args: '1..0 # SKIP Detour was not found', suite: 'engines', protocol: 'tap')
endif

# Godot's rules for joining edges are the ones that other people's levels put to the test.
seven_levels = [
  'recast_nav_test.obj',
  'recast_dungeon.obj',
  'recast_undulating.obj',
  'dive_arena.glb',
  'gdquest_platformer.glb',
  'sauerbraten_zdm2.glb',
  'redeclipse_auster.obj:0.05',
]
public_levels = {
  'gltf': ['recast_undulating.obj', 'dive_arena.glb'],
  'godot': seven_levels,
  'godot-3': seven_levels,
  'json': ['recast_dungeon.obj'],
}
foreach name, levels : public_levels
  script = ['-B', files('test-@0@.py'.format(name)), navsmith_cli]
  common = {'protocol': 'tap', 'timeout': 120, 'depends': importer}
  test(name + '-export', python, args: script, suite: 'engines', priority: name == 'godot' ? 1 : 0, kwargs: common)
  test(name + '-export-public', python, args: script + levels, suite: ['engines', 'public'], kwargs: common)
endforeach
test('greybox-export', python, args: ['-B', files('test-greybox.py'), navsmith_cli], suite: 'engines', protocol: 'tap', timeout: 120)
