navcore_sources += files(
  'arena.c',
  'error.c',
  'map.c',
  'memory.c',
  'sort.c',
  'version.c',
  'wide.c',
)
