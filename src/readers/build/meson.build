sources += files(
  'cann.c',
  'cargo.c',
  'clang_names.c',
  'clang_trace.c',
  'ninja.c',
  'ninja_builds.c',
)
readers += ['cann_record', 'cann_script', 'ninja_log', 'cargo_timings', 'clang_trace']
