sources += files(
  'align.c',
  'cost_model.c',
  'errors.c',
  'partition.c',
  'ranks.c',
  'steps.c',
  'summary.c',
)
