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
