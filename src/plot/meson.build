sources += files(
  'areas.c',
  'bars.c',
  'frame.c',
  'labels.c',
  'marks.c',
  'names.c',
  'plot.c',
  'ruler.c',
  'thin.c',
)
