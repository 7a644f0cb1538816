# Made-up values.
- name: its sample
  files:
    l.txt: |
      running 3 tests
      test tests::adds ... ignored
      test tests::parse ... bench:   1,234.56 ns/iter (+/- 7.89)
      test tests::copy  ... bench:      20,480 ns/iter (+/- 310) = 3200 MB/s
  rows:
    - {table: benchmarks, where: {name: "tests::parse", metric: time}, count: 1, equal: {value: 1234.56e-9}}
    - {table: benchmarks, where: {name: "tests::copy", metric: time}, count: 1, equal: {value: 20.48e-6}}
    - {table: benchmarks, where: {name: "tests::copy", metric: throughput}, count: 1, equal: {value: 3.2e+9}}
    - {table: benchmarks, count: 3}
