# The name is the address's path, without its host and its query.
# A request that timed out is among those completed, but not among the latencies.
title: wrk
command: wrk --latency URL > FILE
contains: ["Requests/sec:| threads and ", " test @ "]
decimal_mark: point
start: '^Running (?<duration>\S+) test @ (?<address>\w+://[^/?\s]+(?<route>/[^?\s]*)?\S*)\s+(?<threads>\d+) threads and (?<connections>\d+) connections'
pattern:
  - '^Requests/sec: +%{number:rate}$'
  - '^ +Latency +%{time:mean} +%{time:sd}'
  - '^ +50(?:\.000)?% +%{time:p50}$'
  - '^ +99(?:\.000)?% +%{time:p99}$'
  - '^ +(?<requests>\d+) requests in .*(?:\n +Socket errors: connect (?<connect>\d+), read (?<read>\d+), write (?<write>\d+), timeout (?<timeout>\d+))?'
failures:
  '{count} responses were errors': '^ +Non-2xx or 3xx responses: (?<count>\d+)'
  it did not finish: '\d+ threads and \d+ connections$(?!(?:\n(?!Running \S+ test @|Requests/sec:).*+)*+\nRequests/sec:)'
errors: {failed: [connect, read, write, timeout], attempted: [requests, connect, read, write]}
name: route
dimensions: [threads, connections]
settings: [duration, heading]
identity: address
measures:
  throughput: {value: rate, unit: req/s}
  latency: {mean: mean, sd: sd}
  p50: {value: p50}
  p99: {value: p99}
