# Translations are optional: without gettext the editor is built in English only.
if find_program('msgfmt', required: false).found()
  import('i18n').gettext('navsmith', preset: 'glib')
endif
