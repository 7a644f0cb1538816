sources += files(
  'fonts.c',
  'letter_pairs.c',
  'painter.c',
  'paragraph.c',
  'scene.c',
  'theme.c',
)
