# Each format's text is compiled into the program, and installed for users to copy.
declared_formats = []
foreach name : [
  'bencher',
  'benchmark-js',
  'catch2-console',
  'criterion-console',
  'custom-json',
  'gnu-time',
  'gromacs',
  'hpl',
  'hyperfine-console',
  'hyperfine-csv',
  'hyperfine-markdown',
  'libtest',
  'mlperf',
  'perf-stat',
  'perf-stat-csv',
  'perf-stat-json',
  'pgbench',
  'pytest-console',
  'redis-benchmark',
  'redis-benchmark-csv',
  'sysbench',
  'vitest',
  'wrk',
]
  text = import('fs').read(name + '.yaml')
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?').replace('\n', '\\n')
  declared_formats += '{"' + name + '", "' + text + '"},'
  install_data(name + '.yaml', install_dir: datadir / 'formats')
endforeach
