sources += files(
  'benchmarks.c',
  'build.c',
  'collectives.c',
  'job.c',
  'kernels.c',
  'metrics.c',
  'ops.c',
  'overhead.c',
  'results_json.c',
  'run.c',
  'run_info.c',
)
