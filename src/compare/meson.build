sources += files(
  'accept.c',
  'compare.c',
  'judge.c',
  'match.c',
  'noise.c',
  'open_regression.c',
  'options.c',
  'rules.c',
  'timeline.c',
  'trends.c',
  'verdict.c',
)
