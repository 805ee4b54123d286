editor_sources += files(
  'catalog.c',
  'clipboard.c',
  'custom.c',
  'groups.c',
  'markup.c',
  'motion.c',
  'objects.c',
  'settings.c',
  'targets.c',
)
