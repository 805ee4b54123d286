editor_sources += files(
  'autosave.c',
  'file-watch.c',
  'preferences.c',
  'recovery.c',
  'samples.c',
)
