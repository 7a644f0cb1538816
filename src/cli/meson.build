sources += files(
  'analysis_command.c',
  'arguments.c',
  'build_cost_command.c',
  'collectives_command.c',
  'commands.c',
  'completion.c',
  'completion_bash.c',
  'completion_zsh.c',
  'configure.c',
  'history.c',
  'history_import.c',
  'init.c',
  'inspect.c',
  'load.c',
  'manual.c',
  'nightly.c',
  'ops_command.c',
  'pipeline.c',
  'reference.c',
  'render.c',
  'report.c',
  'roofline_command.c',
  'site.c',
  'verify.c',
)

# The analyses that have a NAME_command.c.
commands += ['build_cost', 'collectives', 'ops', 'roofline']
