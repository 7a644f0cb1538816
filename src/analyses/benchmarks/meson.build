sources += files(
  'analysis.c', 'charts.c', 'comparison_figure.c', 'comparison_table.c', 'comparison_view.c',
  'compute.c', 'forms.c', 'grids.c', 'merge.c', 'present.c', 'speedups.c', 'sweeps.c', 'variants.c', 'tables.c',
  'view.c',
)
analyses += 'benchmarks'
