# Made-up values.
- name: its sample
  files:
    b.json: |
      {"parse": {"latency": {"value": 88.0, "lower_value": 87.4, "upper_value": 88.9},
                 "file-size": {"value": 4096}},
       "serve": {"throughput": {"value": 1200}, "misses": {"value": 7}}}
  rows:
    - {table: benchmarks, where: {name: "parse", metric: time}, count: 1, equal: {value: 88.0e-9}}
    - {table: benchmarks, where: {name: "parse", metric: file-size}, count: 1, equal: {value: 4096, better: lower}}
    - {table: benchmarks, where: {name: "serve", metric: throughput}, count: 1, equal: {value: 1200, better: higher}}
    - {table: benchmarks, where: {name: "serve", metric: misses}, count: 1, equal: {value: 7, better: null}}

- name: a value of null is a failure
  files:
    b.json: |
      {"parse": {"latency": {"value": 88}}, "serve": {"throughput": {"value": null}}}
  rows:
    - {table: benchmarks, where: {name: "parse", metric: time}, count: 1, equal: {value: 88.0e-9}}
    - {table: benchmarks, where: {name: "serve", metric: throughput}, count: 1, equal: {value: null, failure: "/no result/"}}
    - {table: benchmarks, count: 2}
