navcore_sources += files(
  'brink.c',
  'compare.c',
  'judge.c',
  'paint-block.c',
  'paint-face.c',
  'point.c',
  'subtract.c',
  'survey.c',
)
