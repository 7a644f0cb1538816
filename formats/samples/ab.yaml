# Made up, in the layout of ApacheBench 2.3.
- name: its sample
  files:
    a.txt: |
      This is ApacheBench, Version 2.3
      Benchmarking quince.example (be patient).....done

      Server Software:
      Server Hostname:        quince.example
      Server Port:            8080

      Document Path:          /items?token=abc
      Document Length:        2 bytes

      Concurrency Level:      4
      Time taken for tests:   2.500 seconds
      Complete requests:      1000
      Failed requests:        700
         (Connect: 0, Receive: 0, Length: 700, Exceptions: 0)
      Total transferred:      7700 bytes
      Requests per second:    400.00 [#/sec] (mean)
      Time per request:       10.000 [ms] (mean)
      Time per request:       2.500 [ms] (mean, across all concurrent requests)

      Percentage of the requests served within a certain time (ms)
        50%      0
        99%     31
       100%     44 (longest request)
  lacks: {report/results.json: quince|token}
  rows:
    - {table: benchmarks, where: {name: /items/concurrency=4, metric: throughput}, count: 1, equal: {value: 400}}
    - {table: benchmarks, where: {metric: latency}, count: 1, equal: {value: 0.01}}
    - {table: benchmarks, where: {metric: p99}, count: 1, equal: {value: 0.031}}
    - {table: benchmarks, where: {metric: p50}, count: 0}

- name: error statuses, a refused connection and a cut report are failures
  files:
    status.txt: |
      Document Path:          /bad
      Concurrency Level:      2
      Complete requests:      20
      Failed requests:        0
      Non-2xx responses:      10
      Requests per second:    213.20 [#/sec] (mean)
    dead.txt: |
      This is ApacheBench, Version 2.3
      Benchmarking localhost (be patient)...apr_socket_recv: Connection refused (111)
    cut.txt: |
      This is ApacheBench, Version 2.3
      Benchmarking localhost (be patient).....done
      Document Path:          /cut
      Concurrency Level:      2
  rows:
    - {table: benchmarks, where: {name: /bad/concurrency=2}, count: 1, equal: {value: null, failure: /10 of 20/}}
    - {table: benchmarks, where: {name: dead}, count: 1, equal: {failure: /Connection refused/}}
    - {table: benchmarks, where: {name: /cut/concurrency=2}, count: 1, equal: {failure: /cut short/}}

- name: the text above a run tells it from the others, unless it only counts runs
  files:
    a.txt: |
      == plum, run 1 ==
      Document Path:          /
      Concurrency Level:      1
      Requests per second:    10.00 [#/sec] (mean)
      == plum, run 2 ==
      Document Path:          /
      Concurrency Level:      1
      Requests per second:    12.00 [#/sec] (mean)
      Tue Mar  3 10:11:12 UTC 2026
      Document Path:          /
      Concurrency Level:      1
      Requests per second:    17.00 [#/sec] (mean)
      == sloe ==
      starting the server
      Document Path:          /
      Concurrency Level:      1
      Requests per second:    50.00 [#/sec] (mean)
  rows:
    - {table: benchmarks, where: {name: /caption=plum$/}, count: 1, equal: {value: 12, n: 3}}
    - {table: benchmarks, where: {name: /caption=sloe/}, count: 1, equal: {value: 50}}
