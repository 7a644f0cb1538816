# In the order in which they are tried. Each is also installed, for users to copy.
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
  built_in += 'formats' / name + '.yaml'
  declared_formats += '"' + name + '"'
  install_data(name + '.yaml', install_dir: datadir / 'formats')
endforeach
