# The rate is what was asked for, so the latency leads. The report has only the rate that was reached,
# which is taken for the one that was set where it lies just above a multiple of ten.
# It does not name its targets, so no two runs of a file are repeats.
title: vegeta
command: vegeta attack | vegeta report > FILE
contains: ["[total, rate", "Latencies "]
decimal_mark: point
start: '^ *Requests +\[total, rate(?:, throughput)?\] +(?<total>\d+), (?:(?<rate>[1-9]\d*0(?=\.[0-2])|[1-9]\d*00)|\d+)\.\d+'
context: '^ *Error Set:(?:\n *(?:\d{3} |[A-Z][a-z]+ "?http|(?:read|write|dial) tcp|context |unexpected |EOF).*)*'
pattern:
  - '^ *Requests +\[total, rate, throughput\] +\d+, \S+ %{number:achieved}$'
  - '^ *Latencies +\[min, mean, 50, 90, 95, 99, max\] +\S+ %{time:mean}, %{time:p50}, \S+ \S+ %{time:p99},'
  - '^ *Latencies +\[mean, 50, 95, 99, max\] +%{time:mean}, %{time:p50}, \S+ %{time:p99},'
  - '(?:\[code:count\] +|\G +)(?:[23]\d\d:(?<answered>\d+)|\d+:(?<refused>\d+))'
errors: {failed: refused, succeeded: answered}
name: HTTP
details: rate
settings: [rate, caption]
identity: (start)
measures:
  latency: {value: mean}
  p50: {value: p50}
  p99: {value: p99}
  requests: {value: achieved, unit: req/s}
