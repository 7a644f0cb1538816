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
