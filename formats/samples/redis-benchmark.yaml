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

# Made up, in the form that the tool prints.
- name: settings, equals signs, errors and a rate that is none
  files:
    a.txt: |
      ====== SET ======
        300 requests completed in 0.01 seconds
        50 parallel clients
        3 bytes payload
        keep alive: 1

      900.00 requests per second
      ====== SET ======
        300 requests completed in 0.01 seconds
        50 parallel clients
        3 bytes payload
        keep alive: 0

      70.00 requests per second
    b.txt: |
      eval x=1 0: 500.00 requests per second, p50=0.199 msec
      ping: inf requests per second, p50=0.151 msec
      nosuch 1: rps=0.0 (overall: -nan) avg_msec=-nan (overall: -nan)
      Error from server: ERR unknown command
  rows:
    - {table: benchmarks, where: {name: "SET/keep_alive=0", metric: throughput}, count: 1, equal: {value: 70}}
    - {table: benchmarks, where: {name: "eval x=1 0", metric: throughput}, count: 1, equal: {value: 500}}
    - {table: diagnostics, where: {code: unread-line, line: 2}, count: 1}
    - {table: benchmarks, where: {name: "nosuch 1", metric: throughput}, count: 1, equal: {value: null, failure: "/unknown command/"}}

- name: an error after rows of --csv
  files:
    r.csv: |
      "test","rps","avg_latency_ms","min_latency_ms","p50_latency_ms","p95_latency_ms","p99_latency_ms","max_latency_ms"
      "GET","9000.50","2.100","0.100","0.800","9.000","12.000","19.000"
      Error from server: OOM command not allowed
  rows:
    - {table: benchmarks, where: {name: GET, metric: p99}, count: 1, equal: {value: 0.012}}
    - {table: benchmarks, where: {failure: /OOM/}, count: 1}
