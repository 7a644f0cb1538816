sources += files(
  'fonts.c',
  'painter.c',
  'paragraph.c',
  'scene.c',
  'theme.c',
)
