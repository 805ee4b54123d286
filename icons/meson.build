icon_resources = import('gnome').compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'ns_icons')
