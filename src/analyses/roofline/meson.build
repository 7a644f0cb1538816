sources += files(
  'analysis.c',
  'ceilings.c',
  'charts.c',
  'compute.c',
  'finding.c',
  'flops.c',
  'machines.c',
  'panels.c',
  'placement.c',
  'plausibility.c',
  'points.c',
  'present.c',
  'speedup.c',
  'tables.c',
  'usage.c',
)
analyses += 'roofline'
