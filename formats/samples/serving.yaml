# Made-up values.
- name: its sample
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
