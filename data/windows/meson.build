# Each program's icon, version and manifest.
windows_icon = custom_target(
  input: ['make-icon.py', '../../icons/org.navsmith.Navsmith.svg'],
  output: 'navsmith.ico',
  command: [find_program('python3'), '@INPUT0@', find_program('rsvg-convert'), '@INPUT1@', '@OUTPUT@'],
)
foreach name, description : {
  'navsmith': 'Navsmith',
  'navsmith-cli': 'Navsmith command line',
  'navsmith-import': 'Navsmith importer',
}
  script = configure_file(
    input: 'program.rc.in',
    output: name + '.rc',
    configuration: {
      'NAME': name,
      'DESCRIPTION': description,
      'VERSION': meson.project_version(),
      'NUMBERS': ','.join(meson.project_version().split('.'), '0'),
    },
  )
  program_resources += {
    name: import('windows').compile_resources(
      script,
      depends: windows_icon,
      depend_files: 'navsmith.manifest',
      include_directories: include_directories('.'),
    ),
  }
endforeach
