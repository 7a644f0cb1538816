# Load tests whose JSON has a reader of its own. All values are made up.
- name: iperf3 is read
  files:
    i.json: |
      {"start": {"connected": [{"remote_host": "quince.example"}], "version": "iperf 3.12",
                 "test_start": {"protocol": "TCP", "num_streams": 4, "reverse": 0}},
       "intervals": [],
       "end": {"sum_sent": {"bits_per_second": 9.6e9, "retransmits": 6},
               "sum_received": {"bits_per_second": 8.0e9}}}
  rows:
    - {table: benchmarks, where: {name: "TCP/streams=4/reverse=0", metric: throughput}, count: 1, equal: {value: 1.0e+9, unit: B/s}}
    - {table: benchmarks, where: {name: "TCP/streams=4/reverse=0", metric: retransmits}, count: 1, equal: {value: 6}}
  lacks: {report/index.html: quince}

- name: k6 is read
  files:
    export.json: |
      {"metrics": {"http_req_duration": {"avg": 14, "min": 2, "med": 12, "max": 90, "p(95)": 30},
                   "http_req_blocked": {"avg": 1, "min": 0, "med": 0.1, "max": 9, "p(95)": 2},
                   "http_reqs": {"count": 600, "rate": 20},
                   "http_req_failed": {"passes": 6, "fails": 594, "value": 0.01}}}
    summary.json: |
      {"metrics": {"iteration_duration": {"type": "trend", "contains": "time",
                   "values": {"avg": 1100, "min": 1000, "med": 1050, "max": 1900, "p(95)": 1500}}}}
  rows:
    - {table: benchmarks, where: {name: "http_req_duration", metric: time}, count: 1, equal: {value: 0.012}}
    - {table: benchmarks, where: {name: "http_req_duration", metric: p95}, count: 1, equal: {value: 0.03}}
    - {table: benchmarks, where: {name: "http_reqs", metric: throughput}, count: 1, equal: {value: 20}}
    - {table: benchmarks, where: {name: "http_req_failed", metric: share}, count: 1, equal: {value: 0.01, better: lower}}
    - {table: benchmarks, where: {name: "iteration_duration", metric: time}, count: 1, equal: {value: 1.05}}
    - {table: benchmarks, where: {metric: mean_time}, count: 2, total: {value: 1.114}}
    - {table: benchmarks, count: 8}

- name: serving is read
  files:
    vllm.json: |
      {"model_id": "/home/quince/models/tiny-7b", "request_rate": "inf", "max_concurrency": 8, "completed": 100,
       "request_throughput": 4.5, "output_throughput": 900.5, "median_ttft_ms": 40, "mean_ttft_ms": 55, "p99_ttft_ms": 210}
    sglang.jsonl: |
      {"backend": "sglang", "request_rate": Infinity, "completed": 50, "request_throughput": 9, "output_throughput": 1800, "server_info": {"served_model_name": "small-1b", "api_key": "hunter2"}}
  rows:
    - {table: benchmarks, where: {name: /tiny-7b/, metric: throughput}, equal: {value: 900.5, unit: tok/s}}
    - {table: benchmarks, where: {name: /tiny-7b/, metric: ttft}, equal: {value: 0.04}}
    - {table: benchmarks, where: {name: /small-1b/, metric: requests}, equal: {value: 9}}
  lacks: {report/index.html: quince|hunter2, report/data/benchmarks.csv: quince|hunter2}

- name: iperf3 fails on heavy loss, and keeps rates apart
  files:
    i.json: |
      {"start": {"connected": [], "version": "iperf 3.12", "test_start": {"protocol": "UDP", "num_streams": 1, "reverse": 0, "target_bitrate": 800}},
       "end": {"sum": {"bits_per_second": 800, "packets": 1000, "lost_packets": 2, "lost_percent": 0.2}}}
      {"start": {"connected": [], "version": "iperf 3.12", "test_start": {"protocol": "UDP", "num_streams": 1, "reverse": 0, "target_bitrate": 8000}},
       "end": {"sum": {"bits_per_second": 8000, "packets": 1000, "lost_packets": 300, "lost_percent": 30}}}
  rows:
    - {table: benchmarks, where: {name: "UDP/streams=1/reverse=0/target_bitrate=800", metric: throughput}, count: 1, equal: {value: 100}}
    - {table: benchmarks, where: {name: "UDP/streams=1/reverse=0/target_bitrate=8000", metric: throughput}, count: 1, equal: {value: null, failure: "/300 of 1,000/"}}
    - {table: diagnostics, where: {code: some-errors}, count: 1}

- name: iperf3's server gives both directions, and no zero for what it was not told
  files:
    i.json: |
      {"start": {"connected": [], "version": "iperf 3.12", "test_start": {"protocol": "UDP", "num_streams": 1, "reverse": 0}, "accepted_connection": {"host": "quince"}},
       "end": {"sum_sent": {"bits_per_second": 0}, "sum_received": {"bits_per_second": 800}, "sum_sent_bidir_reverse": {"bits_per_second": 80}, "sum_received_bidir_reverse": {"bits_per_second": 0}}}
      {"start": {"connected": []}, "end": {}, "error": "interrupt - the server has terminated"}
  rows:
    - {table: benchmarks, where: {name: "UDP/streams=1/reverse=0", metric: throughput}, count: 1, equal: {value: 100}}
    - {table: benchmarks, where: {name: "UDP/streams=1/reverse=0", metric: reverse_throughput}, count: 1, equal: {value: 10}}
    - {table: benchmarks, count: 2}

- name: iperf3 was interrupted
  files:
    i.json: |
      {"start": {"connected": [], "version": "iperf 3.12", "test_start": {"protocol": "UDP", "num_streams": 1, "reverse": 0}},
       "end": {"sum_received": {"bits_per_second": 0}}, "error": "interrupt - the client has terminated"}
  rows:
    - {table: benchmarks, where: {name: "UDP/streams=1/reverse=0", metric: throughput}, count: 1, equal: {value: null, failure: "/interrupt/"}}

- name: k6 without a median, and with a trend that has no samples
  files:
    k.json: |
      {"metrics": {"http_req_duration": {"p(90)": 8, "p(99.9)": 40},
                   "http_req_duration{kind:none}": {"avg": 0, "max": 0, "p(95)": 0}}}
  rows:
    - {table: benchmarks, where: {name: "http_req_duration", metric: p90}, count: 1, equal: {value: 0.008}}
    - {table: benchmarks, where: {name: "http_req_duration", metric: p99.9}, count: 1, equal: {value: 0.04}}
    - {table: benchmarks, count: 2}

- name: k6 fails when most requests or checks do
  files:
    a.json: |
      {"metrics": {"http_req_duration": {"med": 1}, "http_req_failed": {"passes": 6, "fails": 1, "value": 0.857}}}
    b.json: |
      {"metrics": {"iteration_duration": {"med": 1}, "checks": {"passes": 0, "fails": 5, "value": 0}}}
  rows:
    - {table: benchmarks, where: {name: "http_req_duration", metric: time}, count: 1, equal: {value: null, failure: "/6 of 7/"}}
    - {table: benchmarks, where: {name: "iteration_duration", metric: time}, count: 1, equal: {value: null, failure: "/5 of 5/"}}

- name: a k6 run with many errors wins nothing, but a slow answer is no error
  files:
    errors.json: |
      {"metrics": {"http_req_duration": {"med": 1}, "http_req_failed": {"passes": 40, "fails": 60}}}
    wrong.json: |
      {"metrics": {"http_req_duration": {"med": 2}, "checks": {"passes": 1940, "fails": 60}},
       "root_group": {"groups": [{"checks": [{"name": "has a body", "passes": 40, "fails": 60}]}]}}
    slow.json: |
      {"metrics": {"http_req_duration": {"med": 3}, "checks": {"passes": 10, "fails": 90}},
       "root_group": {"checks": {"under 2ms": {"name": "under 2ms", "passes": 10, "fails": 90}}}}
    late.txt: |
      ✗ response time is low
        ↳  50% — ✓ 25 / ✗ 25
      checks...............: 50.00% 25 out of 50
      http_req_duration....: avg=4ms med=4ms
    threw.txt: |
      time="2026-01-01T10:00:00Z" level=error msg="Error: no token" scenario=default source=stacktrace
      http_req_duration....: avg=5ms med=5ms
      iterations...........: 20 4/s
    stopped.txt: |
      http_req_duration....: avg=6ms med=6ms
      time="2026-01-01T10:00:00Z" level=error msg="test aborted: no stock"
  rows:
    - {table: findings, where: {text: /^40 of 100 attempts failed in errors.json/}, count: 1}
    - {table: diagnostics, where: {message: /^60 of 100 attempts failed a check/}, count: 1}
    - {table: findings, where: {metric: time}, count: 1, equal: {best: slow, cases: 2}}
    - {table: benchmark_speedups, where: {candidate: /errors|wrong/}, count: 0}
    - {table: benchmarks, where: {source: in/slow.json, metric: time}, count: 1, equal: {value: 0.003}}
    - {table: benchmarks, where: {source: in/late.txt, metric: time}, count: 1, equal: {value: 0.004}}
    - {table: benchmarks, where: {source: in/threw.txt, metric: time}, count: 1, equal: {failure: 1 of 20 attempts failed with an exception}}
    - {table: benchmarks, where: {source: in/stopped.txt, metric: time}, count: 1, equal: {failure: the test was aborted}}

- name: crossing a threshold of k6 fails the gate
  files:
    old/k.json: |
      {"metrics": {"http_req_duration": {"med": 9, "thresholds": {"max<50": false}}}}
    new/k.json: |
      {"metrics": {"http_req_duration": {"contains": "time", "values": {"med": 9}, "thresholds": {"max<50": {"ok": false}}}}}
  run: report in/new --baseline in/old --gate
  exit: 1
  rows:
    - {table: changes, where: {verdict: regressed}, count: 1, equal: {metric: crossed_thresholds}}
    - {table: diagnostics, where: {code: threshold-crossed}, count: 1}

- name: serving runs are repeats only with the same lengths and metadata
  files:
    v.json: |
      {"model_id": "a", "num_prompts": 10, "completed": 10, "output_throughput": 100, "median_ttft_ms": 20, "total_input_tokens": 1000, "run": "1"}
      {"model_id": "a", "num_prompts": 10, "completed": 10, "output_throughput": 110, "median_ttft_ms": 20, "total_input_tokens": 1020, "run": "2"}
      {"model_id": "a", "num_prompts": 10, "completed": 10, "output_throughput": 9, "median_ttft_ms": 20, "total_input_tokens": 80000}
      {"model_id": "b", "num_prompts": 10, "completed": 10, "output_throughput": 50, "median_ttft_ms": 20, "cache": "on", "total_output_tokens": 900}
      {"model_id": "b", "num_prompts": 10, "completed": 10, "output_throughput": 20, "median_ttft_ms": 20, "cache": "off", "total_output_tokens": 500}
      {"model_id": "c", "num_prompts": 10, "completed": 10, "output_throughput": 1, "median_ttft_ms": 20, "api_key": "hunter2"}
      {"model_id": "c", "num_prompts": 10, "completed": 10, "output_throughput": 2, "median_ttft_ms": 20, "api_key": "hunter3"}
  lacks: {report/results.json: hunter}
  rows:
    - {table: benchmarks, where: {name: "a/input_len=100", metric: throughput}, count: 1, equal: {value: 105}}
    - {table: benchmarks, where: {name: "a/input_len=8000", metric: throughput}, count: 1, equal: {value: 9}}
    - {table: benchmarks, where: {name: "b/cache=on", metric: throughput}, count: 1, equal: {value: 50}}
    - {table: benchmarks, where: {name: /^c/, metric: throughput}, count: 2}

- name: serving runs that lose requests are failed, and no time is 0
  files:
    v.json: |
      {"model_id": "none", "num_prompts": 10, "completed": 0, "output_throughput": 0, "median_ttft_ms": 0}
      {"model_id": "half", "num_prompts": 10, "completed": 5, "output_throughput": 5, "median_ttft_ms": 20}
      {"model_id": "short", "num_prompts": 10, "completed": 10, "output_throughput": 7, "median_ttft_ms": 20, "median_tpot_ms": 0, "request_goodput": 3}
  rows:
    - {table: benchmarks, where: {name: "none", metric: throughput}, count: 1, equal: {value: null, failure: "/10 of 10/"}}
    - {table: benchmarks, where: {name: "half", metric: ttft}, count: 1, equal: {value: null, failure: "/5 of 10/"}}
    - {table: benchmarks, where: {name: "short", metric: goodput}, count: 1, equal: {value: 3}}
    - {table: benchmarks, where: {metric: tpot}, count: 0}

- name: JMeter's requests are the samples of their label, and too many errors fail it
  files:
    run.jtl: |
      timeStamp,elapsed,label,responseCode,responseMessage,threadName,success,grpThreads,Latency,Connect
      1748277309141,19,list,200,OK,Group 1-1,true,1,18,1
      1748277309160,43,list,200,OK,Group 1-2,true,2,42,10
      1748277309203,23,list,200,OK,Group 1-2,true,2,22,0
      1748277309226,2,order,500,Error,Group 1-1,false,2,2,0
      1748277309228,70,order,201,Created,Group 1-1,true,2,69,0
  rows:
    - {table: benchmarks, where: {name: list}, count: 1, equal: {metric: latency, value: 0.023, n: 3}}
    - {table: benchmarks, where: {name: order}, count: 1, equal: {value: null, failure: /1 of 2/}}
