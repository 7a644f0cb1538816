# Output of redis-benchmark 7.0.
- name: its sample
  files:
    r.csv: |
      "test","rps","avg_latency_ms","min_latency_ms","p50_latency_ms","p95_latency_ms","p99_latency_ms","max_latency_ms"
      "SET","12658.23","2.870","0.088","0.823","10.079","14.351","19.279"
      "GET","11261.26","2.986","0.192","0.943","11.647","16.319","19.583"
  rows:
    - {table: benchmarks, where: {name: "SET", metric: throughput}, count: 1, equal: {value: 12658.23, better: higher}}
    - {table: benchmarks, where: {name: "GET", metric: p99}, count: 1, equal: {value: 0.016319}}
    - {table: benchmarks, count: 6}
