import_support_lib = static_library('import-support', 'support.c', dependencies: import_dep)

foreach name : ['fbx', 'gltf', 'heightmap', 'obj', 'polygon', 'process', 'public-files']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    c_args: [
      '-DNS_SHARED_DIR="@0@"'.format(meson.project_source_root() / '..' / 'shared'),
      '-DNS_IMPORTER="@0@"'.format(importer.full_path()),
    ],
    link_with: import_support_lib,
    dependencies: [import_dep, meshoptimizer_dep, dependency('libpng'), isolated_dep],
  )
  test(name, program, suite: 'import', protocol: 'tap', timeout: 120)
endforeach
