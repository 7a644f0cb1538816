sources += files(
  'analysis.c', 'ceilings.c', 'charts.c', 'compute.c', 'finding.c',
  'flops.c', 'panels.c', 'placement.c', 'points.c', 'present.c', 'speedup.c', 'tables.c',
  'analysis.c', 'ceilings.c', 'charts.c', 'compute.c', 'finding.c',
  'flops.c', 'panels.c', 'placement.c', 'plausibility.c', 'points.c',
  'present.c', 'speedup.c', 'tables.c',
)
analyses += 'roofline'
