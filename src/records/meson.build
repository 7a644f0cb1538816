sources += files(
  'benchmarks.c',
  'build.c',
  'changes.c',
  'collectives.c',
  'job.c',
  'kernels.c',
  'metrics.c',
  'ops.c',
  'overhead.c',
  'own_files.c',
  'provenance.c',
  'run_info.c',
)
