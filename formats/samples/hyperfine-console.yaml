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
