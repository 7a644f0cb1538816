sources += files(
  'aliased.c',
  'cost_file.c',
  'export_file.c',
  'measured_run.c',
  'results_read.c',
  'results_write.c',
  'run_file.c',
  'store.c',
  'stored_jobs.c',
  'table_description.c',
)
