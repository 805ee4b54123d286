fuzz_deps = [cli_dep, readers_dep, dependency('zlib')]
fuzz_lib = static_library(
  'fuzz-targets',
  'asset.c',
  'bake.c',
  'exercise.c',
  'exercise-level.c',
  'level.c',
  'meshes.c',
  'path-files.c',
  'reply.c',
  'scratch.c',
  'sealing.c',
  'shapes.c',
  'targets.c',
  c_pch: gio_pch,
  link_with: navcore_scene_lib,
  dependencies: fuzz_deps,
)

test(
  'replay',
  executable('test-replay', 'test-replay.c', link_with: fuzz_lib, link_language: 'cpp', dependencies: fuzz_deps),
  suite: 'fuzz',
  protocol: 'tap',
  timeout: 120,
  env: {'G_TEST_SRCDIR': meson.current_source_dir()},
)

# Always compiled, so that it is linted and cannot rot.
fuzz_entry_lib = static_library('fuzz-entry', 'libfuzzer.c', 'mutate-json.c', dependencies: fuzz_deps)
if get_option('fuzz')
  executable(
    'navsmith-fuzz',
    link_whole: fuzz_entry_lib,
    link_with: fuzz_lib,
    link_args: '-fsanitize=fuzzer',
    link_language: 'cpp',
    dependencies: fuzz_deps,
  )
endif
