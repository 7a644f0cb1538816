# The clients and the payload are named only if they are not the default.
# An error ends the program, and is printed on standard error after the test's progress.
# The output of --csv is read here only if it ends with one.
title: redis-benchmark
command: redis-benchmark > FILE 2>&1, with or without -q
contains: " requests per second|: rps=|\"\nError from server"
decimal_mark: point
start:
  - '====== (?<test>.*) ======\s+(?<requests>\d+) requests completed.*\s+(?:50|(?<clients>\d+)) parallel clients\s+(?:3|(?<bytes>\d+)) bytes payload'
  - '^(?<test>\w.*?): rps='
  - '^(?!throughput summary)\w.*: \S+ requests per second'
context:
  - '^ +keep alive: (?<keep_alive>\d+)'
  - '^ +cluster mode: yes \((?<nodes>\d+)'
  - '^ +host configuration "save":(?<save>.*)'
  - '^ +host configuration "appendonly": (?<appendonly>\w+)'
  - '^ +threads: (?<threads>\d+)'
pattern:
  - '^ +throughput summary: %{number:rate} requests per second\s+latency summary \(msec\):\s+avg.*\s+%{number} +%{number} +%{number:p50} +%{number} +%{number:p99}'
  - '^%{number:rate} requests per second$'
  - '(?:^|  )(?!throughput summary)(?<test>\w(?:\S| (?! ))*): %{number:rate} requests per second(?:, p50=%{number:p50} msec)?'
  - '^"(?<test>.*?)","(?<rate>[\d.]+)"(?:(?:,"[\d.]+"){2},"(?<p50>[\d.]+)","[\d.]+","(?<p99>[\d.]+)")?'
looks_like: '\S requests per second(?:$|, p50)'
failures:
  'the server answered {error}': '^Error from server(?: \S+)?: (?<error>.*)'
  'it ended with: {error}': '(?<=\)\n)Error: (?<error>.*)'
name: test
dimensions: [clients, bytes]
settings: [requests, keep_alive, threads, nodes, appendonly, save]
measures:
  throughput: {value: rate, unit: req/s}
  p50: {value: p50, unit: ms}
  p99: {value: p99, unit: ms}
