# Output of hyperfine 1.15.
- name: its sample
  files:
    h.txt: |
      Benchmark 1: sleep 0.02
        Time (mean ± σ):      25.2 ms ±   2.4 ms    [User: 1.5 ms, System: 0.0 ms]
        Range (min … max):    21.8 ms …  28.0 ms    5 runs

      Benchmark 2: sleep 0.05
        Time (mean ± σ):      55.4 ms ±   4.0 ms    [User: 0.6 ms, System: 1.1 ms]
        Range (min … max):    51.7 ms …  62.1 ms    5 runs

      Summary
        'sleep 0.02' ran
          2.20 ± 0.26 times faster than 'sleep 0.05'
  rows:
    - {table: benchmarks, where: {name: "sleep 0.02", metric: time}, count: 1, equal: {value: 0.0252, n: 5, low: 0.0218, high: 0.028}}
    - {table: benchmarks, where: {name: "sleep 0.05", metric: system_time}, count: 1, equal: {value: 0.0011, better: null}}

# Made up, in the form that the tool prints.
- name: failures, and one command twice in a run
  files:
    h.txt: |
      Benchmark 1: ./bad
        Time (mean ± σ):      1.0 ms ±   0.1 ms    [User: 0.2 ms, System: 0.0 ms]
        Range (min … max):     0.9 ms …   99.0 ms    2 runs

        Warning: Command took less than 5 ms to complete.
        Warning: Ignoring non-zero exit code.

      Benchmark 2: ./scan
        Time (mean ± σ):      80.0 ms ±   0.1 ms    [User: 0.2 ms, System: 0.0 ms]
        Range (min … max):     0.9 ms …   99.0 ms    2 runs

      Benchmark 3: ./scan
        Time (mean ± σ):      8.0 ms ±   0.1 ms    [User: 0.2 ms, System: 0.0 ms]
        Range (min … max):     0.9 ms …   99.0 ms    2 runs

      Benchmark 1: ./scan
        Time (mean ± σ):      90.0 ms ±   0.1 ms    [User: 0.2 ms, System: 0.0 ms]
        Range (min … max):     0.9 ms …   99.0 ms    2 runs

      Benchmark 2: ./stops
      Error: Command terminated with non-zero exit code: 2.
  rows:
    - {table: benchmarks, where: {name: "./bad", metric: time}, count: 1, equal: {value: null, failure: "/non-zero/"}}
    - {table: benchmarks, where: {name: "./scan", metric: time}, count: 1, equal: {value: 0.085}}
    - {table: benchmarks, where: {name: "./scan #2", metric: time}, count: 1, equal: {value: 0.008}}
    - {table: benchmarks, where: {name: "./stops", metric: time}, count: 1, equal: {value: null, failure: "/did not finish/"}}
