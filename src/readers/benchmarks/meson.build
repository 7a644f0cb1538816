sources += files(
  'action_data.c',
  'catch2.c',
  'environment.c',
  'go.c',
  'google.c',
  'hyperfine.c',
  'jmh.c',
  'llama_bench.c',
  'mask.c',
  'measurement.c',
  'names.c',
  'namesakes.c',
  'parameters.c',
  'past_runs.c',
  'pytest.c',
  'units.c',
)
readers += [
  'action_data', 'google_benchmark', 'hyperfine', 'pytest_benchmark', 'jmh', 'catch2', 'llama_bench',
  'go_bench',
]
