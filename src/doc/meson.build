sources += files(
  'chart.c',
  'document.c',
  'grid.c',
  'rich.c',
)
