sources += files(
  'csv_text.c',
  'format.c',
  'header.c',
  'units.c',
  'query.c',
  'remainder.c',
  'rows.c',
  'schema.c',
  'table.c',
)
