# The tests that need nothing of Linux, for Windows and macOS. A cross file's exe_wrapper can name wine.
portable_args = [
  '-DNS_CLI="@0@"'.format(navsmith_cli.full_path()),
  '-DNS_RELEASED_DIR="@0@"'.format(meson.project_source_root() / 'tests/editor/released'),
  '-DNS_SAMPLES_DIR="@0@"'.format(meson.project_source_root() / 'data/samples'),
  '-DNS_SHARED_DIR="@0@"'.format(meson.project_source_root() / '..' / 'shared'),
]

foreach suite, part : {
  'editor': {
    'support': ['command', 'hand', 'support'],
    'tests': ['brush-maps', 'cli', 'level-file', 'platform', 'plugins', 'project', 'recovery', 'released', 'servers', 'spellings', 'workspace'],
    'dependencies': [editor_dep, jansson_dep],
  },
  'import': {
    'support': ['support'],
    'tests': ['fbx', 'gltf', 'heightmap', 'obj'],
    'dependencies': [import_dep, meshoptimizer_dep, dependency('libpng')],
  },
}
  shared = {'c_args': portable_args, 'dependencies': part['dependencies'], 'include_directories': include_directories('..')}
  sources = []
  foreach name : part['support']
    sources += '../@0@/@1@.c'.format(suite, name)
  endforeach
  support = static_library(suite + '-support', sources, kwargs: shared)
  foreach name : part['tests']
    program = executable('test-' + name, '../@0@/test-@1@.c'.format(suite, name), link_with: support, kwargs: shared)
    test(name, program, suite: suite, protocol: 'tap', timeout: 600, depends: [navsmith_cli, importer, cover_plugin])
  endforeach
endforeach
