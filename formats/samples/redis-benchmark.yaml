# Output of redis-benchmark 7.0, without its histograms and with one count of clients changed.
- name: its sample
  files:
    full.txt: |
      ====== SET ======
        5000 requests completed in 0.27 seconds
        50 parallel clients
        3 bytes payload
        keep alive: 1
        host configuration "save":
        host configuration "appendonly": no
        multi-thread: no

      Summary:
        throughput summary: 18450.19 requests per second
        latency summary (msec):
                avg       min       p50       p95       p99       max
              1.859     0.144     0.775     6.519     8.679     9.959
      ====== GET ======
        5000 requests completed in 0.35 seconds
        8 parallel clients
        3 bytes payload
        keep alive: 1
        host configuration "save":
        host configuration "appendonly": no
        multi-thread: no

      Summary:
        throughput summary: 14326.65 requests per second
        latency summary (msec):
                avg       min       p50       p95       p99       max
              2.653     0.208     0.727    12.199    18.991    32.575
    quiet.txt: |
      LPUSH (needed to benchmark LRANGE): 14880.95 requests per second, p50=0.823 msec
      LRANGE_100 (first 100 elements): 10080.65 requests per second, p50=1.671 msec
      MSET (10 keys): 18726.59 requests per second, p50=0.759 msec
      set foo bar: 9398.50 requests per second, p50=1.023 msec
  rows:
    - {table: benchmarks, where: {name: "SET", metric: throughput}, count: 1, equal: {value: 18450.19}}
    - {table: benchmarks, where: {name: "SET", metric: p99}, count: 1, equal: {value: 0.008679}}
    - {table: benchmarks, where: {name: "GET/clients=8", metric: p50}, count: 1, equal: {value: 0.000727}}
    - {table: benchmarks, where: {name: "MSET (10 keys)", metric: throughput}, count: 1, equal: {value: 18726.59}}
    - {table: benchmarks, where: {name: "set foo bar", metric: p50}, count: 1, equal: {value: 0.001023}}
    - {table: benchmarks, count: 14}
