# The clients and the payload are named only if they are not the default.
title: redis-benchmark
command: redis-benchmark > FILE, with or without -q
contains: " requests per second"
decimal_mark: point
context: '====== (?<test>.*) ======\s+\d+ requests completed.*\s+(?:50|(?<clients>\d+)) parallel clients\s+(?:3|(?<bytes>\d+)) bytes payload'
pattern:
  - '^ +throughput summary: (?<rate>[\d.]+) requests per second\s+latency summary \(msec\):\s+avg.*\s+[\d.]+ +[\d.]+ +(?<p50>[\d.]+) +[\d.]+ +(?<p99>[\d.]+)'
  - '^(?<rate>[\d.]+) requests per second$'
  - '(?:^|  )(?!throughput summary)(?<test>\w(?:[^\s=]| (?! ))*): (?<rate>[\d.]+) requests per second(?:, p50=(?<p50>[\d.]+) msec)?'
name: test
dimensions: [clients, bytes]
measures:
  throughput: {value: rate, unit: req/s}
  p50: {value: p50, unit: ms}
  p99: {value: p99, unit: ms}
