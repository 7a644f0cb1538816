# Its tables, or the object of --json. The name is the address's path, without its host and its query.
# Latencies are whole milliseconds, so 0 is left out. The text rounds counts of 1,000 or more to thousands.
title: autocannon
command: autocannon URL > FILE 2>&1, or autocannon --json URL > FILE
contains: ['Req/Sec|"non2xx"', 'Bytes/Sec|"pipelining"']
decimal_mark: point
start:
  - '^Running (?<duration>\S+|\d+ requests) test @ (?<address>(?:\w+://)?[^/?\s]+(?<route>/[^?\s]*)?\S*)\n(?<connections>\d+) connections(?: with (?<pipelining>\d+) pipelining)?'
  - '"url": *"(?<address>(?:\w+://)?[^/?"]+(?<route>/[^?"]*)?[^"]*)",(?=[^{}]*"connections": *(?<connections>\d+))(?=[^{}]*"pipelining": *(?:1\b|(?<pipelining>\d+)))'
context: '^[└|].*|^# of samples.*|"sent": *\d+[\s\S]*?"throughput": *\{[^{}]*\}\s*\}'
pattern:
  - '^[│|] Latency +[│|][^│|]+[│|] +(?:0 ms|%{time:median}) +[│|][^│|]+[│|] +(?:0 ms|%{time:tail}) +[│|] +(?:0 ms|%{time:mean}) '
  - '^[│|] Req/Sec +(?:[│|][^│|]+){4}[│|] +%{number:rate} '
  - '^(?:\d+ 2xx responses, (?<refused>\d+) non 2xx responses\n)?(?:(?<requests>\d+)|(?<thousands>\d+)k) requests in .* read(?:\n(?:(?<lost>\d+)|(?<thousands_lost>\d+)k) errors .*)?(?:\n(?:(?<wrong>\d+)|(?<thousands_wrong>\d+)k) requests with mismatched body)?'
  - '"errors": *(?<lost>\d+),(?:[^{}]*"mismatches": *(?<wrong>\d+),)?[^{}]*"non2xx": *(?<refused>\d+),(?=[\s\S]*?"sent": *(?<requests>\d+))'
  - '"latency": *\{\s*"average": *(?:0|%{number:mean_ms}),[^{}]*"p50": *(?:0|(?<p50_ms>[\d.]+)),[^{}]*"p99": *(?:0|(?<p99_ms>[\d.]+)),'
  - '"requests": *\{\s*"average": *(?<rate>[\d.]+),'
looks_like: '^[│|] Req/Sec'
computed: {many: thousands * 1000, many_lost: thousands_lost * 1000, many_wrong: thousands_wrong * 1000}
errors: {failed: [refused, lost, many_lost, wrong, many_wrong], attempted: [requests, many]}
name: route
dimensions: [connections, pipelining]
settings: [duration, caption]
identity: address
measures:
  throughput: {value: rate, unit: req/s}
  latency: {value: mean}
  p50: {value: median}
  p99: {value: tail}
  saved_latency: {metric: latency, value: mean_ms, unit: ms}
  saved_p50: {metric: p50, value: p50_ms, unit: ms}
  saved_p99: {metric: p99, value: p99_ms, unit: ms}
