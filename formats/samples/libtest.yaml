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

- name: a benchmark that panics is failed, and a test is not
  files:
    l.txt: |
      running 2 tests
      test adds ... ok
      test subtracts ... FAILED

      test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured

      running 2 tests
      test broken ... FAILED
      test good   ... bench:          12.50 ns/iter (+/- 1.16)

      test result: FAILED. 0 passed; 1 failed; 0 ignored; 1 measured
    abort.txt: |
      running 1 test
      error: bench failed, to rerun pass `--lib`

      Caused by:
        process didn't exit successfully: `target/release/deps/trees-e53b38b978331efb --bench` (signal: 6, SIGABRT: process abort signal)
  rows:
    - {table: benchmarks, where: {name: "broken", metric: time}, count: 1, equal: {value: null, failure: "/panicked/"}}
    - {table: benchmarks, where: {name: "good", metric: time}, count: 1, equal: {value: 12.5e-9}}
    - {table: benchmarks, where: {name: "trees", metric: time}, count: 1, equal: {value: null, failure: "/signal: 6/"}}
    - {table: benchmarks, count: 3}

- name: other units, in criterion's imitation
  files:
    l.txt: |
      test hash ... bench:        4200 cycles/iter (+/- 12)
  rows:
    - {table: benchmarks, where: {name: "hash", metric: value}, count: 1, equal: {value: 4200}}
    - {table: benchmarks, count: 1}
