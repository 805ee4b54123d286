navcore_sources += files(
  'classify.c',
  'compare.c',
  'describe.c',
  'nearest-obstacle.c',
  'paint-block.c',
  'point.c',
  'subtract.c',
  'survey.c',
)
