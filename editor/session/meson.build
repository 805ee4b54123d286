editor_sources += files(
  'autosave.c',
  'export-records.c',
  'file-watch.c',
  'preferences.c',
  'recovery.c',
  'samples.c',
)
