cpp = meson.get_compiler('cpp')
recast_sources = []
recast_deps = []
recast_lib = cpp.find_library('Recast', has_headers: 'recastnavigation/Recast.h', required: get_option('recast'))
if recast_lib.found()
  recast_sources = ['detour-crowd.cpp', 'detour-paths.cpp', 'recast.cpp']
  # Debian has no pkg-config file for it, and its headers include one another without their folder.
  recast_flags = declare_dependency(compile_args: ['-DHAVE_RECAST', '-isystem/usr/include/recastnavigation'])
  recast_deps = [recast_lib, cpp.find_library('Detour'), cpp.find_library('DetourCrowd'), recast_flags]
endif

bench = executable(
  'navsmith-bench',
  'art.c',
  'carve.c',
  'chart.c',
  'crowd.c',
  'generate.c',
  'jams.c',
  'leaps.c',
  'level-sets.c',
  'main.c',
  'measure.c',
  'moves.c',
  'navsmith.c',
  'paths.c',
  'report.c',
  'scaling.c',
  'scene.c',
  'sight.c',
  'times.c',
  'town.c',
  recast_sources,
  c_args: '-DNS_SHARED_DIR="@0@"'.format(meson.project_source_root() / '..' / 'shared'),
  c_pch: gio_pch,
  dependencies: [editor_dep, recast_deps],
  override_options: 'cpp_std=c++17',
)

executable('navsmith-bench-edits', 'edits.c', dependencies: ui_dep)
bench_window = executable('navsmith-bench-window', 'inputs.c', 'stalls.c', 'window-steps.c', 'window.c', dependencies: ui_dep)
executable(
  'navsmith-bench-all',
  'all-library.c',
  'all-programs.c',
  'all.c',
  'inputs.c',
  'measure.c',
  c_args: [
    '-DNS_CLI="@0@"'.format(navsmith_cli.full_path()),
    '-DNS_BENCH_WINDOW="@0@"'.format(bench_window.full_path()),
    '-DNS_COVER_PLUGIN="@0@"'.format(cover_plugin.full_path()),
  ],
  dependencies: editor_dep,
  link_depends: [navsmith_cli, bench_window, cover_plugin],
)

# These fail unless 200 agents all come to rest at their goals without overlapping.
public_levels = meson.project_source_root() / '..' / 'shared' / 'levels'
if import('fs').is_dir(public_levels)
  jams = {
    'seven': ['--seven', '--jam-links'],
    'maze': ['--jam-radius', '0.3', public_levels / 'utrecht_maze32.obj'],
  }
  foreach name, arguments : jams
    test('jams-' + name, bench, args: ['--jams'] + arguments, suite: 'public', timeout: 120, depends: importer)
  endforeach
endif
