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
