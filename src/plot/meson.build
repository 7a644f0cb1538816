sources += files(
  'areas.c',
  'bars.c',
  'date_ticks.c',
  'frame.c',
  'labels.c',
  'marks.c',
  'names.c',
  'plot.c',
  'ruler.c',
  'thin.c',
)
