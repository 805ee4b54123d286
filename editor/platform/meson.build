platform_sources = files(platform / 'child.c', platform / 'files.c', platform / 'program.c')
platform_dep = declare_dependency(
  link_with: static_library('ns-platform', platform_sources, include_directories: editor_include, dependencies: [glib_dep, dependency('intl')]),
  # As deep a stack as on Linux, where the limits on nesting were chosen.
  link_args: is_windows ? '-Wl,--stack,8388608' : [],
  dependencies: is_windows ? meson.get_compiler('c').find_library('mpr') : [],
)
