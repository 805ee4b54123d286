test_glib_dep = dependency('glib-2.0')

# For tests that get folders of their own. GLib has no frame pointers, so only the slow unwinder sees the caller
# that is suppressed.
isolated_env = {
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'leaks.supp'),
}

test(
  'layers',
  import('python').find_installation(),
  args: [files('test-layers.py'), meson.project_source_root()],
  protocol: 'tap',
)

subdir('threads')
subdir('navcore')
subdir('import')
subdir('editor')
subdir('kinds')
subdir('meshes')
subdir('fuzz')
subdir('ui')
subdir('install')
subdir('bench')
subdir('engines')
