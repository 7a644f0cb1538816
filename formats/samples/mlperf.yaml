# Made-up values.
- name: its sample
  files:
    bert/Server/mlperf_log_summary.txt: |
      ================================================
      MLPerf Results Summary
      ================================================
      SUT name : PySUT
      Scenario : Server
      Mode     : PerformanceOnly
      Completed samples per second : 480.5
      Result is : VALID

      50.00 percentile latency (ns)   : 8000000
      99.00 percentile latency (ns)   : 14000000
    bert/Offline/mlperf_log_summary.txt: |
      ================================================
      MLPerf Results Summary
      ================================================
      SUT name : PySUT
      Scenario : Offline
      Mode     : PerformanceOnly
      Samples per second: 610.25
      Result is : VALID

      50.00 percentile latency (ns)   : 8000000
      99.00 percentile latency (ns)   : 14000000
    unet/Offline/mlperf_log_summary.txt: |
      ================================================
      MLPerf Results Summary
      ================================================
      SUT name : PySUT
      Scenario : Offline
      Mode     : PerformanceOnly
      Samples per second: 3.5
      Result is : INVALID

      50.00 percentile latency (ns)   : 8000000
      99.00 percentile latency (ns)   : 14000000
  rows:
    - {table: benchmarks, where: {name: /Server/, metric: throughput}, equal: {value: 480.5}}
    - {table: benchmarks, where: {name: /Server/, metric: p99}, equal: {value: 0.014}}
    - {table: benchmarks, where: {name: /Offline/, dimensions: model=bert}, count: 1, equal: {value: 610.25}}
    - {table: benchmarks, where: {dimensions: model=unet}, equal: {value: null, failure: /INVALID/}}

- name: exponents, targets and errors
  files:
    a.txt: |
      MLPerf Results Summary
      Scenario : Offline
      Samples per second: 2.5e+06
      Result is : VALID
      samples_per_query : 10
      target_qps : 5
      MLPerf Results Summary
      Scenario : Offline
      Samples per second: 70
      Result is : VALID
      samples_per_query : 10
      target_qps : 6
      MLPerf Results Summary
      Scenario : Offline
      Samples per second: 80
      Result is : VALID
      samples_per_query : 10
      target_qps : 7
      2 ERRORS encountered. See detailed log.
  rows:
    - {table: benchmarks, where: {name: "Offline/target_qps=5", metric: throughput}, count: 1, equal: {value: 2500000}}
    - {table: benchmarks, where: {name: "Offline/target_qps=6", metric: throughput}, count: 1, equal: {value: 70}}
    - {table: benchmarks, where: {name: "Offline/target_qps=7", metric: throughput}, count: 1, equal: {value: null, failure: "/2 ERRORS/"}}
