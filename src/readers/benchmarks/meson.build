sources += files(
  'action_data.c', 'mask.c', 'measurement.c', 'named_values.c', 'names.c', 'past_runs.c',
  'table_columns.c',
)
readers += ['action_data', 'named_values']
