sources += files(
  'brief_names.c',
  'causes.c',
  'change_words.c',
  'chart.c',
  'dead_links.c',
  'document.c',
  'flame.c',
  'grid.c',
  'rich.c',
)
