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

# Made up, in the form that the tool prints.
- name: decimal commas, modifiers and tracepoints
  files:
    a.csv: |
      2,25;msec;task-clock;2250000;100,00;0;CPUs utilized
      46;;page-faults:u;2250000;100,00;33;K/sec
      3;;page-faults:k;2250000;100,00;2;K/sec
      8;;sched:sched_switch;2250000;100,00;2;K/sec
      900;;cpu_core/cycles/;2250000;100,00;;
  rows:
    - {table: benchmarks, where: {name: "a", metric: task-clock}, count: 1, equal: {value: 0.00225}}
    - {table: benchmarks, where: {name: "a/modifier=u", metric: page-faults}, count: 1, equal: {value: 46}}
    - {table: benchmarks, where: {name: "a/modifier=k", metric: page-faults}, count: 1, equal: {value: 3}}
    - {table: benchmarks, where: {name: "a", metric: "sched:sched_switch"}, count: 1, equal: {value: 8}}
    - {table: benchmarks, where: {metric: cpu_core/cycles/}, count: 1, equal: {value: 900, better: lower}}

- name: tabs, and a line that is damaged
  files:
    a.txt: "1.50\tmsec\ttask-clock\t1500000\t100.00\t\t\n900\t\tcycles\t15\n"
  rows:
    - {table: benchmarks, where: {name: a, metric: task-clock}, count: 1, equal: {value: 0.0015}}
    - {table: diagnostics, where: {code: unread-line, line: 2}, count: 1}
