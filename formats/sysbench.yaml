# The output does not name its test, so the name is the heading of its results.
# A latency below the printed resolution is left out. Ignored errors, such as deadlocks, are tried
# again and are no part of the rate, so they are only shown. Before 1.0, the tests of the processor print no rate.
title: sysbench
command: sysbench TEST run > FILE
contains: ["Number of threads:", "Latency (ms):|response time:|per-request statistics:|FATAL: "]
decimal_mark: point
start: '^Number of threads: (?<threads>\d+)$'
context:
  - '^(?<test>CPU|SQL|File|OLTP) (?:speed|statistics|test statistics|operations):$'
  - '^Running (?<test>memory) speed test.*\s+block size: (?<block>\S+)\s+total size: (?<total>\S+)\s+operation: (?<operation>\w+)(?:\s+scope: (?<scope>\w+))?'
  - '^Doing (?<test>memory) operations speed test\s+Memory block size: (?<block>\S+)\s+Memory transfer size: (?<total>\S+)\s+Memory operations type: (?<operation>\w+)\s+Memory scope type: (?<scope>\w+)'
  - '^Doing (?<rateless>(?<test>CPU|thread|mutex)) (?:subsystem )?performance (?:benchmark|test)$'
  - '^Doing (?!memory op|.* performance test)(?<operation>.*) test$'
  - '^Running (?<mode>.*) OLTP test$'
  - '^Target transaction rate: (?<target_rate>\d+)'
  - '^(?<rateless>Primer? numbers limit|Maximum prime number checked in CPU test): (?<primes>\d+)'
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
  - '^ +read: +IOPS=%{number:reads} .*\n +write: +IOPS=%{number:writes} '
  - '^Operations performed: \d+ \( *%{number:rate} ops/sec\)'
  - '^ *%{number:rate} Requests/sec executed'
  - '^ +total time: +%{number:seconds}s\n +total number of events: +(?<events>[1-9]\d*)\n +total time taken by event'
  - '^ +avg: +(?!0\.00(?:ms)?$)%{number:mean}(?:ms)?$'
  - '^ +avg: +(?!0\.0+s$)%{number:mean_seconds}s$'
  - '^ +approx\. +(?<rank>\d+) percentile: +(?!0\.0+s$)%{number:percentile_seconds}s$'
  - '^ +(?:approx\. +)?(?<rank>\d+)(?:th)? percentile: +(?!0\.00(?:ms)?$)%{number:percentile}(?:ms)?$'
failures:
  '{error}': '^FATAL: (?<error>.*)'
  it completed nothing: '^ +total number of events: +0$'
computed: {event_rate: events / seconds}
name: test
dimensions: [operation, block, threads]
settings: [mode, primes, target_rate, total, scope, files, file_block, flags, io, fsync, read_ratio, heading]
identity: [reading, writing]
measures:
  throughput: {value: rate, unit: events/s}
  event_rate: {metric: throughput, value: event_rate, unit: events/s, where: {rateless: .}}
  queries: {value: query_rate, unit: queries/s}
  reads: {value: reads, unit: op/s}
  writes: {value: writes, unit: op/s}
  latency: {value: mean, unit: ms}
  percentile: {metric: "p{rank}", value: percentile, unit: ms}
  latency_in_seconds: {metric: latency, value: mean_seconds, unit: s}
  percentile_in_seconds: {metric: "p{rank}", value: percentile_seconds, unit: s}
  ignored_errors: {value: ignored}
