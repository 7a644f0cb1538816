sources += files(
  'align.c',
  'cost_model.c',
  'errors.c',
  'order.c',
  'paired.c',
  'partition.c',
  'ranks.c',
  'ratio.c',
  'steps.c',
  'summary.c',
  'tail.c',
  'window.c',
)
