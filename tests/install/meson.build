# The tests build these again, as a game would. Here they get the project's warnings and clang-tidy.
executable('ladder', '../../data/examples/ladder.c', dependencies: navcore_dep)
executable('game', 'game/game.cpp', dependencies: navcore_dep)

foreach name : ['application', 'library', 'plugins']
  test(
    name,
    python,
    args: [
      '-B',
      files('test-@0@.py'.format(name)),
      meson.project_build_root(),
      get_option('prefix'),
      get_option('libdir'),
      get_option('datadir'),
      get_option('bindir'),
    ],
    depends: [navcore_libraries, navsmith, navsmith_cli, importer, level_schema, manual, pages_from_help, cover_plugin, unity_addon],
    suite: 'install',
    protocol: 'tap',
    timeout: 300,
  )
endforeach
