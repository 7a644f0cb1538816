# Tenstorrent profiles. Durations are in ns; the expected values are worked by hand.
- name: an op takes its slowest device, a collective its fastest, and a fused one its slowest
  files:
    p.csv: &two_devices |
      OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      Embed,tt_dnn_device,1,2000,1500
      Embed,tt_dnn_device,0,1000,900
      (ttnn::ops::Matmul),tt_dnn_device,0,10000,9000
      AllReduceAsync,tt_dnn_device,0,7000,6000
      (ttnn::ops::Matmul),tt_dnn_device,1.0,14000,13000
      AllReduceAsync,tt_dnn_device,1,3000,2000
      AllGatherMatmul,tt_dnn_device,1,5000,4000
      AllGatherMatmul,tt_dnn_device,0,6000,5000
  rows:
    - table: op_summary
      equal: {devices: 2, ops: 4, total_us: 25, total_fw_us: 25, total_kernel_us: 21.5,
              tokens_per_s: 40000, sequences_per_s: null, skew_us: 3, top_op: Matmul, top_pct: 56}
    - {table: op_times, where: {op: AllReduceAsync}, equal: {index: 2, line: 5, time_us: 3, max_us: 7}}
    - {table: op_devices, where: {device: 1}, equal: {slowest_pct: 66.666667, lag_us: 2.5}}
    - {table: op_advice, where: {rank: 1}, equal: {subject: Matmul, time_us: 14}}
    - {table: op_advice, where: {subject: Skew between devices}, equal: {evidence: /Matmul .* device 1/}}
    - {table: metrics, where: {series: ops/all ops/total_us}, equal: {value: 25, better: lower}}
    - {table: metrics, where: {series: ops/Matmul/time}, equal: {value: 14}}
    - {table: classic/ops_p, count: 4, total: {Time (us): 25}}
    - {table: diagnostics, count: 0}

- name: kernel time and the mean of collectives
  files: {p.csv: *two_devices}
  run: report in --set ops.duration=kernel --set ops.collectives=mean
  rows:
    - {table: op_summary, equal: {duration: kernel, total_us: 23.5, total_fw_us: 27}}

- name: skipped ops stay, marked, and join the full model once
  files: {p.csv: *two_devices}
  run: report in --set ops.skip_first=1 --set ops.skip_last=1 --set ops.estimate_full_model=10
  rows:
    - {table: op_summary, equal: {ops: 2, total_us: 17, full_model_us: 178, full_model_tokens_per_s: 5617.978}}
    - {table: op_times, where: {included: false}, count: 2, total: {time_us: 8}}
    - {table: op_groups, count: 2, total: {share_pct: 100}}

- name: the script's lines and file
  files: {p.csv: *two_devices}
  run: ops in/p.csv --skip-last 1 --estimate-full-model 2 --write-ops-to-csv report/data/old.csv
  has:
    stdout:
      - '^Matmul {19}14 ±     4$'
      - '^The following ops from the end .*\nAllGatherMatmul '
      - '^Tokens/s/user: 52631\.58 \(19\.0 us latency\)$'
      - '^Estimated full model \(2 \* above \+ skipped ops\) tokens/s/user: 22727\.27 \(44\.0 us latency\)$'
  rows:
    - {table: old, count: 3, total: {Time (us): 19}}
    - {table: old, where: {Op: "(ttnn::ops::Matmul)"}, count: 1}

- name: the script's prefill lines, with every device
  files: {p.csv: *two_devices}
  run: ops in --all --prefill --seqlen 128 --estimate-full-model 4
  has:
    stdout:
      - '^Embed +2 <- +1 \| +2$'
      - '^Tokens/s: 5120000\.00 \(25\.0 us latency, 40000\.00 seq/s\)$'
      - 'skipped ops\) tokens/s: 1280000\.00 \(100\.0 us latency, 10000\.00 seq/s\)$'

- name: prefill needs a sequence length
  files: {p.csv: *two_devices}
  run: ops in --prefill
  exit: 2
  has: {stderr: seqlen}

- name: one file cannot hold two profiles
  files: {a.csv: *two_devices, b.csv: *two_devices}
  run: ops in --write-ops-to-csv old.csv
  exit: 2
  absent: old.csv

- name: skipping everything leaves no total
  files: {p.csv: *two_devices}
  run: report in --set ops.skip_first=3 --set ops.skip_last=3
  rows:
    - {table: op_summary, equal: {total_us: null, tokens_per_s: null}}
    - {table: diagnostics, where: {code: op-none-selected}, count: 1}

- name: a baseline shows which names account for the difference
  files:
    new/today.csv: *two_devices
    old/yesterday.csv: |
      OP CODE,OP TYPE,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      Embed,tt_dnn_device,2000,1
      MatmulDeviceOperation,tt_dnn_device,8000,1
      Tilize,tt_dnn_device,1000,1
      AllReduceAsync,tt_dnn_device,3000,1
      AllGatherMatmul,tt_dnn_device,6000,1
  run: report in/new --baseline in/old
  has:
    report/summary.md: '25\.0% against 20\.0.µs in the baseline: ..Matmul.. \+6\.00'
    report/report.pdf: ['Matmul +8\.00 µs +14\.0 µs +\+6\.00 µs', 'Tilize +1\.00 µs +– +−1\.00 µs +gone']

- name: uneven devices are aligned by name, though their rows come one device after another
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      A,tt_dnn_device,0,1000,1
      OnlyOnZero,tt_dnn_device,0,100,1
      B,tt_dnn_device,0,2000,1
      A,tt_dnn_device,0,5000,1
      A,tt_dnn_device,1,1500,1
      B,tt_dnn_device,1,1000,1
      OnlyOnOne,tt_dnn_device,1,200,1
      A,tt_dnn_device,1,4000,1
  rows:
    - {table: op_summary, equal: {ops: 5, total_us: 8.8}}
    - {table: op_times, where: {op: OnlyOnOne}, equal: {index: 3, line: 8}}
    - {table: diagnostics, count: 1, equal: {severity: warning, message: /OnlyOnZero and OnlyOnOne/}}

- name: an op that one device lacks is not taken from the next region
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      one,signpost,,,
      A,tt_dnn_device,0,1000,1
      two,signpost,,,
      A,tt_dnn_device,0,2000,1
      A,tt_dnn_device,1,9000,1
  rows:
    - {table: op_regions, where: {region: one}, equal: {total_us: 1, closed: false}}
    - {table: op_regions, where: {region: two}, equal: {total_us: 9}}

- name: regions nest and repeat
  files:
    p.csv: &regions |
      OP CODE,OP TYPE,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns],HOST DURATION [ns]
      Warm,tt_dnn_device,64000,1,
      Net module started,signpost,,,
      layer_start,signpost,,,
      A,tt_dnn_device,1000,1,
      (torch) cat,python_fallback,,,500
      MLP,signpost,,,
      B,tt_dnn_device,2000,1,
      MLP_END,signpost,,,
      layer_end,signpost,,,
      layer_start,signpost,,,
      A,tt_dnn_device,7000,1,
      Pad,tt_dnn_cpu,-,-,250
      layer_end,signpost,,,
      start,signpost,,,
      C,tt_dnn_device,16000,1,
      stop,signpost,,,
      Net finished,signpost,,,
      tail,signpost,,,
      D,tt_dnn_device,32000,1,
  rows:
    - {table: op_regions, count: 6}
    - {table: op_regions, where: {region: Net module started}, equal: {ops: 4, total_us: 26, depth: 0}}
    - {table: op_regions, where: {region: MLP}, equal: {total_us: 2, depth: 2, closed: true}}
    - {table: op_regions, where: {region: layer_start, occurrence: 2}, equal: {total_us: 7}}
    - {table: op_regions, where: {region: start}, equal: {total_us: 16}}
    - {table: op_regions, where: {region: tail}, equal: {total_us: 32, closed: false}}
    - table: op_region_summary
      where: {region: layer_start}
      equal: {passes: 2, mean_us: 5, sd_us: 2.828427, min_us: 3, max_us: 7}
    - {table: op_summary, equal: {total_us: 122, host_ops: 2, host_us: 0.75}}
    - {table: diagnostics, count: 1, equal: {severity: note, message: /layer_start/}}

- name: a signpost runs to the next of any name
  files: {p.csv: *regions}
  run: report in --set ops.signpost=layer_start
  rows:
    - {table: op_summary, equal: {ops: 1, total_us: 1, host_us: 0.5}}
    - {table: op_times, count: 1}

- name: a later occurrence, up to a named end
  files: {p.csv: *regions}
  run: ops in --signpost layer_start --occurrence 2 --until stop
  has: {stdout: '\(23\.0 us latency\)'}

- name: an unknown signpost lists the known ones
  files: {p.csv: *regions}
  run: report in --set ops.signpost=layer
  exit: 2
  has: {stderr: "'layer_start', 'MLP'"}
  absent: report

- name: too late an occurrence
  files: {p.csv: *regions}
  run: ops in --signpost layer_start --occurrence 3
  exit: 2
  has: {stderr: does not occur 3 times}

- name: a profile without the signpost is left out, with a warning
  files: {a.csv: *regions, b.csv: *two_devices}
  run: report in --set ops.signpost=start
  rows:
    - {table: op_summary, where: {source: in/a.csv}, equal: {total_us: 16}}
    - {table: op_summary, where: {source: in/b.csv}, count: 0}
    - {table: metrics, where: {source: in/b.csv}, count: 0}
    - {table: diagnostics, count: 1, equal: {code: op-no-signpost, severity: warning}}

- name: replays are iterations, without the warm-up and without a replay that lost rows
  files:
    p.csv: &replays |
      OP CODE,OP TYPE,DEVICE FW START CYCLE,DEVICE FW END CYCLE,OP TO OP LATENCY [ns],DEVICE FW DURATION [ns],METAL TRACE ID,METAL TRACE REPLAY SESSION ID
      A,tt_dnn_device,0,50000,0,50000,,
      B,tt_dnn_device,50000,100000,9000000,50000,,
      A,tt_dnn_device,0,1000,800000,1000,0,1
      A,tt_dnn_device,0,2000,800000,2000,0,2
      A,tt_dnn_device,0,9000,800000,9000,0,3
      B,tt_dnn_device,2000,6000,300,4000,0,1
      B,tt_dnn_device,2000,7000,-20,5000,0,2
  rows:
    - table: op_summary
      equal: {ops: 2, total_us: 6, busy_us: 6, replays: 2, unreplayed_ops: 2, gap_us: 0.15}
    - {table: op_groups, where: {op: B}, equal: {count: 1, total_us: 4.5}}
    - {table: op_replays, where: {included: true}, count: 2, total: {total_us: 12}}
    - {table: classic/ops_p, count: 2, total: {Time (us): 6}}
    - {table: diagnostics, where: {severity: warning}, count: 1, equal: {code: op-incomplete-replay}}

- name: replays can be added up instead
  files: {p.csv: *replays}
  run: report in --set ops.replays=sum
  rows:
    - {table: op_summary, equal: {ops: 7, total_us: 121, replays: null}}

- name: two traces are parts of one iteration
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE FW DURATION [ns],METAL TRACE ID,METAL TRACE REPLAY SESSION ID
      Model,tt_dnn_device,10000,0,1
      Sample,tt_dnn_device,1000,1,1
      Model,tt_dnn_device,12000,0,2
      Sample,tt_dnn_device,3000,1,2
  rows:
    - {table: op_summary, equal: {ops: 2, total_us: 13}}

- name: overlapping firmware spans, on cycle counts beyond a double's digits
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE FW START CYCLE,DEVICE FW END CYCLE,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      A,tt_dnn_device,9000000000000000001,9000000000000001351,1000,900
      B,tt_dnn_device,9000000000000000676,9000000000000002026,1000,400
  rows:
    - {table: op_summary, equal: {total_us: 2, busy_us: 1.5, chip: Blackhole}}
    - {table: diagnostics, equal: {code: op-overlap, message: /33.3%.*ops.duration/}}
    - {table: findings, where: {rank: 1}, equal: {text: "/^2 ops keep the device busy for 1.50.µs; their firmware spans overlap, and add up to 2.00/"}}
  lacks: {report/index.html: "ops take"}

- name: an impossible duration is missing, and the devices stay aligned
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      A,tt_dnn_device,0,18446744073709551000,900
      A,tt_dnn_device,1,1000,900
      A,tt_dnn_device,0,3000,900
      A,tt_dnn_device,1,4294969296,900
      B,tt_dnn_device,0,-5,-5
      B,tt_dnn_device,1,-,-
      C,mystery,0,1,1
  rows:
    - {table: op_summary, equal: {ops: 3, total_us: 4}}
    - {table: op_times, where: {op: B}, equal: {time_us: null}}
    - {table: diagnostics, where: {code: op-impossible-time}, count: 3}
    - {table: diagnostics, where: {code: bad-row}, equal: {line: 8}}
    - {table: inputs, equal: {status: partial}}

- name: the only filled column is used
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      A,tt_dnn_device,,2500
  rows:
    - {table: op_summary, equal: {duration: kernel, total_us: 2.5, total_fw_us: null}}
    - {table: diagnostics, count: 1, equal: {code: op-one-duration}}

- name: no durations is not zero time
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      A,tt_dnn_device,,
  rows:
    - {table: op_summary, equal: {ops: 1, total_us: null, tokens_per_s: null}}
    - {table: diagnostics, count: 1, equal: {severity: warning}}

# Line 2: 2 × 32 × 1000 × 1000 flops and 10⁶ bytes in 4 µs, on 12 cores of 148/72 TFLOP/s.
# Line 3: 2 × 6 × 100³ flops in 1 µs, on 10 cores of 74/54; bytes 2e4 × 4 + 3e4 × 0.5 + 6e4 × 2.
- name: matmul utilisation, on padded sizes
  fixtures: ops/matmuls.csv
  rows:
    - table: op_times
      where: {line: 2}
      equal: {tflop_s: 16, flops_pct: 64.864865, dram_gb_s: 250, dram_pct: 86.805556, bound: memory}
    - table: op_times
      where: {line: 3}
      equal: {tflop_s: 12, flops_pct: 87.567568, dram_gb_s: 215, bound: both}
    - {table: op_times, where: {line: 4}, equal: {tflop_s: 0.2, dram_gb_s: null, bound: neither}}
    - {table: op_times, where: {line: 5}, equal: {tflop_s: null, bound: null}}
    - {table: op_matmuls, where: {shape: 32 × 1000 × 1000}, equal: {intensity: 64, cores: 12}}
  has: {report/index.html: 'DRAM, 288.GB/s'}

- name: configured peaks
  fixtures: ops/matmuls.csv
  run: "report in --set ops.chip=blackhole --set ops.dram_gb_s=500 --set 'ops.core_tflop_s={HiFi2: 4}'"
  rows:
    - {table: op_times, where: {line: 2}, equal: {flops_pct: 50, dram_pct: 50, bound: neither}}

- name: what to look at first is ranked by time, and leaves out what is small
  files:
    p.csv: |
      OP CODE,OP TYPE,CORE COUNT,DEVICE FW DURATION [ns],HOST DURATION [ns]
      Conv2d,tt_dnn_device,64,40000,
      MoveDeviceOperation,tt_dnn_device,64,30000,
      Tilize,tt_dnn_device,64,20000,
      ArgMax,tt_dnn_device,1,10000,
      (torch) numel,python_fallback,,,100
  rows:
    - {table: op_advice, count: 3}
    - {table: op_advice, where: {rank: 1}, equal: {subject: Copies and layout changes, time_us: 50}}
    - {table: op_advice, where: {rank: 3}, equal: {subject: Ops on few cores, evidence: /ArgMax/}}

- name: a stale start counter and a zero are left out, but ops that really overlap stay
  files:
    gaps.csv: |
      OP CODE,OP TYPE,DEVICE ID,OP TO OP LATENCY [ns],DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
      Add,tt_dnn_device,0,0,5000,4000
      Stale,tt_dnn_device,0,-200000000,200003000,200002000
      Add,tt_dnn_device,0,100,0,0
      Prefetch,tt_dnn_device,0,100,50000000,50000000
      Beside,tt_dnn_device,0,-49000000,50000000,50000000
    cycles.csv: |
      OP CODE,OP TYPE,DEVICE FW START CYCLE,DEVICE FW END CYCLE,DEVICE FW DURATION [ns]
      Add,tt_dnn_device,900000000,900005000,5000
      Stale,tt_dnn_device,100000000,900009000,800009000
  rows:
    - {table: op_summary, where: {source: /gaps/}, equal: {total_us: 100005}}
    - {table: op_summary, where: {source: /cycles/}, equal: {total_us: 5}}
    - {table: op_groups, where: {op: Add}, equal: {mean_us: 5}}
    - {table: diagnostics, where: {message: /stale/}, count: 2, equal: {line: 3}}

- name: transposes count where the sizes bear them out, and a matmul above its peak warns
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE ARCH,CORE COUNT,MATH FIDELITY,DEVICE KERNEL DURATION [ns],ATTRIBUTES,INPUT_0_W,INPUT_0_Z,INPUT_0_Y,INPUT_0_X,INPUT_1_W,INPUT_1_Z,INPUT_1_Y,INPUT_1_X
      Matmul,tt_dnn_device,blackhole,1,LoFi,9000,{'transpose_a': 'true'},1,1,64,32,1,1,64,96
      Matmul,tt_dnn_device,blackhole,1,LoFi,9000,{'transpose_a': 'True'; 'transpose_b': 'True'},1,1,128,32,1,1,32,128
      Matmul,tt_dnn_device,blackhole,1,LoFi,9000,{'transpose_b': 'true'},1,1,32,160,1,1,160,64
      Matmul,tt_dnn_device,blackhole,1,LoFi,100,{'transpose_a': 'false'},1,1,128,128,1,1,128,128
  rows:
    - {table: op_times, where: {index: 0}, equal: {detail: 32 × 64 × 96}}
    - {table: op_times, where: {index: 1}, equal: {detail: 32 × 128 × 32}}
    - {table: op_times, where: {index: 2}, equal: {detail: 32 × 160 × 64}}
    - {table: op_times, where: {index: 3}, equal: {bound: null}}
    - {table: diagnostics, where: {code: op-peaks}, equal: {severity: warning, message: '/^1 matmul .* 759%/'}}

- name: skew is laid to the op and device that cost the time, not to the one most often last
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns]
      Add,tt_dnn_device,0,1020
      Add,tt_dnn_device,1,1000
      Add,tt_dnn_device,0,1020
      Add,tt_dnn_device,1,1000
      Sort,tt_dnn_device,0,1000
      Sort,tt_dnn_device,1,9000
  rows:
    - {table: op_skew, where: {name: Sort}, equal: {skew_us: 4, device: 1, device_lag_us: 4}}
    - {table: op_advice, where: {subject: Skew between devices}, equal: {evidence: '/Sort accounts .* on device 1\.$/'}}

- name: an image model's report has no tokens, though its tables and macros keep them
  files:
    p.csv: &image_model |
      OP CODE,OP TYPE,DEVICE FW DURATION [ns]
      Conv2d,tt_dnn_device,1000
      SDPAOperation,tt_dnn_device,1000
  run: report in --figures pdf
  rows: [{table: op_summary, equal: {tokens_per_s: 500000, language_model: false}}]
  lacks: {report/index.html: 'tokens?/s/user|tok/s'}
  has: {report/numbers.tex: bfOpsDecode}

- name: a setting says that it is a language model
  files: {p.csv: *image_model}
  run: report in --set ops.language_model=always
  has: {report/index.html: 'tokens/s/user'}

- name: the ops say that it is a language model
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE FW DURATION [ns]
      RotaryEmbeddingLlamaDeviceOperation,tt_dnn_device,1000
  has: {report/index.html: 'tokens/s/user'}

- name: each device has its own clock, and results carry their dimensions
  files:
    p.csv: |
      OP CODE,OP TYPE,DEVICE ID,DEVICE FW START CYCLE,DEVICE FW END CYCLE,DEVICE FW DURATION [ns]
      step,signpost,,,,
      Add,tt_dnn_device,0,1000,3000,2000
      Add,tt_dnn_device,1,901000,902000,1000
      Mul,tt_dnn_device,0,9000,11000,2000
      Mul,tt_dnn_device,1,909000,910000,1000
  run: report in --set ops.signpost=step
  rows:
    - {table: op_summary, equal: {span_us: 10, busy_us: 4, idle_us: 6}}
    - {table: op_devices, where: {device: 1}, equal: {span_us: 9, idle_us: 7}}
    - {table: op_gaps, count: 1, equal: {before: Add, after: Mul, gap_us: 6}}
    - table: metrics
      where: {series: ops/Add from step/time}
      equal: {dimensions: 'op=Add, signpost=step, profiler=Tenstorrent, duration=fw'}
    - {table: metrics, where: {series: ops/region step/mean_time}, equal: {dimensions: '/^region=step, /'}}

# 2 × 1024 × 1024 × 2 B, and a little more, in 14 µs is 304 GB/s: 59% of a P150's peak, 68% of a P100's.
- name: a Blackhole's DRAM peak is not taken for known
  files: &either_card
    p.csv: |
      OP CODE,OP TYPE,DEVICE ARCH,CORE COUNT,MATH FIDELITY,DEVICE KERNEL DURATION [ns],INPUT_0_W,INPUT_0_Z,INPUT_0_Y,INPUT_0_X,INPUT_0_DATATYPE,INPUT_0_MEMORY,INPUT_1_W,INPUT_1_Z,INPUT_1_Y,INPUT_1_X,INPUT_1_DATATYPE,INPUT_1_MEMORY
      Matmul,tt_dnn_device,blackhole,100,LoFi,14000,1,1,32,1024,BFLOAT16,DEV_0_DRAM_INTERLEAVED,1,1,1024,2048,BFLOAT16,DEV_0_DRAM_INTERLEAVED
  rows:
    - {table: op_matmuls, equal: {dram_pct: [59, 60]}}
    - {table: op_advice, where: {subject: /far from/}, count: 0}
  has: {report/index.html: ["are those on a P150", "DRAM of a P150"]}

- name: a configured DRAM peak is known
  files: *either_card
  run: report in --set ops.dram_gb_s=448
  rows: [{table: op_matmuls, equal: {bound: memory}}]
  lacks: {report/index.html: P150}
