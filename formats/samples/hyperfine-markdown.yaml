# Output of hyperfine 1.15.
- name: its sample
  files:
    h.md: |
      | Command | Mean [ms] | Min [ms] | Max [ms] | Relative |
      |:---|---:|---:|---:|---:|
      | `sleep 0.02` | 25.2 ± 2.4 | 21.8 | 28.0 | 1.00 |
      | `sleep 0.05` | 55.4 ± 4.0 | 51.7 | 62.1 | 2.20 ± 0.26 |
  rows:
    - {table: benchmarks, where: {name: "sleep 0.05", metric: time}, count: 1, equal: {value: 0.0554, low: 0.0517, high: 0.0621}}
    - {table: benchmarks, count: 2}

# Made up, in the form that the tool prints.
- name: commands of one name are not repeats
  files:
    h.md: |
      | Command | Mean [ms] | Min [ms] | Max [ms] | Relative |
      |:---|---:|---:|---:|---:|
      | `same` | 4.0 ± 0.1 | 3.0 | 5.0 | 4.00 ± 0.29 |
      | `same` | 1.0 ± 0.1 | 0.9 | 1.1 | 1.00 |
  rows:
    - {table: benchmarks, where: {name: "same", metric: time}, count: 1, equal: {value: 0.004}}
    - {table: benchmarks, where: {name: "same #2", metric: time}, count: 1, equal: {value: 0.001}}
