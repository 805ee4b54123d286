# What is installed beside the programs.
app_id = 'org.navsmith.Navsmith'
data_dir = get_option('datadir')

install_data('../../icons' / app_id + '.svg', install_dir: data_dir / 'icons/hicolor/scalable/apps')
install_subdir('../samples', install_dir: data_dir / 'navsmith')
install_subdir('../examples', install_dir: data_dir / 'navsmith')
install_subdir('../schemas', install_dir: data_dir / 'navsmith')
install_data('../../LICENSE', install_dir: data_dir / 'doc/navsmith')

if meson.can_run_host_binaries()
  level_schema = custom_target(
    output: 'navlevel.schema.json',
    command: executable('level-schema', 'level-schema.c', dependencies: [editor_dep, jansson_dep]),
    capture: true,
    install: true,
    install_dir: data_dir / 'navsmith/schemas',
  )
endif

# The rest is for a freedesktop.org system.
if is_windows or host_machine.system() == 'darwin'
  subdir_done()
endif
install_data(app_id + '.desktop', install_dir: data_dir / 'applications')
install_data(app_id + '.metainfo.xml', install_dir: data_dir / 'metainfo')
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: data_dir / 'mime/packages')

python = find_program('/usr/bin/python3', 'python3')
pages_from_help = custom_target(
  input: 'from-help.py',
  output: ['navsmith.1', 'navsmith-cli.1', 'navsmith-cli'],
  command: [python, '@INPUT@', navsmith, navsmith_cli, '@OUTDIR@'],
  depend_files: 'completion.bash.in',
  install: true,
  install_dir: [get_option('mandir') / 'man1', get_option('mandir') / 'man1', data_dir / 'bash-completion/completions'],
)

meson.add_install_script(find_program('sh'), files('refresh-caches.sh'), data_dir)
