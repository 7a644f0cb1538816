# Made-up values.
- name: its sample
  files:
    c.txt: |
      Benchmarking fib 20: Analyzing
      fib 20                  time:   [26.029 µs 26.251 µs 26.505 µs]
                              change: [-1.2% +0.1% +1.4%] (p = 0.88 > 0.05)
      decode/a rather long name/4096
                              time:   [998.10 ns 1.0020 µs 1.0100 µs]
                              thrpt:  [3.7770 GiB/s 3.8071 GiB/s 3.8220 GiB/s]
                       change:
                              time:   [-2.0000% -1.0000% +0.5000%] (p = 0.20 > 0.05)
  rows:
    - {table: benchmarks, where: {name: "fib 20", metric: time}, count: 1, equal: {value: 26.251e-6}}
    - {table: benchmarks, where: {name: "decode/a rather long name/4096", metric: time}, count: 1, equal: {value: 1.002e-6, low: 998.1e-9}}
    - {table: benchmarks, count: 2}
