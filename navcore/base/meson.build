navcore_sources += files(
  'arena.c',
  'clock.c',
  'error.c',
  'map.c',
  'memory.c',
  'sort.c',
  'version.c',
  'wide.c',
)
