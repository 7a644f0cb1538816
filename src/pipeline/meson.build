sources += files(
  'configure.c',
  'declared.c',
  'flop_counts.c',
  'gate.c',
  'history_import.c',
  'load.c',
  'nightly.c',
  'render.c',
  'request.c',
  'run.c',
  'site.c',
)
