sources += files(
  'analysis.c',
  'cargo.c',
  'charts.c',
  'clang.c',
  'finding.c',
  'grids.c',
  'kernels.c',
  'ninja.c',
  'present.c',
  'schedule.c',
  'tables.c',
  'target.c',
  'timeline.c',
  'trees.c',
  'view.c',
  'workers.c',
)
analyses += 'build_cost'
