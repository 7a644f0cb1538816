sources += files(
  'bundle.c',
  'diag.c',
  'files.c',
  'intern.c',
  'number.c',
  'parallel.c',
  'progress.c',
  'settings.c',
  'text.c',
  'value.c',
  'yaml.c',
)
