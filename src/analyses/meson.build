sources += files(
  'counterparts.c',
  'registry.c',
  'roofline_chart.c',
)

# The order of the report's sections.
subdir('collectives')
subdir('ops')
subdir('overhead')
subdir('roofline')
subdir('build_cost')
subdir('benchmarks')
subdir('profile')
