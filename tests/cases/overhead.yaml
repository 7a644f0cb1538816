- name: the last configuration in natural order counts
  files: &run
    r/config/config_9.json: "{cut"
    r/config/config_10.json: |
      {"llama-cli": {"model": "tiny", "n_threads": 4},
       "trace": {"structrual_info": true, "open_perf": false, "ring_buffer": false, "activated_ops": [26]}}
    r/metrics.json: |
      {"prefill_speed": 40, "decode_speed": 8, "n_input_tokens": 20, "n_output_tokens": 16}
    r/bpftool_prog.json: |
      [{"name": "llama_decode_end", "run_time_ns": 200000000, "run_cnt": 50}]
  rows:
    - table: overhead_runs
      count: 1
      equal: {threads: 4, structure: true, counters: false, all_ops: false, perf_buffer: true,
              tracing: "Structure, some ops, perf buffer", probe_load_pct: 2}
    - {table: inputs, where: {path: /config_9/}, equal: {status: skipped, reason: /config_10/}}

- name: a run without a baseline keeps its speeds, and the warning says what to do
  files: *run
  run: overhead in/r
  has:
    stdout: ["loss of decode speed is unknown", "tiny +4 +8.00 +40.0 +2.00"]
    stderr: ["tiny has no baseline at 4 threads", "overhead.baselines"]

- name: a baseline may give one speed only, and bad rows are left out aloud
  files:
    <<: *run
    b.csv: |
      Model;Threads;Prefill speed;Decode speed
      tiny;4;;12,5
      tiny;4;50;0
      tiny;2,5;50;10
  rows:
    - {table: overhead_runs, equal: {decode_loss_pct: 36, prefill_loss_pct: null}}
    - {table: diagnostics, where: {path: in/b.csv, severity: warning}, count: 2}
  has: {stderr: "tiny has no prefill baseline"}

- name: baselines alone are listed
  files:
    b.csv: |
      model,threads,prefill_speed,decode_speed
      tiny,4,50,9
      tiny,4,50,11
  run: overhead in
  has: {stdout: ["no traced run", "tiny +4 +CSV +2 +10.0 +1.41"]}

- name: a wrong baseline setting is refused
  files: *run
  run: "overhead in --baselines '[{model: tiny, threads: 4, decode_sped: 9}]'"
  exit: 2
  has: {stderr: decode_sped}

- name: other programs' config and metrics files are left alone
  files:
    <<: *run
    training/config/model.json: '{"layers": 12}'
    training/metrics.json: '{"accuracy": 0.9, "decode_speed": 3}'
  rows:
    - {table: inputs, where: {path: /training/}, count: 2, equal: {status: skipped, reader: null}}

# A run takes 20 / 40 + 16 / 8 = 2.5 s on 4 threads, so 0.2 s in probes is a load of 2%.
- name: probes that stay loaded count for each run alone
  files:
    late/config/c.json: &traced |
      {"llama-cli": {"model": "tiny", "n_threads": 4},
       "trace": {"structrual_info": true, "open_perf": false, "ring_buffer": false, "activated_ops": []}}
    late/metrics.json: &speeds '{"prefill_speed": 40, "decode_speed": 8, "n_input_tokens": 20, "n_output_tokens": 16}'
    late/bpftool_prog.json: '[{"id": 7, "loaded_at": 1000, "name": "llama_decode_end", "run_time_ns": 500000000, "run_cnt": 110}]'
    soon/config/c.json: *traced
    soon/metrics.json: *speeds
    soon/bpftool_prog.json: '[{"id": 7, "loaded_at": 1000, "name": "llama_decode_end", "run_time_ns": 200000000, "run_cnt": 50}]'
    rebooted/config/c.json: *traced
    rebooted/metrics.json: *speeds
    rebooted/bpftool_prog.json: '[{"id": 7, "loaded_at": 9000, "name": "llama_decode_end", "run_time_ns": 400000000, "run_cnt": 70}]'
  rows:
    - {table: overhead_runs, where: {run: /soon/}, equal: {probe_load_pct: 2, probe_calls: 50}}
    - {table: overhead_runs, where: {run: /late/}, equal: {probe_load_pct: 3, probe_calls: 60}}
    - {table: overhead_runs, where: {run: /rebooted/}, equal: {probe_load_pct: 4, probe_calls: 70}}
