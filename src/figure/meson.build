sources += files(
  'chart.c',
  'levels.c',
  'points.c',
  'ratios.c',
)
