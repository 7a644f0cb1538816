# Of rates that are printed twice, the later counts.
# Offline's latencies are time spent in a queue, and are left out.
title: MLPerf
command: LoadGen's mlperf_log_summary.txt
contains: MLPerf Results Summary
decimal_mark: point
path: '(?<model>[^/]+)/(?i:offline|server|singlestream|multistream|interactive)/'
context: '^Scenario *: *(?<scenario>.*)$'
pattern:
  - '^Result is *: *(?<invalid>INVALID)'
  - '^(?:Completed s|S)amples per second *: *(?<samples>[\d.]+)$(?![\s\S]{0,2000}^Completed samples)'
  - '^(?:Completed t|T)okens per second *: *(?<tokens>[\d.]+)$(?![\s\S]{0,2000}^Completed tokens)'
  - '^50\.00 percentile latency \(ns\) *: *(?<p50>\d+)$'
  - '^90\.00 percentile latency \(ns\) *: *(?<p90>\d+)$'
  - '^99\.00 percentile latency \(ns\) *: *(?<p99>\d+)$'
name: scenario
failure: LoadGen calls the run {invalid}
measures:
  throughput: {value: samples, unit: samples/s}
  tokens: {value: tokens, unit: tok/s}
  p50: {value: p50, unit: ns, where: {scenario: '^(?!Offline).'}}
  p90: {value: p90, unit: ns, where: {scenario: '^(?!Offline).'}}
  p99: {value: p99, unit: ns, where: {scenario: '^(?!Offline).'}}
