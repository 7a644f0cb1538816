# Made up, in the layouts of memtier_benchmark 2 and 1.2.
- name: its sample
  files:
    m.txt: |
      Writing results to stdout
      [RUN #1] Preparing benchmark client...
      [RUN #1 100%,  10 secs]  0 threads:      440000 ops,   44000 (avg:   44000) ops/sec, 1.8MB/sec (avg: 1.8MB/sec),  1.50 (avg:  1.50) msec latency

      4         Threads
      50        Connections per thread
      10        Seconds


      ALL STATS
      ====================================================================================================================
      Type         Ops/sec     Hits/sec   Misses/sec    Avg. Latency     p50 Latency     p99 Latency   p99.9 Latency       KB/sec
      --------------------------------------------------------------------------------------------------------------------
      Sets            0.00          ---          ---             ---             ---             ---             ---         0.00
      Gets        44000.50     40000.00      4000.50         1.50000         1.21500         2.39100         3.84700      1800.00
      Waits           0.00          ---          ---             ---             ---             ---             ---          ---
      Totals      44000.50     40000.00      4000.50         1.50000         1.21500         2.39100         3.84700      1800.00
  rows:
    - {table: benchmarks, where: {name: Totals/threads=4/connections=50, metric: throughput}, count: 1, equal: {value: 44000.5}}
    - {table: benchmarks, where: {name: Gets/threads=4/connections=50, metric: p99}, count: 1, equal: {value: 0.002391}}
    - {table: benchmarks, where: {name: /Sets/}, count: 0}

- name: of several runs the average counts, other percentiles are left out, and errors fail
  files:
    runs.txt: |
      2         Threads
      5         Connections per thread
      1000      Requests per client

      BEST RUN RESULTS
      Type        Ops/sec     Hits/sec   Misses/sec      Latency       KB/sec
      Totals      3000.00         0.00      1500.00      0.20000       300.00

      WORST RUN RESULTS
      Type        Ops/sec     Hits/sec   Misses/sec      Latency       KB/sec
      Totals      1000.00         0.00       500.00      0.60000       100.00

      AGGREGATED AVERAGE RESULTS (3 runs)
      Type        Ops/sec     Hits/sec   Misses/sec      Latency       KB/sec
      Totals      2500.00         0.00      1250.00      0.30000       250.00
    other.txt: |
      [RUN #1] Preparing benchmark client...
      server a:6379 handle error response: -OOM command not allowed
      ALL STATS
      ====
      Type     Ops/sec   Hits/sec   Misses/sec    Avg. Latency     p90 Latency     p95 Latency     p99 Latency       KB/sec
      Totals    700.00       0.00         0.00         5.00000         7.00000         8.00000        13.00000        68.00
  rows:
    - {table: benchmarks, where: {name: Totals/threads=2/connections=5, metric: throughput}, count: 1, equal: {value: 2500, n: 1}}
    - {table: benchmarks, where: {name: Totals/threads=2/connections=5, metric: latency}, count: 1, equal: {value: 0.0003}}
    - {table: benchmarks, where: {metric: /^p/}, count: 0}
    - {table: benchmarks, where: {failure: /OOM/}, count: 1}
