# Output of wrk 4.1, with another address.
- name: its sample
  files:
    w.txt: |
      Running 1s test @ http://quince.example/items?token=abc
        1 threads and 2 connections
        Thread Stats   Avg      Stdev     Max   +/- Stdev
          Latency    13.85ms   13.67ms  83.79ms   87.86%
          Req/Sec   163.70    103.22   425.00     90.00%
        Latency Distribution
           50%    8.92ms
           75%   19.67ms
           90%   30.67ms
           99%   62.20ms
        172 requests in 1.05s, 64.84KB read
      Requests/sec:    163.22
      Transfer/sec:     61.53KB
  rows:
    - {table: benchmarks, where: {name: "/items/threads=1/connections=2", metric: throughput}, count: 1, equal: {value: 163.22}}
    - {table: benchmarks, where: {name: "/items/threads=1/connections=2", metric: p99}, count: 1, equal: {value: 0.0622}}
    - {table: benchmarks, where: {name: "/items/threads=1/connections=2", metric: latency}, count: 1, equal: {value: 0.01385}}
  lacks: {report/index.html: quince|token, report/data/benchmarks.csv: quince|token}
