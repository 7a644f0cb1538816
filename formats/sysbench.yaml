# The output does not name its test, so the name is the heading of its results.
# A latency below the printed resolution is left out. Ignored errors, such as deadlocks, are tried
# again and are no part of the rate, so they are only shown.
title: sysbench
command: sysbench TEST run > FILE
contains: ["Number of threads:", "Latency (ms):|response time:|FATAL: "]
decimal_mark: point
start: '^Number of threads: (?<threads>\d+)$'
context:
  - '^(?<test>CPU|SQL|File|OLTP) (?:speed|statistics|test statistics|operations):$'
  - '^Running (?<test>memory) speed test.*\s+block size: (?<block>\S+)\s+total size: (?<total>\S+)\s+operation: (?<operation>\w+)(?:\s+scope: (?<scope>\w+))?'
  - '^Doing (?<operation>.*) test$'
  - '^Target transaction rate: (?<target_rate>\d+)'
  - '^Prime numbers limit: (?<primes>\d+)'
  - '^Extra file open flags: (?:\(none\)|(?<flags>.*))'
  - '^(?<files>\d+) files, \S+ each\n(?<total>\S+) total file size'
  - '^Block size (?<file_block>\S+)'
  - '^Read/Write ratio for combined random IO test: (?<read_ratio>\S+)'
  - '^Periodic FSYNC enabled, calling fsync\(\) each (?<fsync>\d+)'
  - '^Calling fsync\(\) after (?<fsync>each) write'
  - '^Using (?<io>.*) I/O mode'
  # Only its kinds of queries tell one database test from another.
  - '^(?:SQL|OLTP test) statistics:\s+queries performed:\s+(?:(?=read: +[1-9])(?<reading>read)|read): +\d+\s+(?:(?=write: +[1-9])(?<writing>write))?'
pattern:
  - '^ +events per second: +%{number:rate}$(?!(?:\n.*){1,4}?events/s \(eps\))'
  - '^ +transactions: +[1-9]\d* +\(%{number:rate} per sec\.\)(?!(?:\n.*){1,8}?events/s \(eps\))'
  - '^Total operations: \d+ \( *%{number:rate} per second\)(?!(?:\n.*){1,8}?events/s \(eps\))'
  - '^ +events/s \(eps\): +%{number:rate}$'
  - '^ +(?:queries|read/write requests): +\d+ +\(%{number:query_rate} per sec\.\)'
  - '^ +ignored errors: +(?<ignored>\d+)'
  - '^ +reads/s: +%{number:reads}\s+writes/s: +%{number:writes}$'
  - '^ +avg: +(?!0\.00(?:ms)?$)%{number:mean}(?:ms)?$'
  - '^ +(?:approx\. +)?(?<rank>\d+)(?:th)? percentile: +(?!0\.00(?:ms)?$)%{number:percentile}(?:ms)?$'
failures:
  '{error}': '^FATAL: (?<error>.*)'
  it completed nothing: '^ +total number of events: +0$'
name: test
dimensions: [operation, block, threads]
settings: [primes, target_rate, total, scope, files, file_block, flags, io, fsync, read_ratio]
identity: [reading, writing]
measures:
  throughput: {value: rate, unit: events/s}
  queries: {value: query_rate, unit: queries/s}
  reads: {value: reads, unit: op/s}
  writes: {value: writes, unit: op/s}
  latency: {value: mean, unit: ms}
  percentile: {metric: "p{rank}", value: percentile, unit: ms}
  ignored_errors: {value: ignored}
