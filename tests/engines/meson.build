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
endif
