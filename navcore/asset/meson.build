navcore_sources += files(
  'asset.c',
  'fields.c',
  'item.c',
  'markup.c',
  'read-grid.c',
  'read-markup.c',
  'read-mesh.c',
  'read.c',
  'reader.c',
  'version-3.c',
  'write.c',
  'writer.c',
)
