title: redis-benchmark
command: redis-benchmark --csv > FILE 2>&1
contains: [rps, avg_latency_ms, p50_latency_ms]
name: test
measures:
  throughput: {value: rps, unit: req/s}
  p50: {value: p50_latency_ms, unit: ms}
  p99: {value: p99_latency_ms, unit: ms}
