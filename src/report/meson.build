sources += files(
  'anonymous.c',
  'arrange.c',
  'changes.c',
  'closing.c',
  'compose.c',
  'figure_settings.c',
  'jobs.c',
  'notes.c',
  'options.c',
  'site.c',
  'titles.c',
  'trends.c',
)
