# Made up, in the layouts of vegeta 12 and of its older versions.
- name: its sample
  files:
    v.txt: |
      Requests      [total, rate, throughput]         3000, 100.03, 100.01
      Duration      [total, attack, wait]             29.997s, 29.99s, 7ms
      Latencies     [min, mean, 50, 90, 95, 99, max]  579.4µs, 770.5µs, 738.7µs, 831.6µs, 874.9µs, 1.25ms, 1m2s
      Success       [ratio]                           100.00%
      Status Codes  [code:count]                      200:2990  201:10
      Error Set:
  rows:
    - {table: benchmarks, where: {name: HTTP, metric: latency}, count: 1, equal: {value: 0.0007705, dimensions: rate=100}}
    - {table: benchmarks, where: {metric: p99}, count: 1, equal: {value: 0.00125}}
    - {table: benchmarks, where: {metric: requests}, count: 1, equal: {value: 100.01}}

- name: a rate at which requests fail
  files:
    v.txt: |
      Requests      [total, rate]            500, 50.10
      Latencies     [mean, 50, 95, 99, max]  2ms, 1.5ms, 3ms, 4ms, 5ms
      Status Codes  [code:count]             200:500
      Error Set:
      Requests      [total, rate]            5000, 500.10
      Latencies     [mean, 50, 95, 99, max]  9ms, 8ms, 30ms, 40ms, 50ms
      Status Codes  [code:count]             0:300  200:4500  502:200
      Error Set:
      502 Bad Gateway
  rows:
    - {table: benchmarks, where: {name: HTTP/rate=50, metric: p50}, count: 1, equal: {value: 0.0015}}
    - {table: benchmarks, where: {name: HTTP/rate=500, metric: latency}, count: 1, equal: {value: null, failure: "/500 of 5,000/"}}
