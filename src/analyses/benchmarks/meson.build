sources += files(
  'analysis.c', 'charts.c', 'comparison_figure.c', 'comparison_table.c', 'comparison_view.c',
  'compute.c', 'copies.c', 'experiments.c', 'forms.c', 'grids.c', 'jobs.c', 'merge.c', 'names.c',
  'pasts.c', 'present.c', 'speedups.c', 'sweeps.c', 'tables.c', 'variants.c', 'view.c',
)
analyses += 'benchmarks'
