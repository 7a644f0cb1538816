# The output does not name its test, so the name is the heading of its results.
# A latency below the printed resolution is left out.
title: sysbench
command: sysbench TEST run > FILE
contains: ["Number of threads:", "Latency (ms):"]
decimal_mark: point
context:
  # The empty groups forget the run before.
  - '^Number of threads: (?<threads>\d+)$(?<test>)(?<block>)(?<operation>)'
  - '^(?<test>CPU|SQL|File) (?:speed|statistics|operations):$'
  - '^Running (?<test>memory) speed test.*\s+block size: (?<block>\S+)\s+total size: \S+\s+operation: (?<operation>\w+)'
  - '^Doing (?<operation>.*) test$'
pattern:
  - '^ +events(?: per second|/s \(eps\)): +(?<rate>[\d.]+)$'
  - '^ +transactions: +\d+ +\((?<rate>[\d.]+) per sec\.\)'
  - '^Total operations: \d+ \( *(?<rate>[\d.]+) per second\)'
  - '^ +reads/s: +(?<reads>[\d.]+)\s+writes/s: +(?<writes>[\d.]+)$'
  - '^ +avg: +(?!0\.00$)(?<mean>[\d.]+)$'
  - '^ +95th percentile: +(?!0\.00$)(?<p95>[\d.]+)$'
name: test
dimensions: [operation, block, threads]
measures:
  throughput: {value: rate, unit: events/s}
  reads: {value: reads, unit: op/s}
  writes: {value: writes, unit: op/s}
  latency: {value: mean, unit: ms}
  p95: {value: p95, unit: ms}
