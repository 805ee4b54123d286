glib_order = shared_module(
  'glib-order',
  'glib-order.c',
  c_args: '-D_GNU_SOURCE',
  dependencies: [dependency('gio-2.0'), dependency('dl')],
  override_options: 'b_sanitize=none',
)
