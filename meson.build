project(
  'navsmith', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized', 'optimization=2'],
)

cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
add_project_arguments(
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wmissing-prototypes',
    '-Wformat=2',
    '-Wvla',
    '-Wundef',
    '-Wwrite-strings',
    '-Wpointer-arith',
    # MinGW's isnan() and isfinite() would set it off.
    is_windows ? [] : '-Wfloat-conversion',
    # Fused multiply-adds would make results differ between processors.
    '-ffp-contract=off',
  ),
  language: 'c',
)

# The end of the name of a source file that has a twin for the other kind of system.
platform = is_windows ? 'windows' : 'posix'
# A library that goes into someone's game must not need MinGW's own DLLs.
self_contained_link_args = is_windows and cc.get_argument_syntax() == 'gcc' ? ['-static'] : []

m_dep = cc.find_library('m', required: false)

gio_pch = meson.project_source_root() / 'pch/gio-pch.h'
adwaita_pch = meson.project_source_root() / 'pch/adwaita-pch.h'

# Each layer sees only the dependencies declared by the layers below it.
subdir('navcore')
addons = get_option('addons').require(
  host_machine.system() in ['linux', 'windows'],
  error_message: 'the add-ons are only for Linux and Windows',
)
if addons.disable_auto_if(not get_option('editor')).allowed()
  subdir('addons')
endif
if get_option('tests') and not meson.is_subproject()
  subdir('tests/cross')
endif
if not get_option('editor')
  subdir_done()
endif
subdir('data')
subdir('docs')
subdir('editor')
subdir('icons')
subdir('ui')
subdir('po')
subdir('data/install')
if get_option('tests')
  subdir(host_machine.system() == 'linux' ? 'tests' : 'tests/portable')
endif
