test_glib_dep = declare_dependency(dependencies: dependency('glib-2.0'), include_directories: include_directories('.'))

# For tests that use G_TEST_OPTION_ISOLATE_DIRS.
isolated_dep = declare_dependency(
  link_whole: static_library('keep-folders', 'keep-folders.c', dependencies: test_glib_dep),
  link_args: '-Wl,--wrap=g_test_add_func,--wrap=g_test_add_data_func',
  dependencies: test_glib_dep,
)

foreach name : ['layers', 'doc-links', 'kind-comparisons']
  test(
    name,
    import('python').find_installation(),
    args: ['-B', files('test-@0@.py'.format(name)), meson.project_source_root()],
    protocol: 'tap',
  )
endforeach

subdir('threads')
subdir('navcore')
subdir('import')
subdir('editor')
subdir('kinds')
subdir('meshes')
subdir('fuzz')
subdir('ui')
if is_variable('ui_tests')
  subdir('pictures')
endif
subdir('install')
subdir('bench')
subdir('engines')
subdir('addons')
