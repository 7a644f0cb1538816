# Output of pgbench 15.
- name: its sample
  files:
    p.txt: |
      pgbench (15.18 (Debian 15.18-0+deb12u1))
      starting vacuum...end.
      transaction type: <builtin: TPC-B (sort of)>
      scaling factor: 1
      query mode: simple
      number of clients: 1
      number of threads: 1
      maximum number of tries: 1
      duration: 1 s
      number of transactions actually processed: 170
      number of failed transactions: 0 (0.000%)
      latency average = 5.785 ms
      initial connection time = 21.786 ms
      tps = 172.872976 (without initial connection time)
      pgbench (15.18 (Debian 15.18-0+deb12u1))
      starting vacuum...end.
      transaction type: <builtin: TPC-B (sort of)>
      scaling factor: 1
      query mode: simple
      number of clients: 2
      number of threads: 1
      maximum number of tries: 1
      duration: 1 s
      number of transactions actually processed: 266
      number of failed transactions: 0 (0.000%)
      latency average = 7.521 ms
      initial connection time = 11.314 ms
      tps = 265.927668 (without initial connection time)
      pgbench (15.18 (Debian 15.18-0+deb12u1))
      starting vacuum...end.
      progress: 1.0 s, 3088.6 tps, lat 0.317 ms stddev 1.016, 0 failed
      progress: 2.0 s, 5775.7 tps, lat 0.173 ms stddev 0.681, 0 failed
      transaction type: <builtin: select only>
      scaling factor: 1
      query mode: simple
      number of clients: 1
      number of threads: 1
      maximum number of tries: 1
      duration: 2 s
      number of transactions actually processed: 8867
      number of failed transactions: 0 (0.000%)
      latency average = 0.223 ms
      latency stddev = 0.816 ms
      initial connection time = 17.484 ms
      tps = 4471.316156 (without initial connection time)
      statement latencies in milliseconds and failures:
               0.001           0  \set aid random(1, 100000 * :scale)
               0.223           0  SELECT abalance FROM pgbench_accounts WHERE aid = :aid;
  rows:
    - {table: benchmarks, where: {name: "TPC-B (sort of)/scale=1/clients=1", metric: throughput}, count: 1, equal: {value: 172.872976}}
    - {table: benchmarks, where: {name: "TPC-B (sort of)/scale=1/clients=2", metric: latency}, count: 1, equal: {value: 0.007521}}
    - {table: benchmarks, where: {name: "select only/scale=1/clients=1", metric: throughput}, count: 1, equal: {value: 4471.316156}}
    - {table: benchmarks, count: 6}

# Made up, in the form that the tool prints.
- name: aborted runs and failed transactions
  files:
    p.txt: |
      transaction type: short.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 1
      number of transactions actually processed: 1999/2000
      number of failed transactions: 0 (0.000%)
      tps = 4146.9 (without initial connection time)
      transaction type: timed.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 1
      number of transactions actually processed: 70
      number of failed transactions: 0 (0.000%)
      tps = 35.0 (without initial connection time)
      pgbench: error: Run was aborted; the above results are incomplete.
      transaction type: none.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 1
      number of transactions actually processed: 0
      number of failed transactions: 0 (NaN%)
      transaction type: clash.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 1
      number of transactions actually processed: 1596
      number of failed transactions: 3141 (66.308%)
      tps = 1623.4 (without initial connection time)
      transaction type: rare.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 1
      number of transactions actually processed: 1999/2000
      number of failed transactions: 1 (0.050%)
      tps = 800.5 (without initial connection time)
  rows:
    - {table: benchmarks, where: {name: "short.sql/scale=1/clients=4", metric: throughput}, count: 1, equal: {value: null, failure: "/after 1999 of 2000/"}}
    - {table: benchmarks, where: {name: "timed.sql/scale=1/clients=4", metric: throughput}, count: 1, equal: {value: null, failure: "/aborted/"}}
    - {table: benchmarks, where: {name: "none.sql/scale=1/clients=4", metric: throughput}, count: 1, equal: {value: null, failure: "/nothing/"}}
    - {table: benchmarks, where: {name: "clash.sql/scale=1/clients=4", metric: throughput}, count: 1, equal: {value: null, failure: "/3,141 of 4,737/"}}
    - {table: benchmarks, where: {name: "rare.sql/scale=1/clients=4", metric: throughput}, count: 1, equal: {value: 800.5}}
    - {table: diagnostics, where: {code: some-errors}, count: 1}

- name: other threads and reconnecting are not repeats
  files:
    p.txt: |
      transaction type: a.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 1
      number of transactions actually processed: 9
      tps = 100.0 (without initial connection time)
      transaction type: a.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 4
      number of transactions actually processed: 9
      tps = 300.0 (without initial connection time)
      transaction type: b.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 1
      number of transactions actually processed: 9
      tps = 900.0 (without initial connection time)
      transaction type: b.sql
      scaling factor: 1
      query mode: simple
      number of clients: 4
      number of threads: 1
      number of transactions actually processed: 9
      tps = 171.25 (including reconnection times)
  rows:
    - {table: benchmarks, where: {name: "a.sql/scale=1/clients=4/threads=1", metric: throughput}, count: 1, equal: {value: 100}}
    - {table: benchmarks, where: {name: "a.sql/scale=1/clients=4/threads=4", metric: throughput}, count: 1, equal: {value: 300}}
    - {table: benchmarks, where: {name: "b.sql/scale=1/clients=4", metric: throughput}, count: 1, equal: {value: 900}}
    - {table: benchmarks, where: {name: "b.sql/scale=1/clients=4/connection=reconnection", metric: throughput}, count: 1, equal: {value: 171.25}}
