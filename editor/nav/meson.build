editor_sources += files(
  'crop.c',
  'level-baker.c',
  'level-carver.c',
  'markup.c',
  'play/actors.c',
  'play/run.c',
  'play/traces.c',
  'play/world.c',
  'ribbons.c',
  'tint.c',
  'workers.c',
)
