sources += files(
  'apply.c',
  'figure_table.c',
  'formats.c',
  'guess_dimensions.c',
  'guess_failures.c',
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
