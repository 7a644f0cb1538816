# Output of perf 6.1.
- name: its sample
  files:
    sleep.json: |
      # started on Sat Dec 26 09:12:52 2026

      {"counter-value" : "1.592771", "unit" : "msec", "event" : "task-clock", "event-runtime" : 1592771, "pcnt-running" : 100.00, "metric-value" : 0.014767, "metric-unit" : "CPUs utilized"}
      {"counter-value" : "2.000000", "unit" : "", "event" : "context-switches", "event-runtime" : 1592771, "pcnt-running" : 100.00, "metric-value" : 1.255673, "metric-unit" : "K/sec"}
      {"counter-value" : "74.000000", "unit" : "", "event" : "page-faults", "event-runtime" : 1592771, "pcnt-running" : 100.00, "metric-value" : 46.459912, "metric-unit" : "K/sec"}
      {"counter-value" : "<not supported>", "unit" : "", "event" : "cycles", "event-runtime" : 0, "pcnt-running" : 100.00, "metric-value" : 0.000000, "metric-unit" : ""}
      {"counter-value" : "<not supported>", "unit" : "", "event" : "instructions", "event-runtime" : 0, "pcnt-running" : 100.00, "metric-value" : 0.000000, "metric-unit" : ""}
  rows:
    - {table: benchmarks, where: {name: "sleep", metric: task-clock}, count: 1, equal: {value: 0.001592771}}
    - {table: benchmarks, where: {name: "sleep", metric: page-faults}, count: 1, equal: {value: 74}}
    - {table: benchmarks, count: 3}
