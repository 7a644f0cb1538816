# Made up, in the layouts of hey 0.1.4 and oha 1.
- name: its sample
  files:
    h.txt: |
      Summary:
        Total:	2.0000 secs
        Slowest:	0.0599 secs
        Fastest:	0.0032 secs
        Average:	0.0128 secs
        Requests/sec:	500.0000

      Latency distribution:
        50% in 0.0099 secs
        99% in 0.0542 secs

      Status code distribution:
        [200]	900 responses
        [302]	100 responses
  rows:
    - {table: benchmarks, where: {name: HTTP, metric: throughput}, count: 1, equal: {value: 500}}
    - {table: benchmarks, where: {metric: latency}, count: 1, equal: {value: 0.0128}}
    - {table: benchmarks, where: {metric: p99}, count: 1, equal: {value: 0.0542}}

- name: errors add up over a run, and oha's deadline is none
  files:
    results.md: |
      ## plum
      ```
      Summary:
        Success rate:	100.00%
        Total:	1000.1 ms
        Slowest:	9.5 ms
        Average:	2.7500 ms
        Requests/sec:	120.0000

      Response time distribution:
        50.00% in 2.5000 ms
        99.00% in 6.4000 ms
        99.90% in 9.5000 ms

      Status code distribution:
        [200] 100 responses

      Error distribution:
        [20] aborted due to deadline
      ```
      ## sloe
      ```
      Summary:
        Total:	1.0000 secs
        Requests/sec:	100.0000

      Status code distribution:
        [200]	90 responses
        [503]	4 responses

      Error distribution:
        [1]	Get "http://a/": EOF
        [5]	Get "http://a/": connection reset by peer
      ```
      ## haw
      ```
      Summary:
        Total:	0.0084 secs
        Average:	 NaN secs
        Requests/sec:	473.6574

      Status code distribution:

      Error distribution:
        [4]	Get "http://a/": connection refused
      ```
  rows:
    - {table: benchmarks, where: {name: HTTP/caption=plum, metric: p99}, count: 1, equal: {value: 0.0064}}
    - {table: benchmarks, where: {name: HTTP/caption=sloe}, count: 1, equal: {value: null, failure: /10 of 100/}}
    - {table: benchmarks, where: {name: HTTP/caption=haw}, count: 1, equal: {value: null, failure: /nothing/}}
