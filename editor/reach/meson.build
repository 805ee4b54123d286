editor_sources += files(
  'break.c',
  'fix-markup.c',
  'fix-settings.c',
  'fix.c',
  'gaps.c',
  'parts.c',
  'shading.c',
  'times.c',
  'trial.c',
)
