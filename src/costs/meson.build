sources += files(
  'costs.c',
  'tree.c',
)
