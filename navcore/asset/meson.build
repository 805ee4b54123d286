navcore_sources += files(
  'agent-fields.c',
  'asset.c',
  'item.c',
  'markup.c',
  'read-grid.c',
  'read-items.c',
  'read-markup.c',
  'read.c',
  'reader.c',
  'route.c',
  'write.c',
)
