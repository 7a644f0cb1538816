# oha prints the same summary, with a rate of success first. Neither names its target or its concurrency,
# so no two runs of a file are repeats.
# Their rate counts failed requests too. oha's requests that were under way at the deadline are no errors.
title: hey or oha
command: hey URL > FILE, or oha --no-tui URL > FILE
contains: ["Summary:", "Slowest:", "Requests/sec:"]
decimal_mark: point
start: '^Summary:\n(?=\s+(?:Success rate|Total):)'
context: '^(?:Status code distribution:|  [A-Za-z+/ -]+:\s+(?:\d|NaN).*| +\[\d+\]\s.*| +[\d.]+%+ in .*)$'
pattern:
  - '^ +Requests/sec:\s+%{number:rate}$'
  - '^ +Average:\s+(?!0\.0+ )%{time:mean}$'
  - '^ +50(?:\.00)?%+ in (?!0\.0+ )%{time:p50}$'
  - '^ +99(?:\.00)?%+ in (?!0\.0+ )%{time:p99}$'
  - '^ +\[[1-3]\d\d\]\s+(?<answered>\d+) responses$'
  - '^ +\[[45]\d\d\]\s+(?<refused>\d+) responses$'
  - '^ +\[(?<lost>\d+)\]\s+(?!\d+ responses$|aborted due to deadline)\S.*'
looks_like: '^ +Requests/sec:'
failures:
  it completed nothing: '^Status code distribution:$(?!\n +\[)'
errors: {failed: [refused, lost], succeeded: answered}
name: HTTP
settings: caption
identity: (start)
measures:
  throughput: {value: rate, unit: req/s}
  latency: {value: mean}
  p50: {value: p50}
  p99: {value: p99}
