# On Windows it goes through the DLL, as a game would. Meson would link a static library with flags that wasm-ld lacks.
executable(
  'hash-run',
  'hash-run.c',
  c_args: '-DNAV_DLL',
  link_with: is_windows ? navcore_shared : [],
  objects: is_windows ? [] : navcore_library.extract_all_objects(recursive: true),
  include_directories: navcore_include,
  dependencies: m_dep,
  build_by_default: get_option('editor'),
)
