editor_sources += files(
  'interim.c',
  'job.c',
  'level-baker.c',
  'live-bake.c',
  'live-export.c',
  'live-view.c',
  'markup.c',
  'tile-feed.c',
  'workers.c',
)
