sources += files(
  'build_cost_command.c',
  'build_cost_files.c',
  'collectives_command.c',
  'collectives_files.c',
  'ops_command.c',
  'ops_files.c',
  'roofline_command.c',
  'roofline_files.c',
)

# The analyses that have a NAME_command.c.
commands += ['build_cost', 'collectives', 'ops', 'roofline']
