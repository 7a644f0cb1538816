sources += files(
  'costs.c',
  'diff.c',
  'diff_parts.c',
  'diff_tree.c',
  'names.c',
  'sides.c',
  'tree.c',
)
