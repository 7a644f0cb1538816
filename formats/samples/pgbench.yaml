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
