sources += files(
  'formats.c',
  'guess_dimensions.c',
  'guess_measures.c',
  'left_out.c',
  'plan.c',
  'plan_settings.c',
  'plan_text.c',
  'rows.c',
  'suggest.c',
  'tables.c',
)
readers += ['declared_format', 'table']
