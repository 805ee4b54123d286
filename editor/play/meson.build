editor_sources += files(
  'actors.c',
  'playback.c',
  'run.c',
  'traces.c',
  'world.c',
)
