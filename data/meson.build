sample_resources = import('gnome').compile_resources('sample-resources', 'samples.gresource.xml', c_name: 'ns_samples')

# Sources for each program, by its name.
program_resources = {}
if is_windows
  subdir('windows')
endif
