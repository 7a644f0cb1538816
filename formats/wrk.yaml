# The name is the address's path, without its host and its query.
title: wrk
command: wrk --latency URL > FILE
contains: ["Requests/sec:", " test @ "]
decimal_mark: point
context: '^Running \S+ test @ \w+://[^/\s]+(?<route>/[^?\s]*)?\S*\s+(?<threads>\d+) threads and (?<connections>\d+) connections'
pattern:
  - '^Requests/sec: +(?<rate>[\d.]+)$'
  - '^ +Latency +(?<mean>[\d.]+[mu]?s) +(?<sd>[\d.]+[mu]?s)'
  - '^ +50(?:\.000)?% +(?<p50>[\d.]+[mu]?s) *$'
  - '^ +99(?:\.000)?% +(?<p99>[\d.]+[mu]?s) *$'
  - '^ +Non-2xx or 3xx responses: (?<errors>\d+)'
name: route
dimensions: [threads, connections]
failure: "{errors} responses were errors"
measures:
  throughput: {value: rate, unit: req/s}
  latency: {mean: mean, sd: sd}
  p50: {value: p50}
  p99: {value: p99}
