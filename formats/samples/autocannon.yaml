# Made up, in the layouts of autocannon 8.
- name: its sample
  files:
    a.txt: |
      Running 10s test @ http://quince.example/items?token=abc
      4 connections

      │ Stat    │ 2.5% │ 50%  │ 97.5% │ 99%   │ Avg     │ Stdev   │ Max   │
      │ Latency │ 0 ms │ 0 ms │ 3 ms  │ 11 ms │ 0.31 ms │ 1.74 ms │ 49 ms │
      │ Stat      │ 1%     │ 2.5%   │ 50%    │ 97.5%  │ Avg      │ Stdev │ Min    │
      │ Req/Sec   │ 11,007 │ 11,007 │ 12,303 │ 13,001 │ 12,345.6 │ 410.2 │ 11,002 │
      │ Bytes/Sec │ 1.1 MB │ 1.1 MB │ 1.2 MB │ 1.3 MB │ 1.23 MB  │ 41 kB │ 1.1 MB │

      123k requests in 10.02s, 12.3 MB read
  lacks: {report/results.json: quince|token}
  rows:
    - {table: benchmarks, where: {name: /items/connections=4, metric: throughput}, count: 1, equal: {value: 12345.6}}
    - {table: benchmarks, where: {metric: latency}, count: 1, equal: {value: 0.00031}}
    - {table: benchmarks, where: {metric: p99}, count: 1, equal: {value: 0.011}}
    - {table: benchmarks, where: {metric: p50}, count: 0}

- name: its JSON, and errors in thousands
  files:
    a.json: |
      {"url":"http://a/x","connections":4,"pipelining":1,"errors":0,"timeouts":0,"non2xx":0,"2xx":280,"latency":{"average":13.5,"p50":11,"p99":93,"p99_9":95},"requests":{"average":280,"total":280,"sent":284},"throughput":{"average":34736}}
    b.txt: |
      Running 10s test @ http://a/y
      2 connections with 5 pipelining factor

      │ Latency │ 1 ms │ 2 ms │ 3 ms  │ 11 ms │ 2.31 ms │ 1.74 ms │ 49 ms │
      │ Req/Sec   │ 1 │ 1 │ 2 │ 3 │ 4,000 │ 1 │ 1 │
      │ Bytes/Sec │ 1 B │ 1 B │ 1 B │ 1 B │ 1 B │ 1 B │ 1 B │

      42k requests in 10.02s, 12.3 MB read
      2k errors (0 timeouts)
  rows:
    - {table: benchmarks, where: {name: /x/connections=4, metric: throughput}, count: 1, equal: {value: 280}}
    - {table: benchmarks, where: {name: /x/connections=4, metric: p99}, count: 1, equal: {value: 0.093}}
    - {table: benchmarks, where: {name: /y/connections=2/pipelining=5}, count: 4, equal: {value: null, failure: "/2,000 of 42,000/"}}

- name: an answer with the wrong body is an error
  files:
    a.json: |
      {"url":"http://a/x","connections":4,"pipelining":1,"errors":0,"timeouts":0,"mismatches":120,"non2xx":0,"2xx":280,"latency":{"average":13.5,"p50":11,"p99":93,"p99_9":95},"requests":{"average":280,"total":280,"sent":284},"throughput":{"average":34736}}
  rows:
    - {table: benchmarks, equal: {value: null, failure: 120 of 284 attempts failed}}
