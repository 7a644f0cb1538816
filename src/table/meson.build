sources += files(
  'csv_text.c',
  'format.c',
  'rows.c',
  'schema.c',
  'table.c',
)
