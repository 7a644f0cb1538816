sources += files(
  'compare.c',
  'noise.c',
  'options.c',
  'timeline.c',
  'trends.c',
  'verdict.c',
)
