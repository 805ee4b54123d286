# On Windows it goes through the DLL, as a game would.
executable(
  'hash-run',
  'hash-run.c',
  c_args: '-DNAV_DLL',
  link_with: is_windows ? navcore_shared : navcore_library,
  include_directories: navcore_include,
  dependencies: m_dep,
  build_by_default: get_option('editor'),
)
