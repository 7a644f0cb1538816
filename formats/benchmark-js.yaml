title: Benchmark.js
command: node bench.js > FILE
contains: " sampled)"
decimal_mark: point
pattern: '^ *(?<name>\S.*?) x (?<rate>[\d,.]+) ops/sec \S+% \((?<runs>\d+) runs? sampled\)'
name: name
measures:
  throughput: {mean: rate, count: runs, unit: op/s}
