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

# Made up, in the form that the tool prints.
- name: modifiers and units
  files:
    a.json: |
      {"counter-value" : "900.000000", "unit" : "", "event" : "cycles:u", "event-runtime" : 1, "pcnt-running" : 100.00}
      {"counter-value" : "40.000000", "unit" : "", "event" : "cycles:k", "event-runtime" : 1, "pcnt-running" : 100.00}
      {"counter-value" : "2000000.000000", "unit" : "ns", "event" : "duration_time", "event-runtime" : 1, "pcnt-running" : 100.00}
      {"counter-value" : "<not counted>", "unit" : "", "event" : "instructions", "event-runtime" : 1, "pcnt-running" : 100.00}
  rows:
    - {table: benchmarks, where: {name: "a/modifier=u", metric: cycles}, count: 1, equal: {value: 900}}
    - {table: benchmarks, where: {name: "a/modifier=k", metric: cycles}, count: 1, equal: {value: 40}}
    - {table: benchmarks, where: {name: "a", metric: duration_time}, count: 1, equal: {value: 0.002}}
    - {table: benchmarks, count: 3}
