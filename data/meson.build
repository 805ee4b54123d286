sample_resources = import('gnome').compile_resources('sample-resources', 'samples.gresource.xml', c_name: 'ns_samples')
