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

# Made up, in the form that the tool prints.
- name: a benchmark that threw is failed, and a heading is none
  files:
    b.txt: "Short strings:\n\
      split x 1,000 ops/sec ±1.00% (6 runs sampled)\n\
      throws: \n\
      Long strings:\n\
      split x 20.00 ops/sec ±1.00% (6 runs sampled)\n\
      Fastest is split\n"
  rows:
    - {table: benchmarks, where: {name: "split", metric: throughput}, count: 1, equal: {value: 1000}}
    - {table: benchmarks, where: {name: "split #2", metric: throughput}, count: 1, equal: {value: 20}}
    - {table: benchmarks, where: {name: "throws", metric: throughput}, count: 1, equal: {value: null, failure: "/threw/"}}
    - {table: benchmarks, count: 3}

- name: a heading among padded lines is no failure
  files:
    b.txt: "Strings: \nsplit x 20.00 ops/sec ±1.00% (6 runs sampled) \n"
  rows:
    - {table: benchmarks, count: 1, equal: {name: split, value: 20}}

- name: a crash that the shell reports fails the run
  files:
    b.txt: |
      split x 20.00 ops/sec ±1.00% (6 runs sampled)
      ./bench.sh: line 3:   412 Killed                  node bench.js
  rows:
    - {table: benchmarks, where: {name: split}, count: 1, equal: {value: 20}}
    - {table: benchmarks, where: {name: Benchmark.js run}, count: 1, equal: {value: null, failure: /killed/}}
