navcore_sources += files(
  'error.c',
  'map.c',
  'memory.c',
  'sort.c',
  'version.c',
  'wide.c',
)
