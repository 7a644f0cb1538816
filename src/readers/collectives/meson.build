sources += files(
  'debug_text.c',
  'identify.c',
  'imb.c',
  'log_probe.c',
  'log_rows.c',
  'log_table.c',
  'nccl_json.c',
  'nccl_log.c',
  'nvbandwidth.c',
  'osu.c',
  'points.c',
  'rccl.c',
  'sweep.c',
  'test_run.c',
  'words.c',
)
readers += ['nccl_json', 'rccl_json', 'rccl_csv', 'collective_sweep', 'osu', 'imb', 'nccl_log']
readers += ['nvbandwidth_json', 'nvbandwidth']
