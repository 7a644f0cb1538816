sources += files(
  'compare.c',
  'judge.c',
  'noise.c',
  'open_regression.c',
  'options.c',
  'timeline.c',
  'trends.c',
  'verdict.c',
)
