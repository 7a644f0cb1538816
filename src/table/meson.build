sources += files(
  'csv_text.c',
  'format.c',
  'query.c',
  'rows.c',
  'schema.c',
  'table.c',
)
