# Only these members are kept; SGLang's server_info may hold a key.
title: vLLM or SGLang
command: vllm bench serve --save-result, or python -m sglang.bench_serving --output-file FILE
contains: ['"request_throughput"', '"output_throughput"', '"completed"']
rows: ""
name: model_id|server_info.served_model_name|server_info.model_path|backend
dimensions: [request_rate, max_concurrency, random_input_len, random_output_len]
measures:
  throughput: {value: output_throughput, unit: tok/s}
  requests: {value: request_throughput, unit: req/s}
  ttft: {median: median_ttft_ms, mean: mean_ttft_ms, sd: std_ttft_ms, unit: ms}
  tpot: {median: median_tpot_ms, mean: mean_tpot_ms, sd: std_tpot_ms, unit: ms}
  itl: {median: median_itl_ms, mean: mean_itl_ms, sd: std_itl_ms, unit: ms}
  latency: {median: median_e2el_ms|median_e2e_latency_ms, unit: ms}
  p99_ttft: {value: p99_ttft_ms, unit: ms}
  p99_tpot: {value: p99_tpot_ms, unit: ms}
  completed: {value: completed, better: higher}
  failed: {value: failed, better: lower}
