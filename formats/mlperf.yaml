# Of rates that are printed twice, the later counts.
# Offline's latencies are time spent in a queue, and are left out.
title: MLPerf
command: LoadGen's mlperf_log_summary.txt
contains: MLPerf Results Summary
decimal_mark: point
path: '(?<model>[^/]+)/(?i:offline|server|singlestream|multistream|interactive)/'
start: 'MLPerf Results Summary(?=(?:(?:\n(?!.*MLPerf Results).*){1,150}?\nsamples_per_query : (?<samples_per_query>\S+)\ntarget_qps : (?<target_qps>\S+))?)'
context:
  - '^SUT name *: *(?<system>.*)$'
  - '^Scenario *: *(?<scenario>.*)$'
  - '^Mode *: *(?<mode>.*)$'
pattern:
  - '^(?:Completed s|S)amples per second *: *%{number:samples}$(?!(?:\n(?!.*MLPerf Results).*){1,60}?\nCompleted samples)'
  - '^(?:Completed t|T)okens per second(?: \(inferred\))? *: *%{number:tokens}$(?!(?:\n(?!.*MLPerf Results).*){1,60}?\nCompleted tokens)'
  - '^50\.00 percentile latency \(ns\) *: *%{number:p50}$'
  - '^90\.00 percentile latency \(ns\) *: *%{number:p90}$'
  - '^99\.00 percentile latency \(ns\) *: *%{number:p99}$'
failures:
  LoadGen calls the run INVALID: '^Result is *: *INVALID'
  'LoadGen counted {errors}': '^(?<errors>\d+ ERRORS?) encountered'
name: scenario
settings: [system, mode, samples_per_query, target_qps]
measures:
  throughput: {value: samples, unit: samples/s}
  tokens: {value: tokens, unit: tok/s}
  p50: {value: p50, unit: ns, where: {scenario: '^(?!Offline).'}}
  p90: {value: p90, unit: ns, where: {scenario: '^(?!Offline).'}}
  p99: {value: p99, unit: ns, where: {scenario: '^(?!Offline).'}}
