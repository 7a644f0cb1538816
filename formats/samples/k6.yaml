# Made-up values.
- name: its sample
  files:
    export.json: |
      {"metrics": {"http_req_duration": {"avg": 14, "min": 2, "med": 12, "max": 90, "p(95)": 30},
                   "http_req_blocked": {"avg": 1, "min": 0, "med": 0.1, "max": 9, "p(95)": 2},
                   "http_reqs": {"count": 600, "rate": 20},
                   "http_req_failed": {"passes": 6, "fails": 594, "value": 0.01}}}
    summary.json: |
      {"metrics": {"iteration_duration": {"type": "trend", "contains": "time",
                   "values": {"avg": 1100, "min": 1000, "med": 1050, "max": 1900, "p(95)": 1500}}}}
  rows:
    - {table: benchmarks, where: {name: "http_req_duration", metric: time}, count: 1, equal: {value: 0.012}}
    - {table: benchmarks, where: {name: "http_req_duration", metric: p95}, count: 1, equal: {value: 0.03}}
    - {table: benchmarks, where: {name: "http_reqs", metric: throughput}, count: 1, equal: {value: 20}}
    - {table: benchmarks, where: {name: "http_req_failed", metric: share}, count: 1, equal: {value: 0.01, better: lower}}
    - {table: benchmarks, where: {name: "iteration_duration", metric: time}, count: 1, equal: {value: 1.05}}
    - {table: benchmarks, count: 6}
