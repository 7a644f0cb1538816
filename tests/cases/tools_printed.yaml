# What further tools print, and files that only look like results. All data is made up.

# ---- vLLM and SGLang ----
- name: a printed serving run has the name and the metrics of its JSON
  files:
    run.log: &served |
      Namespace(backend='vllm', model='plum-7b', dataset_name='random', num_prompts=100, tokenizer=None)
      Traffic request rate: 4.0
      Maximum request concurrency: 16
      100%|██████████| 100/100 [00:25<00:00,  4.00it/s]
      ============ Serving Benchmark Result ============
      Successful requests:                     100
      Maximum request concurrency:             16
      Request rate configured (RPS):           4.00
      Benchmark duration (s):                  25.61
      Total input tokens:                      51200
      Total generated tokens:                  12800
      Request throughput (req/s):              3.90
      Output token throughput (tok/s):         499.80
      Peak output token throughput (tok/s):    640.00
      ---------------Time to First Token----------------
      Mean TTFT (ms):                          90.00
      Median TTFT (ms):                        80.00
      P99 TTFT (ms):                           250.00
      ==================================================
  rows:
    - table: benchmarks
      where: {name: plum-7b/request_rate=4/max_concurrency=16, metric: throughput}
      count: 1
      equal: {value: 499.8, main: true, dimensions: "request_rate=4, max_concurrency=16, input_len=512, output_len=128"}
    - {table: benchmarks, where: {metric: ttft}, count: 1, equal: {value: 0.08}}
    - {table: benchmarks, where: {metric: p99_ttft}, count: 1, equal: {value: 0.25}}

- name: a printed serving run counts once beside its JSON, and another run stays
  files:
    run.log: *served
    other.txt: |
      ============ Serving Benchmark Result ============
      Backend:                                 sglang
      Traffic request rate:                    inf
      Max request concurrency:                 not set
      Successful requests:                     100
      Total input tokens:                      51200
      Request throughput (req/s):              3.91
      Output token throughput (tok/s):         500.10
      Median E2E Latency (ms):                 1500.00
      ==================================================
    saved.json: |
      {"model_id": "models/plum", "completed": 100, "request_throughput": 3.9047, "output_throughput": 499.8047}
  rows:
    - {table: benchmarks, where: {metric: throughput}, count: 2, total: {value: 999.9047}}
    - {table: benchmarks, where: {name: sglang, metric: latency}, count: 1, equal: {value: 1.5}}

- name: pasted serving blocks are told apart by their headings, and failures show
  files:
    results.md: |
      ## Before
      ```
      ============ Serving Benchmark Result ============
      Successful requests:                     90
      Failed requests:                         10
      Total input tokens:                      900
      Request throughput (req/s):              1.00
      Output token throughput (tok/s):         20.50
      ```
      ## After
      ```
      ============ Serving Benchmark Result ============
      Successful requests:                     100
      Failed requests:                         0
      Total input tokens:                      1000
      Request throughput (req/s):              2.00
      Output token throughput (tok/s):         41.50
      ```
    dead.log: |
      Namespace(backend='vllm', model='sloe')
      ValueError: Initial test run failed - Please make sure benchmark arguments are correctly specified.
    cut.log: |
      Namespace(backend='vllm', model='haw')
      ============ Serving Benchmark Result ============
      Successful requests:                     100
      Total input tokens:                      1000
  rows:
    - {table: benchmarks, where: {name: serving/title=After, metric: throughput}, count: 1, equal: {value: 41.5}}
    - {table: benchmarks, where: {name: serving/title=Before, metric: throughput}, count: 1, equal: {failure: /10 of 100/}}
    - {table: benchmarks, where: {name: sloe, metric: throughput}, count: 1, equal: {failure: /first request/}}
    - {table: benchmarks, where: {name: haw, metric: throughput}, count: 1, equal: {failure: /cut short/}}

# ---- iperf ----
- name: iperf3's text gives what was received, of all streams
  files:
    i.txt: |
      Connecting to host quince.example, port 5201
      [  5] local 10.0.0.1 port 40001 connected to 10.0.0.2 port 5201
      [  7] local 10.0.0.1 port 40002 connected to 10.0.0.2 port 5201
      [ ID] Interval           Transfer     Bitrate         Retr  Cwnd
      [SUM]   0.00-1.00   sec   120 MBytes  1.01 Gbits/sec    0
      [ ID] Interval           Transfer     Bitrate         Retr
      [  5]   0.00-10.00  sec   500 MBytes   420 Mbits/sec    3             sender
      [  5]   0.00-10.04  sec   480 MBytes   400 Mbits/sec                  receiver
      [  7]   0.00-10.00  sec   500 MBytes   420 Mbits/sec    4             sender
      [  7]   0.00-10.04  sec   480 MBytes   400 Mbits/sec                  receiver
      [SUM]   0.00-10.00  sec  1000 MBytes   840 Mbits/sec    7             sender
      [SUM]   0.00-10.04  sec   960 MBytes   800 Mbits/sec                  receiver

      iperf Done.
      Connecting to host quince.example, port 5201
      Reverse mode, remote host quince.example is sending
      [  5] local 10.0.0.1 port 40003 connected to 10.0.0.2 port 5201
      [  5]   0.00-10.00  sec  20.0 MBytes  2.00 MBytes/sec  0.000 ms  0/1000 (0%)  sender
      [  5]   0.00-10.00  sec  20.0 MBytes  2.00 MBytes/sec  0.250 ms  5/1000 (0.5%)  receiver

      Server output:
      Accepted connection from 10.0.0.1, port 40000
      [  5]   0.00-10.00  sec  20.0 MBytes  9.00 MBytes/sec  0.000 ms  0/1000 (0%)  sender

      iperf Done.
      Connecting to host quince.example, port 5201
      [  5] local 10.0.0.1 port 40004 connected to 10.0.0.2 port 5201
      [  5]   0.00-1.00   sec   120 MBytes  1.01 Gbits/sec    0    1.12 MBytes
    dead.txt: "iperf3: error - unable to connect to server: Connection refused\n"
  lacks: {report/results.json: quince}
  rows:
    - {table: benchmarks, where: {name: TCP/streams=2/reverse=0, metric: throughput}, count: 1, equal: {value: 100000000, unit: B/s}}
    - {table: benchmarks, where: {name: TCP/streams=2/reverse=0, metric: retransmits}, count: 1, equal: {value: 7}}
    - {table: benchmarks, where: {name: UDP/streams=1/reverse=1, metric: throughput}, count: 1, equal: {value: 2097152}}
    - {table: benchmarks, where: {name: UDP/streams=1/reverse=1, metric: lost}, count: 1, equal: {value: 0.5}}
    - {table: benchmarks, where: {name: TCP/streams=1/reverse=0}, count: 1, equal: {value: null, failure: /did not finish/}}
    - {table: benchmarks, where: {name: iperf3}, count: 1, equal: {failure: /Connection refused/}}

- name: iperf 2's total is its last row, and for UDP the server's report
  files:
    i.txt: |
      Client connecting to quince.example, TCP port 5001
      [  3] local 10.0.0.1 port 40001 connected with 10.0.0.2 port 5001
      [ ID] Interval       Transfer     Bandwidth
      [  3]  0.0- 5.0 sec   500 MBytes   840 Mbits/sec
      [  3]  5.0-10.0 sec   452 MBytes   760 Mbits/sec
      [  3]  0.0-10.0 sec   952 MBytes   800 Mbits/sec
      Client connecting to quince.example, UDP port 5001
      [  3] local 10.0.0.1 port 40002 connected with 10.0.0.2 port 5001
      [  4] local 10.0.0.1 port 40003 connected with 10.0.0.2 port 5001
      [  3]  0.0-10.0 sec  10.0 MBytes  8.40 Mbits/sec
      [  4]  0.0-10.0 sec  10.0 MBytes  8.40 Mbits/sec
      [SUM]  0.0-10.0 sec  20.0 MBytes  16.8 Mbits/sec
      [  3] Server Report:
      [  3]  0.0-10.0 sec  9.54 MBytes  8.00 Mbits/sec   0.020 ms    2/ 1000 (0.2%)
      [  4] Server Report:
      [  4]  0.0-10.0 sec  9.54 MBytes  8.00 Mbits/sec   0.020 ms    4/ 1000 (0.4%)
  rows:
    - {table: benchmarks, where: {name: TCP/streams=1/reverse=0}, count: 1, equal: {value: 100000000, n: 1}}
    - {table: benchmarks, where: {name: UDP/streams=2/reverse=0, metric: throughput}, count: 1, equal: {value: 2000000}}
    - {table: benchmarks, where: {metric: lost}, count: 1, equal: {value: 0.3}}

# ---- k6 ----
- name: k6's request duration leads alone, and a script's own trends are read
  files:
    plum.txt: |
      http_req_duration....: avg=3ms min=1ms med=2ms max=9ms p(90)=4ms p(95)=5ms
      iteration_duration...: avg=1s  min=1s  med=1s  max=1s  p(90)=1s  p(95)=1s
      login................: avg=9ms min=1ms med=7ms max=20ms p(90)=11ms p(95)=12ms
      basket_size..........: avg=3.5 min=1   med=3   max=8   p(90)=5   p(95)=6
    sloe.txt: |
      grpc_req_duration....: avg=9ms min=1ms med=8ms max=19ms p(90)=14ms p(95)=15ms
      iteration_duration...: avg=1s  min=1s  med=1s  max=1s  p(90)=1s  p(95)=1s
  rows:
    - {table: findings, where: {kind: comparison}, count: 1, equal: {text: "/4.00× lower for plum/"}}
    - {table: benchmarks, where: {name: login, metric: time}, count: 1, equal: {value: 0.007}}
    - {table: benchmarks, where: {name: basket_size}, count: 1, equal: {value: 3, unit: null, better: null}}

- name: where a median of k6 is 0, the means are compared
  files:
    plum.txt: "http_req_duration....: avg=100µs min=0s med=0s max=5ms p(95)=510µs\niteration_duration...: avg=1s med=1s\n"
    sloe.txt: "http_req_duration....: avg=600µs min=0s med=505µs max=5ms p(95)=1ms\niteration_duration...: avg=1s med=1s\n"
  rows:
    - {table: findings, where: {kind: comparison}, count: 1, equal: {text: "/^Mean time is 6.00× lower for plum/"}}
    - {table: benchmark_variants, where: {metric: time}, count: 2, total: {value: 0.000505}}

# ---- BenchmarkDotNet ----
- name: a log of BenchmarkDotNet without a summary has no results, and an old log yields to the reports
  files:
    Cut-20260101-100000.log: |
      // Validating benchmarks:
      // ***** BenchmarkRunner: Start   *****
      // Benchmark: Text.Parse: DefaultJob
      WorkloadActual   1: 8 op, 216000.00 ns, 27.0000 us/op
      WorkloadActual   2: 8 op, 217000.00 ns, 27.1250 us/op
    Text-20260102-100000.log: |
      // ***** BenchmarkRunner: Start   *****
      | Method |     Mean |
      |------- |---------:|
      |  Parse | 31.00 us |
    results/Text-report-github.md: &report |
      BenchmarkDotNet v0.14.0

      | Method |     Mean |
      |------- |---------:|
      |  Parse | 25.00 us |
  has: {stderr: "Cut-20260101-100000.log: warning: skipped: .*ends before its summary"}
  rows:
    - {table: benchmarks, count: 1, equal: {value: 0.000025}}

- name: a console of two classes counts once beside the report of one
  files:
    console.txt: |
      // ***** BenchmarkRunner: Start   *****
      | Method |     Mean |
      |------- |---------:|
      |  Parse | 90.00 us |

      | Method |     Mean |
      |------- |---------:|
      |  Parse | 25.00 us |
    Text-report-github.md: *report
  rows:
    - {table: benchmarks, count: 2, total: {value: 0.000115}}

# ---- Names ----
- name: the word before = is the key where Go's names run into it
  files:
    go.txt: |
      BenchmarkCache/zipf_lru_reads=90%-8    1000   10.0 ns/op
      BenchmarkCache/zipf_lfu_reads=90%-8    1000   20.0 ns/op
      BenchmarkHash/block_size=64-8          1000   30.0 ns/op
      BenchmarkSign/key_size=256-8           1000   40.0 ns/op
  rows:
    - {table: benchmarks, where: {name: /zipf_l.u_reads=90%-8$/}, count: 2, equal: {dimensions: "reads=90, procs=8"}}
    - {table: benchmarks, where: {name: /Hash/}, count: 1, equal: {dimensions: "block_size=64, procs=8"}}

# ---- Tables ----
- name: JMH's table in Markdown, under headings that recur
  files:
    results.md: |
      # Maps
      ## Small
      | Benchmark | Mode | Cnt | Score | Error | Units |
      |---|---|---|---|---|---|
      | Read.plum | thrpt | 20 | 1000.500 | ±10.250 | ops/s |
      # Lists
      ## Small
      | Benchmark | Mode | Cnt | Score | Error | Units |
      |---|---|---|---|---|---|
      | Read.plum | thrpt | 10 | 300.125 | ± 3.000 | ops/s |
  rows:
    - {table: benchmarks, where: {name: "Read.plum/section=Maps: Small/Mode=thrpt"}, count: 1, equal: {value: 1000.5, n: 20, low: 990.25}}
    - {table: benchmarks, where: {name: "/Lists: Small/"}, count: 1, equal: {value: 300.125, high: 303.125}}

- name: small tables whose first cells are their titles
  files:
    r.csv: "Simple; insert_ms; query_ms;\nplum; 1021; 438;\nsloe; 645; 242;\n;;;\nLarge; insert_ms; query_ms;\nplum; 7230; 61;\nsloe; 5239; 51;\n"
  rows:
    - {table: benchmarks, where: {name: /Large.*sloe/, metric: insert}, count: 1, equal: {value: 5.239}}

- name: lines of a key with a unit and a number
  files:
    r.csv: "bulk-add_throughput_ops_per_sec;216\nbulk-add_p99_latency_ms;8,68\nquery_throughput_ops_per_sec;38\nquery_p99_latency_ms;122.523\n"
  rows:
    - {table: benchmarks, where: {name: bulk-add, unit: s}, count: 1, equal: {value: 0.00868}}
    - {table: benchmarks, where: {name: query, unit: s}, count: 1, equal: {value: 0.122523}}
    - {table: benchmarks, where: {name: query, metric: throughput}, count: 1, equal: {value: 38}}

- name: a plural's (s) is no unit, but CPU(s) with fractions is
  files:
    run.json: '{"host": {"CPU(s)": "128", "Socket(s)": "2"}, "wall_time_s": 12.37}'
    times.csv: "name,CPU(s)\nsort,1.25\n"
  rows:
    - {table: benchmarks, where: {unit: s}, count: 2, total: {value: 13.62}}

- name: manual pages and PCM's counters are no results
  files:
    ok.csv: "name,time_ms\nsort,1.25\n"
    pgbench.1: |
      '\" t
      .TH "PGBENCH" "1"
      transaction type: <builtin: select only>
      tps = 812.5 (without initial connection time)
    time.txt: |
      TIME(1)          General Commands Manual          TIME(1)
      Command being timed: "sleep 1"
      User time (seconds): 0.01
    time.info-1: |
      This is time.info, produced by makeinfo version 7.0 from time.texi.
      Command being timed: "sleep 1"
      User time (seconds): 0.01
    power.csv: |
      A note on the counters
      ,,SKT0,SKT0
      Date,Time,Mem Read (MB/s),Mem Write (MB/s)
      2026-04-01,21:25:18.107,812.37,91.13
      2026-04-01,21:25:19.107,790.11,93.71
  rows:
    - {table: inputs, where: {reason: a manual}, count: 3}
    - {table: inputs, where: {reason: /PCM/}, count: 1}
    - {table: benchmarks, count: 1}
