# Output of Benchmark.js 2.1.
- name: its sample
  files:
    b.txt: |
      RegExp#test x 5,086,300 ops/sec ±47.52% (7 runs sampled)
      slow sort x 0.38 ops/sec ±27.65% (5 runs sampled)
  rows:
    - {table: benchmarks, where: {name: "RegExp#test", metric: throughput}, count: 1, equal: {value: 5086300, n: 7, better: higher}}
    - {table: benchmarks, where: {name: "slow sort", metric: throughput}, count: 1, equal: {value: 0.38}}
    - {table: benchmarks, count: 2}
