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
    - {table: benchmarks, count: 6}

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

