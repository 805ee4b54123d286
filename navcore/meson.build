# From the lowest layer up: see docs/contributing/architecture.md.
navcore_sources = []
subdir('base')
subdir('geom')
subdir('mesh')
subdir('query')
subdir('carve')
subdir('bake')
subdir('survey')
subdir('sim')
subdir('asset')
subdir('faces')
subdir('scene')

navcore_include = include_directories('include')

navcore_defines = ['-DNAV_VERSION="@0@"'.format(meson.project_version())]
if get_option('assertions')
  navcore_defines += '-DNAV_ASSERTIONS'
endif
if not get_option('vector')
  navcore_defines += '-DNAV_SCALAR_ONLY'
endif

has_avx2 = (
  get_option('vector')
  and host_machine.cpu_family() == 'x86_64'
  and cc.get_argument_syntax() == 'gcc'
)
if has_avx2
  navcore_defines += '-DNAV_HAS_AVX2_STAGES'
endif

navcore_arguments = {
  'c_args': navcore_defines + cc.get_supported_arguments(
    '-fno-math-errno',
    # These change no result, and are worth a few per cent of a bake.
    '-fno-trapping-math',
    '-fpeel-loops',
    '--param=max-inline-insns-auto=60',
    '--param=max-inline-insns-single=300',
    # Clang questions the & and | with which hot code avoids branches.
    cc.get_id() == 'clang' ? ['-Wno-bitwise-instead-of-logical', '-Wno-bitwise-conditional-parentheses'] : [],
    # Lets the library inline its own public functions.
    '-fno-semantic-interposition',
  ),
  'include_directories': navcore_include,
  'dependencies': m_dep,
  'gnu_symbol_visibility': 'hidden',
}
if is_windows and get_option('optimization') in ['plain', '0', 'g']
  # Unless it optimises, MinGW's gcc 12 crashes on AVX's types, and calls a sqrt() that rounds twice.
  navcore_arguments += {'override_options': 'optimization=1'}
endif

if has_avx2
  avx2_arguments = ['-mavx2', '-include', meson.current_source_dir() / 'bake/avx2.h']
  # Or gcc copies a register in halves, and reading it back stalls.
  avx2_arguments += cc.get_supported_arguments('-mmove-max=256', '-mstore-max=256')
  if is_windows and cc.get_id() == 'gcc'
    # gcc does not align the stack for AVX there.
    avx2_arguments += '-Wa,-muse-unaligned-vector-move'
  endif
  avx2_stages = static_library(
    'navcore-avx2',
    tile_sources,
    kwargs: navcore_arguments + {'c_args': navcore_arguments['c_args'] + avx2_arguments},
  )
  navcore_arguments += {'objects': avx2_stages.extract_all_objects(recursive: false)}
endif

navcore_description = 'Navigation meshes, paths and agents for games'
if meson.is_subproject() or host_machine.system() == 'wasi'
  # It becomes part of the game, and adds nothing to what the game installs.
  navcore_library = static_library('navcore', navcore_sources, kwargs: navcore_arguments)
elif is_windows
  # Compiled twice, or whatever linked the static library would export its functions.
  navcore_library = static_library('navcore', navcore_sources, kwargs: navcore_arguments, install: true)
  navcore_shared = shared_library(
    'navcore',
    navcore_sources,
    kwargs: navcore_arguments + {'c_args': navcore_arguments['c_args'] + '-DNAV_BUILDING_DLL'},
    link_args: self_contained_link_args,
    name_prefix: '',
    install: true,
  )
  import('pkgconfig').generate(name: 'navcore', description: navcore_description, libraries: ['-L${libdir}', '-lnavcore'])
else
  navcore_libraries = both_libraries(
    'navcore',
    navcore_sources,
    kwargs: navcore_arguments,
    link_args: cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions'),
    version: meson.project_version(),
    # Raised only by a release that breaks the promise in docs/reference/library.md.
    soversion: '0',
    install: true,
  )
  navcore_library = navcore_libraries.get_static_lib()
  navcore_shared = navcore_libraries.get_shared_lib()
  import('pkgconfig').generate(navcore_libraries, description: navcore_description)
endif
if not meson.is_subproject()
  install_subdir('include/navcore', install_dir: get_option('includedir'))
endif

# Only the public headers are on the path of those who use it.
navcore_dep = declare_dependency(
  link_with: navcore_library,
  include_directories: navcore_include,
  dependencies: m_dep,
)
meson.override_dependency('navcore', navcore_dep)
