editor_sources += files('workspace.c')
