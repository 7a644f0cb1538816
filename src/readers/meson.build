sources += files(
  'format_list.c',
  'ingest.c',
  'own_files.c',
  'registry.c',
  'unrecognised.c',
)

# Readers are asked in this order; the most general come last.
readers += ['own_files', 'configured_table']
subdir('build')
subdir('overhead')
subdir('ops')
subdir('collectives')
subdir('roofline')
subdir('benchmarks')
subdir('profiles')
subdir('tables')
