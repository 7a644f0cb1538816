sources += files(
  'chart.c',
  'dead_links.c',
  'document.c',
  'grid.c',
  'rich.c',
)
