# Of several runs, the average counts, and not the best and the worst. A kind of request that was not sent is left out.
title: memtier_benchmark
command: memtier_benchmark > FILE 2>&1
contains: ["Ops/sec ", "KB/sec", "Totals "]
decimal_mark: point
start:
  - '^(?:Writing results to .*\n)?\[RUN #1\] Preparing.*'
  - '^(?<threads>\d+) +Threads\n(?<connections>\d+) +Connections per thread\n(?<length>\d+ +(?:Seconds|Requests)).*\s+(?:ALL STATS\n=+|(?=BEST RUN))|^ALL STATS\n=+'
context:
  - '^(?:\[RUN #|(?:SET|GET|WAIT) +[\d.]+ +[\d.]+$|Totals ).*'
  - '^(?:(?<extreme>BEST|WORST) RUN|AGGREGATED AVERAGE) RESULTS'
  - '^Type +Ops/sec +Hits/sec +Misses/sec +(?:MOVED/sec +ASK/sec +)?(?<usual>Avg\. Latency +p50 Latency +p99 Latency)?'
where: {extreme: '^$'}
# Rates have two decimals, and latencies five.
pattern: '^(?<type>Sets|Gets|Totals) +(?!0\.00 )%{number:rate}(?: +(?:---|\d+\.\d\d))+ +(?<mean>\d+\.\d{5})(?: +(?<second>\d+\.\d{5}) +(?<third>\d+\.\d{5}))? '
looks_like: '^Totals +[1-9]'
failures:
  'the server answered {error}': 'handle error response: (?<error>.*)'
  it completed nothing: '^(?<type>Totals) +0\.00 '
name: type
dimensions: [threads, connections]
settings: [length, caption]
measures:
  throughput: {value: rate, unit: op/s}
  latency: {value: mean, unit: ms}
  p50: {value: second, unit: ms, where: {usual: .}}
  p99: {value: third, unit: ms, where: {usual: .}}
