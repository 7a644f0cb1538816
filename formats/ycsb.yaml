# The command line is on standard error. Without it, only its kinds of operations tell one workload from another.
# The throughput counts failed operations too.
title: YCSB
command: bin/ycsb run DATABASE -P WORKLOAD > FILE 2>&1
contains: "[OVERALL], Throughput(ops/sec)"
decimal_mark: point
start: |
  (?x) ^(?: Command\ line:
      (?=(?:.*\ -P\ \S*?(?<workload>workload[^/\s]*)(?!\S))?) (?=(?:.*\ -(?:threads\ |p\ threadcount=)(?<threads>\d+))?)
      (?=(?:.*\ -target\ (?<target>\d+))?) (?=(?:.*\ -(?<phase>load)\b)?) (?<command>.*)
      (?:\n(?!\[OVERALL\]|Command\ line:).*+)*+ (?:\n\[OVERALL\],\ RunTime)?
    | \[OVERALL\],\ RunTime )
context:
  - '^\[OVERALL\], Throughput.*(?=(?:(?:\n\[(?!OVERALL).*)*?\n\[(?<reads>READ)\])?)(?=(?:(?:\n\[(?!OVERALL).*)*?\n\[(?<updates>UPDATE)\])?)(?=(?:(?:\n\[(?!OVERALL).*)*?\n\[(?<inserts>INSERT)\])?)(?=(?:(?:\n\[(?!OVERALL).*)*?\n\[(?<scans>SCAN)\])?)'
  - '^\[[A-Z][\w%-]+\], (?!Throughput).*'
pattern:
  - '^\[OVERALL\], Throughput\(ops/sec\), %{number:rate}$'
  - '^\[READ\], AverageLatency\(us\), %{number:read_mean}$'
  - '^\[READ\], 99thPercentileLatency\(us\), (?!0$)%{number:read_p99}$'
  - '^\[UPDATE\], AverageLatency\(us\), %{number:update_mean}$'
  - '^\[UPDATE\], 99thPercentileLatency\(us\), (?!0$)%{number:update_p99}$'
  - '^\[INSERT\], AverageLatency\(us\), %{number:insert_mean}$'
  - '^\[INSERT\], 99thPercentileLatency\(us\), (?!0$)%{number:insert_p99}$'
  - '^\[SCAN\], AverageLatency\(us\), %{number:scan_mean}$'
  - '^\[SCAN\], 99thPercentileLatency\(us\), (?!0$)%{number:scan_p99}$'
  - '^\[(?!CLEANUP)[A-Z-]+\], Return=(?:(?:OK|BATCHED_OK|0), (?<done>\d+)|\S+, (?<undone>\d+))$'
looks_like: '^\[OVERALL\], Throughput'
failures:
  it did not finish: '^Command line:.*+(?:\n(?!\[OVERALL\]|Command line:).*+)*+(?!\n\[OVERALL\])'
  it completed nothing: '^\[OVERALL\], Throughput\(ops/sec\), 0\.0$'
errors: {failed: undone, succeeded: done}
name: YCSB
dimensions: [workload, phase, threads, target]
settings: caption
identity: [command, reads, updates, inserts, scans]
measures:
  throughput: {value: rate, unit: op/s}
  read_latency: {value: read_mean, unit: us}
  read_p99: {value: read_p99, unit: us}
  update_latency: {value: update_mean, unit: us}
  update_p99: {value: update_p99, unit: us}
  insert_latency: {value: insert_mean, unit: us}
  insert_p99: {value: insert_p99, unit: us}
  scan_latency: {value: scan_mean, unit: us}
  scan_p99: {value: scan_p99, unit: us}
