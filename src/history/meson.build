sources += files(
  'compare.c',
  'export_file.c',
  'noise.c',
  'options.c',
  'results_file.c',
  'run_file.c',
  'store.c',
  'tables.c',
  'timeline.c',
  'trends.c',
  'verdict.c',
)
