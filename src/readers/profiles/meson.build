sources += files(
  'call_graph.c',
  'callgrind.c',
  'cpuprofile.c',
  'folded.c',
  'frame_names.c',
  'known_callers.c',
  'perf_script.c',
  'pprof.c',
  'profile.c',
  'speedscope.c',
)
readers += ['pprof', 'perf_script', 'callgrind', 'speedscope', 'cpuprofile', 'folded']
