- name: a sweep's best row against the log's better placement
  files: &pair
    nccl.log: |
      # Collective test starting: all_reduce_perf
      1000000 250000 float sum -1 50.00 20.00 30.00 0 40.00 25.00 37.50 0
      2000000 500000 float sum -1 50.00 40.00 60.00 0 80.00 25.00 37.50 0
      4000000 1000000 float sum -1 50.00 80.00 120.00 0 50.00 80.00 120.00 0
    runs/yali_sweep.csv: |
      requested_bytes,actual_bytes,lanes,time_us,bus_bw_gbps,nvlink_cap_gbps,nvlink_util_percent
      999999,1000000,4,20,75.00,300,25
      999999,1000000,8,25,60.00,300,20
      2000000,,8,62.5,48.00,300,16
      2000000,,16,,,300,
  run: report in --strict
  rows:
    - {table: collective_comparison, where: {size_bytes: 1000000}, count: 1,
       equal: {latency_ratio: 2, bandwidth_ratio: 2, bandwidth_improvement_pct: 100, lanes: 4}}
    - {table: collective_speedups, count: 1,
       equal: {mean_speedup: 1.2649111, best_size_bytes: 1000000, worst_speedup: 0.8, faster: 1, slower: 1,
               lead_changes_bytes: "[2000000]", lanes: 8, link_util_pct: 25}}
    - {table: collective_series, where: {kind: sweep}, equal: {peak_busbw_gb_s: 75, link_share_pct: 25}}
    - {table: collective_series, where: {kind: nccl}, equal: {half_peak_size_bytes: 2000000}}
    - {table: diagnostics, where: {code: collective-lone-sizes}, count: 1, equal: {message: /4000000 B/}}
  has: {report/data/classic/nccl_comparison.csv: "^1000000,0.95,40.00,20.00,2.0000,100.00,37.5000,75.0000,2.0000,100.00,4,300.00,,25.00$"}

- name: one placement can be chosen
  files: *pair
  run: report in --set collectives.placement=out-of-place
  rows:
    - {table: collective_comparison, where: {size_bytes: 1000000}, equal: {latency_ratio: 2.5}}

- name: a sweep of another collective is not compared with the log
  files: *pair
  run: collectives in --sweep-collective all_gather
  has: {stdout: ["^yali_sweep +all_gather ", "^nccl +all_reduce"]}
  lacks: {stdout: ×}

- name: tie_pct decides whether 25% slower is a tie
  files: *pair
  run: report in --set collectives.tie_pct=30
  rows:
    - {table: collective_comparison, where: {size_bytes: 1000000}, equal: {tied: "false"}}
    - {table: collective_comparison, where: {size_bytes: 2000000}, equal: {tied: "true"}}
    - {table: collective_speedups, count: 1, equal: {faster: 1, slower: 0}}

- name: a run 20% below its peers is slow
  files: &peers
    node1.log: |
      # Collective test starting: all_reduce_perf
      1000000 250000 float sum -1 40.00 25.00 37.50 0
      2000000 500000 float sum -1 80.00 25.00 37.50 0
    node2.log: |
      # Collective test starting: all_reduce_perf
      1000000 250000 float sum -1 40.02 24.99 37.48 0
      2000000 500000 float sum -1 80.04 24.99 37.48 0
    node3.log: |
      # Collective test starting: all_reduce_perf
      1000000 250000 float sum -1 39.98 25.01 37.52 0
      2000000 500000 float sum -1 79.96 25.01 37.52 0
    node4.log: |
      # Collective test starting: all_reduce_perf
      1000000 250000 float sum -1 50.00 20.00 30.00 0
      2000000 500000 float sum -1 100.00 20.00 30.00 0
  rows:
    - {table: collective_groups, where: {slow: "true"}, count: 1, equal: {of_median_pct: [79.9, 80.1]}}

- name: but not with a slow_pct of 25
  files: *peers
  run: report in --set collectives.slow_pct=25
  rows:
    - {table: collective_groups, where: {slow: "false"}, count: 4}

- name: the script's command line
  files: *pair
  run: collectives --results-root in --nccl-log in/nccl.log --out a/b.csv --md-out c/d.md --print-table
  has:
    stdout: ['2.00× \(\+100.0%\)', "^Wrote consolidated CSV to a/b.csv$"]
    a/b.csv: "^2000000,1.91,50.00,62.50,0.8000,-20.00,"
    c/d.md: '\| 0.80× \(-20.0%\) \|'

- name: a missing input of the script exits 2
  files: *pair
  run: collectives --yali-csv in/none.csv --nccl-log in/nccl.log --out b.csv
  exit: 2
  absent: b.csv

- name: ratios that disagree
  files:
    a.log: "1000000 250000 float sum -1 50.00 20.00 30.00 0\n"
    b.csv: "actual_bytes,lanes,time_us,bus_bw_gbps\n1000000,4,50,20.00\n"
  rows:
    - {table: diagnostics, where: {code: collective-ratios-disagree}, equal: {severity: warning}}

- name: a folder named nccl is the reference, mode by mode and type by type
  files:
    nccl/fp32.csv: "timing_mode,bytes,mean_gbps,samples\nevents,4096,10.0,\"9,11\"\nwall,4096,8.0,\n"
    mine/fp32.csv: "timing_mode,bytes,mean_gbps,stddev_gbps\nevents,4096,15.0,1\nwall,4096,10.0,1\n"
    mine/fp16.csv: "timing_mode,bytes,mean_gbps\nevents,4096,99.0\n"
  run: report in --strict
  rows:
    - {table: collective_comparison, count: 2, equal: {latency_ratio: null}, total: {bandwidth_ratio: 2.75}}
    - {table: collective_curves, where: {busbw_low_gb_s: 9}, equal: {busbw_high_gb_s: 11}}

- name: other rank counts are not compared, but give the scaling
  files:
    ring_4.log: "1000000 250000 float sum -1 10.00 100.00 150.00 0\n"
    ring_8.log: "1000000 250000 float sum -1 20.00 50.00 87.50 0\n"
  run: report in --set collectives.reference=ring_4.log
  rows:
    - {table: collective_comparison, count: 0}
    - {table: diagnostics, where: {code: collective-reference}, count: 1}
    - {table: collective_scaling, where: {ranks: 8}, equal: {of_fewest_pct: 58.333333}}

- name: a coarsely printed bandwidth is tracked from the time
  files:
    a.log: |
      128 32 float sum -1 20.00 0.01 0.01 0
      1000000 250000 float sum -1 10.00 100.00 150.00 0
  rows:
    - {table: metrics, where: {name: "all_reduce, 4 ranks, float, 128 B"}, equal: {value: 0.0096}}

- name: a baseline is drawn
  files: *pair
  run: report in --baseline in/nccl.log
  has: {report/index.html: "nccl, baseline"}

- name: one launch for each size is one curve, and a second pass is another
  files:
    osu.txt: |
      # OSU MPI Allreduce Latency Test
      # Size Avg Latency(us)
      8 1.00
      # OSU MPI Allreduce Latency Test
      # Size Avg Latency(us)
      16 2.00
      # OSU MPI Allreduce Latency Test
      # Size Avg Latency(us)
      8 3.00
      # OSU MPI Allreduce Latency Test
      # Size Avg Latency(us)
      16 4.00
  rows:
    - {table: collective_series, count: 2, equal: {sizes: 2, launches: 2}}
    - {table: collective_curves, where: {label: "osu, run 3"}, total: {time_us: 7}}

- name: one file for each size is one curve for each node, and a failure stays with its size
  files:
    node1_1M.log: "1048576 262144 float sum -1 104.86 10.00 15.00 0\n"
    node1_2M.log: "2097152 524288 float sum -1 104.86 20.00 30.00 0\n# Out of bounds values : 1 FAILED\n"
    node2_1M.log: "1048576 262144 float sum -1 209.72 5.00 7.50 0\n"
    node2_2M.log: "2097152 524288 float sum -1 209.72 10.00 15.00 0\n"
  rows:
    - {table: collective_series, count: 2, equal: {sizes: 2}}
    - {table: collective_series, where: {label: node1_*}, equal: {peak_busbw_gb_s: 30, failed: true}}
    - {table: metrics, where: {failed: true}, count: 1, equal: {source: in/node1_2M.log, series: /@node1_2M$/}}

- name: files numbered by job are one curve only if no size repeats
  files:
    sweep/job-71.out: "1000000 250000 float sum -1 100.00 10.00 15.00 0\n"
    sweep/job-72.out: "2000000 500000 float sum -1 100.00 20.00 30.00 0\n"
    nodes/job-81.out: "1000000 250000 float sum -1 100.00 10.00 15.00 0\n"
    nodes/job-82.out: "1000000 250000 float sum -1 100.00 10.00 15.00 0\n"
  rows:
    - {table: collective_series, where: {source: /sweep/}, count: 1, equal: {sizes: 2}}
    - {table: collective_series, where: {source: /nodes/}, count: 2}

- name: an impossible bandwidth is a warning, and no peak
  files:
    osu.txt: |
      # OSU MPI Bandwidth Test
      # Size Bandwidth (MB/s)
      1024 900.00
      2048 3000000000000000.00
      # OSU MPI Latency Test
      # Size Latency (us)
      1024 0.00
      2048 2.00
  rows:
    - {table: diagnostics, where: {code: collective-impossible}, count: 2, equal: {severity: warning}, total: {line: 11}}
    - {table: collective_series, where: {run: 1}, equal: {peak_busbw_gb_s: 0.9}}
    - {table: metrics, count: 2}
    - {table: collective_points, count: 4}

- name: a peak above the link's speed is a warning
  files: *pair
  run: report in --set collectives.link_gb_s=100
  rows:
    - {table: diagnostics, where: {code: collective-above-link}, count: 1, equal: {message: /120%/}}

# 1, 2, 4 and 8 GB/s, and then 1 GB/s: an eighth of the best.
- name: a bandwidth that collapses is remarked on, and has no fit
  files:
    osu.txt: |
      # OSU MPI Allreduce Latency Test
      # Size Avg Latency(us)
      10000 10.00
      20000 10.00
      40000 10.00
      80000 10.00
      160000 160.00
      320000 300.00
  rows:
    - {table: collective_series, equal: {drop_size_bytes: 160000, drop_from_bytes: 80000, drop_to_pct: 12.5,
                                         fit_latency_us: null, fit_algbw_gb_s: null}}
  has: {report/index.html: "Bandwidth falls as the size grows"}

# time = 10 µs + size / (10 GB/s), up to a tenth of that bandwidth.
- name: sizes far short of the plateau give a fitted latency and no bandwidth
  files: {osu.txt: "# OSU MPI Allreduce Latency Test\n# Size Avg Latency(us)\n1000 10.10\n2000 10.20\n4000 10.40\n10000 11.00\n"}
  rows:
    - {table: collective_series, equal: {fit_latency_us: 10, fit_algbw_gb_s: null, drop_to_pct: null}}

- name: the peak tile covers every type, and names the one that has the peak
  files:
    all_reduce.log: |
      1000000 500000 bfloat16 sum -1 100.00 10.00 15.00 0
      1000000 250000 float sum -1 10.00 100.00 150.00 0
  has:
    report/summary.md: '(?s)all.{1,2}reduce peak.{0,200}150.{0,200}float, at'
    report/index.html: "reaches <[^>]+>150"

- name: each series is compared with the nearest of several references
  files:
    old.log: &slow "1000000 250000 float sum -1 100.00 10.00 15.00 0\n"
    new.log: &fast "1000000 250000 float sum -1 50.00 20.00 30.00 0\n"
    other/stock/a.log: "1000000 250000 float sum -1 200.00 5.00 7.50 0\n"
    other/tuned/b.log: *fast
  run: report in --set collectives.reference=[old.log,stock/*,typo*]
  rows:
    - {table: collective_comparison, where: {candidate: in/new.log}, count: 1, equal: {reference: in/old.log, speedup: 2}}
    - {table: collective_comparison, where: {candidate: /tuned/}, count: 1, equal: {reference: /stock/, speedup: 4}}
    - {table: diagnostics, where: {code: collective-reference}, count: 1, equal: {message: /typo/}}

- name: a caption names no hardware that one of its series does not state
  files:
    nccl.log: |
      # Rank 0 Group 0 Pid 1 on a device 0 [0x10] Example Z900
      # Rank 1 Group 0 Pid 1 on a device 1 [0x11] Example Z900
      1000000 250000 float sum -1 50.00 20.00 20.00 0
    sweep.csv: "actual_bytes,lanes,time_us,bus_bw_gbps\n1000000,4,25,40.00\n"
  has: {report/index.html: "all_reduce on 2 ranks"}
  lacks: {report/index.html: "× Z900"}

- name: a gather's size for each rank is not compared with a size over all ranks
  files:
    all_gather.log: "1000000 62500 float none -1 50.00 20.00 15.00 0\n"
    osu.txt: "# OSU MPI Allgather Latency Test\n# Size Avg Latency(us)\n1000000 200.00\n"
  run: report in --set collectives.reference=osu.txt
  rows:
    - {table: collective_comparison, count: 0}

- name: tracked results have dimensions
  files: {all_reduce.log: *slow}
  rows:
    - {table: metrics, equal: {series: "collectives/all_reduce, 4 ranks, float, 1000000 B/busbw",
                               dimensions: "collective=all_reduce, ranks=4, dtype=float, size=1000000"}}

- name: aliases change neither the curves nor the reference
  files:
    nccl/run/secret_1M.log: "1048576 262144 float sum -1 209.72 5.00 7.50 0\n"
    nccl/run/secret_2M.log: "2097152 524288 float sum -1 209.72 10.00 15.00 0\n"
    mine/secret_1M.log: "1048576 262144 float sum -1 104.86 10.00 15.00 0\n"
    mine/secret_2M.log: "2097152 524288 float sum -1 104.86 20.00 30.00 0\n"
  run: report in --anonymous
  rows:
    - {table: collective_speedups, count: 1, equal: {sizes: 2, mean_speedup: 2}}
  lacks: {report/results.json: secret}

- name: a link that no hardware could have is a warning
  files:
    a.log: |
      Running host_to_device_memcpy_ce.
      memcpy CE CPU(row) -> GPU(column) bandwidth (GB/s)
               0          1
       0   50.00 9000000.00
      SUM host_to_device_memcpy_ce 9000050.00
  rows:
    - {table: diagnostics, where: {code: collective-impossible}, equal: {message: /CPU 0 → GPU 1/}}

- name: IMB's simultaneous groups are one line in the chart of scaling
  files:
    imb.txt: |
      # Benchmarking Multi-Allgather
      # ( 2 groups of 2 processes each running simultaneous )
      #bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]
      512 1000 1.00 3.00 2.00
      # Benchmarking Allgather
      # #processes = 4
      #bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]
      512 1000 4.00 6.00 5.00
  rows:
    - {table: collective_scaling, count: 2, total: {ranks: 6, latency_us: 7}}

- name: each comparison has macros, and its table has the series' names in the header
  files:
    base.log: *slow
    fast.log: *fast
    slow.log: "1000000 250000 float sum -1 200.00 5.00 7.50 0\n"
  run: report in --figures pdf --set collectives.reference=base.log
  has:
    report/index.html: ['base \(µs\)', 'fast \(GB/s\)']
    report/numbers.tex: ['MeanSpeedUpFastAllReduceFourRanksFloatValue\}\{2.00\}',
                         'WorstSpeedUpSlowAllReduceFourRanksFloatValue\}\{0.50']

- name: a default reference on another device is no reference
  files: &two_devices
    nccl/a.log: &on_z900 |
      # Collective test starting: all_reduce_perf
      # Rank 0 Group 0 Pid 1 on a device 0 [0x10] Example Z900
      # Rank 1 Group 0 Pid 1 on a device 1 [0x11] Example Z900
      1000000 250000 float sum -1 50.00 20.00 20.00 0
    ours/a.log: &on_y100 |
      # Collective test starting: all_reduce_perf
      # Rank 0 Group 0 Pid 1 on a device 0 [0x10] Example Y100
      # Rank 1 Group 0 Pid 1 on a device 1 [0x11] Example Y100
      1000000 250000 float sum -1 25.00 40.00 40.00 0
  rows:
    - {table: diagnostics, where: {code: collective-reference}, equal: {message: /ran on Example Y100.*Z900/}}
    - {table: collective_speedups, count: 0}
  has: {report/index.html: ["different devices: Example Z900 and Example Y100", "ours, Y100"]}

- name: a named reference on another device is compared, and both devices are named
  files: *two_devices
  run: collectives in --reference nccl/a.log
  has: {stdout: 'different\s+devices:\s+Example\s+Z900\s+and\s+Example\s+Y100'}

- name: a reference on the same device comes before a nearer one
  files:
    nccl/a.log: *on_z900
    nccl/old/b.log: |
      # Collective test starting: all_reduce_perf
      # Rank 0 Group 0 Pid 1 on a device 0 [0x10] Example Y100
      # Rank 1 Group 0 Pid 1 on a device 1 [0x11] Example Y100
      1000000 250000 float sum -1 40.00 25.00 25.00 0
    ours/a.log: *on_y100
  rows: [{table: collective_speedups, count: 1, equal: {mean_speedup: 1.6}}]

- name: peaks at different counts of ranks are taken over the same sizes
  files:
    ring_2.log: |
      # Collective test starting: all_reduce_perf
      1000000 250000 float sum -1 50.00 20.00 20.00 0
      8000000 2000000 float sum -1 100.00 80.00 80.00 0
    ring_4.log: |
      # Collective test starting: all_reduce_perf
      1000000 250000 float sum -1 50.00 20.00 30.00 0
  rows:
    - {table: collective_scaling, where: {ranks: 2}, equal: {peak_busbw_gb_s: 20}}
    - {table: collective_scaling, where: {ranks: 4}, equal: {peak_busbw_gb_s: 30, of_fewest_pct: 150}}

- name: a run that stops far short does not cut the peaks of its family
  files:
    ring_2.log: "# Collective test starting: all_reduce_perf\n1000 250 float sum -1 10.00 0.10 0.10 0\n1000000 250000 float sum -1 10.00 100.00 100.00 0\n"
    ring_4.log: "# Collective test starting: all_reduce_perf\n1000 250 float sum -1 10.00 0.10 0.15 0\n1000000 250000 float sum -1 10.00 100.00 150.00 0\n"
    ring_8.log: "# Collective test starting: all_reduce_perf\n1000 250 float sum -1 0.10 10.00 17.50 0\n"
  rows:
    - {table: collective_scaling, where: {ranks: 4}, equal: {peak_busbw_gb_s: 150, limit_bytes: null}}
    - {table: collective_scaling, where: {ranks: 8}, equal: {peak_busbw_gb_s: null}}
