test_glib_dep = dependency('glib-2.0')

subdir('navcore')
subdir('import')
subdir('editor')
subdir('ui')
subdir('install')
subdir('bench')
subdir('engines')
