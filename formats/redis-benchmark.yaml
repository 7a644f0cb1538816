title: redis-benchmark
command: redis-benchmark > FILE, with or without -q
contains: " requests per second"
decimal_mark: point
context: '====== (?<test>.*) ======\s+\d+ requests completed'
pattern:
  - '^ +throughput summary: (?<rate>[\d.]+) requests per second\s+latency summary \(msec\):\s+avg.*\s+[\d.]+ +[\d.]+ +(?<p50>[\d.]+) +[\d.]+ +(?<p99>[\d.]+)'
  - '^(?<rate>[\d.]+) requests per second$'
  - '(?:^|  )(?<test>[A-Z][A-Z_\d]+(?: \([^)]*\))?): (?<rate>[\d.]+) requests per second(?:, p50=(?<p50>[\d.]+) msec)?'
name: test
measures:
  throughput: {value: rate, unit: req/s}
  p50: {value: p50, unit: ms}
  p99: {value: p99, unit: ms}
