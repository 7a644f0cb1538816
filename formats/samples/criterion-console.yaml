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

- name: a panic is a failure, and programs are kept apart
  files:
    c.txt: |2
           Running benches/a.rs (target/release/deps/a-0123456789abcdef)
      sum                     time:   [1.0000 µs 2.0000 µs 3.0000 µs]
           Running benches/b.rs (target/release/deps/b-0123456789abcdef)
      sum                     time:   [4.0000 ms 5.0000 ms 6.0000 ms]
      odd                     time:   [NaN ns NaN ns NaN ns]
      Benchmarking lookup: deep
      Benchmarking lookup: deep: Warming up for 3.0000 s
      thread 'main' panicked at benches/b.rs:4:51:
      no
  rows:
    - {table: benchmarks, where: {name: "sum", metric: time}, count: 1, equal: {value: 2.0e-6}}
    - {table: benchmarks, where: {name: "sum #2", metric: time}, count: 1, equal: {value: 0.005}}
    - {table: benchmarks, where: {name: "lookup: deep", metric: time}, count: 1, equal: {value: null, failure: "/panicked/"}}
    - {table: diagnostics, where: {code: unread-line, line: 5}, count: 1}
    - {table: benchmarks, count: 3}
