editor_sources += files('view-file.c', 'workspace.c')
