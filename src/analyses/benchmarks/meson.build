sources += files(
  'analysis.c', 'charts.c', 'compute.c', 'grids.c', 'merge.c', 'present.c', 'sweeps.c', 'tables.c',
  'view.c',
)
analyses += 'benchmarks'
