targets = static_library('fuzz-targets', 'archive.c', 'parsers.c', 'rehearse.c', 'targets.c', dependencies: core)

test_programs += executable('replay', 'replay.c', link_with: targets, dependencies: core)

# This one needs clang; tools/fuzz builds it.
executable(
  'fuzzer',
  'fuzzer.c',
  'mutate.c',
  link_with: targets,
  link_args: '-fsanitize=fuzzer',
  dependencies: core,
  build_by_default: false,
)

# A program looks for its templates and fonts beside itself.
foreach name : ['templates', 'fonts']
  run_command('ln', '-sfn', '../..' / name, meson.current_build_dir() / name, check: true)
endforeach
