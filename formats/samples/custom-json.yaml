# Made-up values.
- name: its sample
  files:
    c.json: |
      [{"name": "load", "unit": "ms", "value": 250, "range": "5"},
       {"name": "serve", "unit": "req/s", "value": 900, "extra": "warm"},
       {"name": "cache", "unit": "Megabytes", "value": 64}]
  rows:
    - {table: benchmarks, where: {name: load}, equal: {value: 0.25, low: 0.245, better: lower}}
    - {table: benchmarks, where: {name: serve}, equal: {value: 900, better: higher}}
    - {table: benchmarks, where: {name: cache}, equal: {better: null}}

- name: null, no unit and namesakes
  files:
    c.json: |
      [{"name": "load", "unit": "ms", "value": null}, {"name": "score", "unit": "", "value": 7},
       {"name": "get", "unit": "s", "value": 1, "extra": "warm"}, {"name": "get", "unit": "s", "value": 9, "extra": "cold"}]
  rows:
    - {table: benchmarks, where: {name: "load", metric: time}, count: 1, equal: {value: null, failure: "/no result/"}}
    - {table: benchmarks, where: {name: "score", metric: value}, count: 1, equal: {value: 7}}
    - {table: benchmarks, where: {name: "get", metric: time}, count: 1, equal: {value: 1}}
    - {table: benchmarks, where: {name: "get #2", metric: time}, count: 1, equal: {value: 9}}
    - {table: benchmarks, count: 4}
