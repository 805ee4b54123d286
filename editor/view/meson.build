editor_sources += files(
  'camera.c',
  'change-preview.c',
  'fix-search.c',
  'lines.c',
  'live-survey.c',
  'markup-preview.c',
  'outline.c',
  'path-preview.c',
  'reach-preview.c',
  'ribbons.c',
  'tint.c',
)
