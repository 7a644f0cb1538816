# Made-up values.
- name: its sample
  files:
    v.json: |
      {"files": [{"filepath": "/home/quince/sort.bench.ts", "groups": [
        {"fullName": "sort.bench.ts > small", "benchmarks": [{"name": "native", "hz": 4000, "mean": 0.25, "median": 0.2, "sampleCount": 2000}]},
        {"fullName": "sort.bench.ts > large", "benchmarks": [{"name": "native", "hz": 40, "mean": 25, "median": 24, "sampleCount": 20}]}]}]}
  rows:
    - {table: benchmarks, where: {name: "sort.bench.ts > small > native", metric: time}, count: 1, equal: {value: 0.0002, n: 2000}}
    - {table: benchmarks, where: {name: "sort.bench.ts > large > native", metric: time}, count: 1, equal: {value: 0.024}}

- name: namesakes, and a benchmark that threw
  files:
    a.json: |
      {"files": [{"filepath": "a.js", "groups": [{"fullName": "g", "benchmarks": [
        {"name": "x", "rme": 1, "mean": 1}, {"name": "x", "rme": 1, "mean": 5}]}]}]}
    b.json: |
      {"files": [{"filepath": "b.js", "groups": [{"fullName": "h", "benchmarks": [{"name": "y", "rme": 0, "samples": []}]}]}]}
  rows:
    - {table: benchmarks, where: {name: "g > x", metric: time}, count: 1, equal: {value: 0.001}}
    - {table: benchmarks, where: {name: "g > x #2", metric: time}, count: 1, equal: {value: 0.005}}
    - {table: benchmarks, where: {name: "h > y", metric: time}, count: 1, equal: {value: null, failure: "/no result/"}}
