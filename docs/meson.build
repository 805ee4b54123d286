# The manual as HTML, which F1 opens.
manual = custom_target(
  'manual',
  input: 'make-html.py',
  output: 'manual',
  depfile: 'manual.d',
  command: [import('python').find_installation(modules: ['markdown']), '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  install: true,
  install_dir: get_option('datadir') / 'navsmith',
)
