# RocksDB's and LevelDB's. The output names few of its options, and not the threads, so no two runs are repeats.
# With several threads, the latency is that of one thread, and the throughput that of all.
title: db_bench
command: db_bench --benchmarks=LIST > FILE 2>&1
contains: [" micros/op|open error: ", "Entries: "]
decimal_mark: point
start: '^Keys: +(?<key_bytes>\d+) bytes each.*\nValues: +(?<value_bytes>\d+) .*\n(?:.*\n)?Entries: +(?<entries>\d+)'
context: '^Compression: +(?<compression>\w+)'
pattern: '(?:^|  )(?<benchmark>[a-z]\w+) *: +%{number:mean} micros/op(?: (?<rate>\d+) ops/sec)?'
looks_like: '^\w+ *: .* micros/op'
failures:
  'it ended with {error}': '(?:^|  )(?<error>(?:open|put|del|merge) error: .*|Get returned an error: .*|unknown benchmark .*)'
name: benchmark
settings: [entries, value_bytes, key_bytes, compression]
identity: (start)
unique: true
measures:
  throughput: {value: rate, unit: op/s}
  latency: {value: mean, unit: us}
