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

# Made up, in the form that the tool prints.
- name: timeouts, lost connections, errors and silence are failures
  files:
    w.txt: |
      Running 1s test @ http://a/slow
        1 threads and 2 connections
          Latency     0.00us    0.00us   0.00us    -nan%
           99%    0.00us
        4 requests in 1.00s, 444.00B read
        Socket errors: connect 0, read 0, write 0, timeout 4
      Requests/sec:      1.33
      Running 1s test @ http://a/drop
        1 threads and 2 connections
          Latency     4.60ms    0.00us   0.00us    -nan%
           99%    34.32ms
        241 requests in 1.00s, 444.00B read
        Socket errors: connect 0, read 280, write 0, timeout 0
      Requests/sec:      231.68
      Running 1s test @ http://a/bad
        1 threads and 2 connections
          Latency     1.00ms    0.00us   0.00us    -nan%
           99%    2.00ms
        900 requests in 1.00s, 444.00B read
        Non-2xx or 3xx responses: 1
      Requests/sec:      900.00
      Running 1s test @ http://a/hang
        1 threads and 2 connections
          Latency     0.00us    0.00us   0.00us    -nan%
           99%    0.00us
        0 requests in 1.00s, 444.00B read
      Requests/sec:      0.00
      Running 1s test @ http://a/killed
        1 threads and 2 connections
  rows:
    - {table: benchmarks, where: {name: "/slow/threads=1/connections=2", metric: latency}, count: 1, equal: {value: null, failure: "/4 of 4/"}}
    - {table: benchmarks, where: {name: "/drop/threads=1/connections=2", metric: throughput}, count: 1, equal: {value: null, failure: "/280 of 521/"}}
    - {table: benchmarks, where: {name: "/bad/threads=1/connections=2", metric: throughput}, count: 1, equal: {value: null, failure: "/1 responses/"}}
    - {table: benchmarks, where: {name: "/hang/threads=1/connections=2", metric: p99}, count: 1, equal: {value: null, failure: "/nothing/"}}
    - {table: benchmarks, where: {name: "/killed/threads=1/connections=2", metric: throughput}, count: 1, equal: {value: null, failure: "/did not finish/"}}

- name: a few errors are a warning
  files:
    w.txt: |
      Running 1s test @ http://a/x
        1 threads and 2 connections
          Latency     1.00ms    0.00us   0.00us    -nan%
           99%    2.00ms
        995 requests in 1.00s, 444.00B read
        Socket errors: connect 0, read 5, write 0, timeout 0
      Requests/sec:      995.00
  rows:
    - {table: benchmarks, where: {name: "/x/threads=1/connections=2", metric: throughput}, count: 1, equal: {value: 995}}
    - {table: diagnostics, where: {code: some-errors, line: 5, message: "/5 of 1,000/"}, count: 1}

- name: no errors may be tolerated
  files:
    w.txt: |
      Running 1s test @ http://a/x
        1 threads and 2 connections
          Latency     1.00ms    0.00us   0.00us    -nan%
           99%    2.00ms
        995 requests in 1.00s, 444.00B read
        Socket errors: connect 0, read 5, write 0, timeout 0
      Requests/sec:      995.00
  run: report in --set inputs.tolerated_errors_pct=0
  rows:
    - {table: benchmarks, where: {name: "/x/threads=1/connections=2", metric: throughput}, count: 1, equal: {value: null, failure: "/5 of 1,000/"}}

- name: other servers and durations are not repeats, and m is minutes
  files:
    w.txt: |
      Running 1s test @ http://quince/x
        1 threads and 2 connections
          Latency     1.50m    0.00us   0.00us    -nan%
           99%    2.00m
        9 requests in 1.00s, 444.00B read
      Requests/sec:      10.00
      Running 1s test @ http://quince/x
        1 threads and 2 connections
          Latency     1.50m    0.00us   0.00us    -nan%
           99%    2.00m
        9 requests in 1.00s, 444.00B read
      Requests/sec:      12.00
      Running 1s test @ http://medlar/x
        1 threads and 2 connections
          Latency     1.00s    0.00us   0.00us    -nan%
           99%    2.00s
        9 requests in 1.00s, 444.00B read
      Requests/sec:      50.00
      Running 1s test @ http://quince/y
        1 threads and 2 connections
          Latency     1.00s    0.00us   0.00us    -nan%
           99%    2.00s
        9 requests in 1.00s, 444.00B read
      Requests/sec:      1.00
      Running 5m test @ http://quince/y
        1 threads and 2 connections
          Latency     1.00s    0.00us   0.00us    -nan%
           99%    2.00s
        9 requests in 1.00s, 444.00B read
      Requests/sec:      2.00
  lacks: {report/results.json: quince|medlar}
  rows:
    - {table: benchmarks, where: {name: "/x/threads=1/connections=2", metric: throughput}, count: 1, equal: {value: 11}}
    - {table: benchmarks, where: {name: "/x/threads=1/connections=2", metric: latency}, count: 1, equal: {value: 90}}
    - {table: benchmarks, where: {name: "/x/threads=1/connections=2 #2", metric: throughput}, count: 1, equal: {value: 50}}
    - {table: benchmarks, where: {name: "/y/threads=1/connections=2/duration=5m", metric: throughput}, count: 1, equal: {value: 2}}

- name: runs under different headings are no repeats, but other text between runs does not count
  files:
    results.md: |
      ## plum
      Running 1s test @ http://a/x
        1 threads and 2 connections
      Requests/sec:      10.00
      a script's line with 17 in it
      Running 1s test @ http://a/x
        1 threads and 2 connections
      Requests/sec:      12.00
      ## sloe
      Running 1s test @ http://a/x
        1 threads and 2 connections
      Requests/sec:      50.00
  rows:
    - {table: benchmarks, where: {name: "/x/threads=1/connections=2/heading=plum"}, count: 1, equal: {value: 11}}
    - {table: benchmarks, where: {name: "/x/threads=1/connections=2/heading=sloe"}, count: 1, equal: {value: 50}}
