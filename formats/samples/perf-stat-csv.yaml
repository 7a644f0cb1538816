# Output of perf 6.1.
- name: its sample
  files:
    sleep.csv: |
      # started on Sat Dec 26 09:12:52 2026

      1.61,msec,task-clock,1606831,100.00,0.015,CPUs utilized
      1,,context-switches,1606831,100.00,622.343,/sec
      0,,cpu-migrations,1606831,100.00,0.000,/sec
      76,,page-faults,1606831,100.00,47.298,K/sec
      <not supported>,,cycles,0,100.00,,
      <not supported>,,instructions,0,100.00,,
      <not supported>,,branches,0,100.00,,
      <not supported>,,branch-misses,0,100.00,,
  rows:
    - {table: benchmarks, where: {name: "sleep", metric: task-clock}, count: 1, equal: {value: 0.00161}}
    - {table: benchmarks, where: {name: "sleep", metric: page-faults}, count: 1, equal: {value: 76}}
    - {table: benchmarks, count: 4}
