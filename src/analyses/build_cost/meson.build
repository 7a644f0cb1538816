sources += files(
  'analysis.c', 'tables.c',
  'kernels.c', 'logs.c', 'target.c', 'schedule.c', 'workers.c',
  'present.c', 'view.c', 'charts.c', 'timeline.c', 'grids.c',
)
analyses += 'build_cost'
