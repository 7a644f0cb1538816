sources += files(
  'ert.c',
  'flop_module.c',
  'kernel_csv.c',
  'likwid.c',
  'measurement_log.c',
  'ncu.c',
  'ncu_counters.c',
  'ncu_launches.c',
  'ncu_names.c',
  'rocprof_ceilings.c',
  'stream.c',
)
readers += [
  'measurement_log',
  'likwid',
  'ncu',
  'ert',
  'stream',
  'rocprof_ceilings',
  'kernel_csv',
  'flop_csv',
  'flop_module',
]
