# The library goes into the archive whole, so that a project needs nothing installed.
godot_extension = shared_library(
  'navsmith-godot',
  'extension/bake-job.c',
  'extension/baker.c',
  'extension/classes.c',
  'extension/crowd.c',
  'extension/layout.c',
  'extension/machine-@0@.c'.format(platform),
  'extension/mesh.c',
  'extension/query.c',
  'extension/values.c',
  'extension/world.c',
  # The tables of methods leave out what is zero.
  c_args: ['-D_DEFAULT_SOURCE', cc.get_supported_arguments('-Wno-missing-field-initializers')],
  link_args: [self_contained_link_args, cc.get_supported_link_arguments('-Wl,--exclude-libs,ALL', '-Wl,--strip-debug')],
  dependencies: [navcore_dep, dependency('threads')],
  gnu_symbol_visibility: 'hidden',
)

godot_addon = custom_target(
  input: [
    files('pack.py'),
    godot_extension,
    meson.project_source_root() / 'LICENSE',
    files(
      'navsmith/baked_nodes.gd',
      'navsmith/importer.gd',
      'navsmith/inputs.gd',
      'navsmith/live_bake.gd',
      'navsmith/marks.gd',
      'navsmith/navsmith.gdextension',
      'navsmith/navsmith_bake_3d.gd',
      'navsmith/navsmith_bake_3d.svg',
      'navsmith/navsmith_door_3d.gd',
      'navsmith/navsmith_door_3d.svg',
      'navsmith/overlay.gd',
      'navsmith/plugin.cfg',
      'navsmith/plugin.gd',
      'navsmith/probe.gd',
      'navsmith/scanner.gd',
      'navsmith/triangles.gd',
    ),
  ],
  output: 'navsmith-godot-@0@.zip'.format(meson.project_version()),
  kwargs: addon_packing,
  build_by_default: true,
)
alias_target('godot-addon', godot_addon)
