sources += files(
  'analysis.c', 'charts.c', 'compute.c', 'forms.c', 'grids.c', 'merge.c', 'present.c', 'speedups.c', 'sweeps.c', 'variants.c', 'tables.c',
  'view.c',
)
analyses += 'benchmarks'
