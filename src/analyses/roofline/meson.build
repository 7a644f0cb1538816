sources += files(
  'analysis.c', 'arithmetic.c', 'ceilings.c', 'charts.c', 'compute.c', 'finding.c',
  'flops.c', 'formula.c', 'panels.c', 'placement.c', 'points.c', 'present.c', 'speedup.c', 'tables.c',
)
analyses += 'roofline'
