editor_support_dep = declare_dependency(
  link_with: static_library(
    'editor-support',
    '../navcore/mesh-bytes.c',
    'command.c',
    'hand.c',
    'support.c',
    'town.c',
    c_args: '-DNS_CLI="@0@"'.format(navsmith_cli.full_path()),
    dependencies: editor_dep,
  ),
  include_directories: include_directories('.'),
  compile_args: '-DNS_SAMPLES_DIR="@0@"'.format(meson.project_source_root() / 'data' / 'samples'),
  dependencies: [editor_dep, isolated_dep],
)

names = [
  'arrange',
  'brush-maps',
  'building',
  'changes',
  'cli',
  'cli-maps',
  'cli-outputs',
  'cli-text',
  'colors-and-notes',
  'conventions',
  'custom',
  'doors',
  'edits',
  'exports',
  'fixes',
  'full-disk',
  'interim',
  'job-runner',
  'kills',
  'level-file',
  'lifts',
  'limits',
  'live-bake',
  'lock-graph',
  'markup',
  'markup-tools',
  'platform',
  'play',
  'plugins',
  'prefab-files',
  'prefab-saves',
  'prefabs',
  'prefabs-random',
  'probe',
  'probe-random',
  'problems',
  'progression',
  'project',
  'reach',
  'recovery',
  'released',
  'reports',
  'servers',
  'session',
  'shapes',
  'sight',
  'spellings',
  'storeys',
  'teams',
  'tools',
  'tooltips',
  'workspace',
]
threaded = ['exports', 'fixes', 'interim', 'job-runner', 'live-bake', 'play', 'prefab-files', 'problems', 'recovery', 'session', 'sight', 'workspace']
sources = []
foreach name : names
  sources += 'test-@0@.c'.format(name)
endforeach
# As one target, they share a precompiled header.
compiled = static_library(
  'editor-tests',
  sources,
  c_args: [
    '-DNS_CLI="@0@"'.format(navsmith_cli.full_path()),
    '-DNS_DOCS_DIR="@0@"'.format(meson.project_source_root() / 'docs'),
    '-DNS_RELEASED_DIR="@0@"'.format(meson.current_source_dir() / 'released'),
    '-DNS_SHARED_DIR="@0@"'.format(meson.project_source_root() / '..' / 'shared'),
  ],
  c_pch: gio_pch,
  dependencies: editor_support_dep,
  build_by_default: false,
)
foreach name : names
  program = executable('test-' + name, objects: compiled.extract_objects('test-@0@.c'.format(name)), dependencies: editor_support_dep)
  suites = name in threaded ? ['editor', 'threads'] : ['editor']
  test(name, program, suite: suites, protocol: 'tap', timeout: 120, depends: [navsmith_cli, importer, cover_plugin, glib_order])
endforeach
