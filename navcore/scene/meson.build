navcore_sources += files('conventions.c', 'double-sided.c')
