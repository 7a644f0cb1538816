# Each format's text is compiled into the program, and installed for users to copy.
declared_formats = []
foreach name : [
  'ab',
  'autocannon',
  'bencher',
  'benchmark-js',
  'catch2-console',
  'criterion-console',
  'custom-json',
  'db-bench',
  'gnu-time',
  'gromacs',
  'hey',
  'hpl',
  'hyperfine-console',
  'hyperfine-csv',
  'hyperfine-markdown',
  'libtest',
  'locust',
  'memtier',
  'mlperf',
  'perf-stat',
  'perf-stat-csv',
  'perf-stat-json',
  'pgbench',
  'pytest-console',
  'redis-benchmark',
  'redis-benchmark-csv',
  'sysbench',
  'timeit',
  'vegeta',
  'vitest',
  'wrk',
  'ycsb',
]
  text = import('fs').read(name + '.yaml')
  text = text.replace('\\', '\\\\').replace('"', '\\"').replace('?', '\\?').replace('\n', '\\n')
  declared_formats += '{"' + name + '", "' + text + '"},'
  install_data(name + '.yaml', install_dir: datadir / 'formats')
endforeach
