- name: 2017 times are milliseconds
  fixtures: collectives/2017.txt
  run: report in --strict
  rows:
    - {table: collective_points, count: 4, total: {time_us: 1136},
       equal: {collective: all_reduce, ranks: 4, wrong: null, max_error: 2.0e-7}}

- name: 2019 columns and the factor tell the collective
  fixtures: collectives/2019.txt
  run: report in --strict
  rows:
    - {table: collective_points, where: {run: 1}, count: 2, equal: {collective: alltoall}, total: {time_us: 225}}
    - {table: collective_points, where: {run: 2}, count: 2, equal: {collective: broadcast, root: 0}, total: {time_us: 90}}

- name: cputime is not latency
  fixtures: collectives/cputime.txt
  run: report in --strict
  rows:
    - {table: collective_points, count: 2, equal: {time_us: null, busbw_gb_s: 30, ranks: 4}, total: {cpu_time_us: 6.3}}

- name: per-iteration columns, exponents and timestamps
  fixtures: collectives/2026.txt
  run: report in --strict
  rows:
    - {table: collective_points, count: 4, total: {time_us: 32000090}}
    - {table: collective_points, where: {size_bytes: 1000000, placement: in-place},
       equal: {time_us: 40, min_time_us: 39, max_time_us: 44, p99_time_us: 43, time_cv_pct: 1.5}}

- name: rows cut by debug messages, and no host name in the output
  fixtures: collectives/split.txt
  run: report in --strict
  rows:
    - {table: collective_points, count: 4, equal: {root: -1, wrong: 0}, total: {time_us: 220}}
  lacks: {report/results.json: 38beef}

- name: RCCL with one group and its choice of algorithm
  fixtures: collectives/rccl.txt
  run: report in --strict
  rows:
    - {table: collective_points, count: 2, equal: {placement: in-place, ranks: 2, collective: all_reduce}}
    - {table: collective_points, where: {time_us: 50}, equal: {algorithm: TREE, protocol: LL, channels: 8}}

- name: nccl-tests JSON, without its environment
  fixtures: collectives/nccl.json
  run: report in --strict
  rows:
    - {table: collective_points, count: 3, equal: {collective: all_gather, ranks: 2}, total: {time_us: 180}}
  lacks: {report/results.json: [hush, someone]}

- name: RCCL JSON lines
  files:
    out.json: |
      {"name": "AllReduce", "ranks": 4, "size": 1000000, "type": "half", "redop": "sum", "inPlace": 0, "time": 50.0, "algBw": 20.0, "busBw": 30.0, "wrong": "0"}
      {"name": "ReduceScatter", "ranks": 4, "size": 1000000, "type": "half", "redop": "sum", "inPlace": 1, "time": 50.0, "algBw": 20.0, "busBw": 15.0, "wrong": "N/A"}
  run: report in --strict
  rows:
    - {table: collective_points, where: {run: 1}, equal: {collective: all_reduce, placement: out-of-place, wrong: 0}}
    - {table: collective_points, where: {run: 2}, equal: {collective: reduce_scatter, placement: in-place, wrong: null}}

- name: OSU, two tests in a file
  fixtures: collectives/osu.txt
  run: report in --strict
  rows:
    - {table: collective_points, where: {collective: alltoall}, count: 2, total: {time_us: 15, max_time_us: 17.5}}
    - {table: metrics, where: {name: "reduce_scatter, 8 B"}, equal: {metric: time, value: 3.25}}

- name: an OSU number cut short is no value
  files: {osu.txt: "# OSU MPI Allreduce Latency Test\n# Size  Avg Latency(us)\n4  2.50\n8  31"}
  rows:
    - {table: collective_points, count: 1}
    - {table: inputs, equal: {status: partial}}

- name: a header that promises two groups over rows with one
  files:
    a.log: |
      # size count type redop root time algbw busbw #wrong time algbw busbw #wrong
      1000000 250000 float sum -1 50.00 20.00 30.00 0
  run: report in --strict
  rows:
    - {table: collective_points, count: 1, equal: {placement: out-of-place, time_us: 50}}

- name: without a header the bandwidth shows that times are milliseconds
  files: {a.log: "1000000 250000 float sum 0.250 4.00 6.00 2e-07 0.200 5.00 7.50 2e-07\n"}
  rows:
    - {table: collective_points, count: 2, total: {time_us: 450}}

- name: damaged rows are named, and make the file partial
  files:
    a.log: |
      # size count type redop root time algbw busbw #wrong time algbw busbw #wrong
      1000000 250000 float sum -1 50.00 20.00 30.00 0 50.00 20.00 30.00 0
      2000000 500000 float sum -1 -50.00 40.00 60.00 0 50.00 40.00 60.00 0
      40x0000 999999 float sum -1 50.00 80.00 120.00 0 50.00 80.00 120.00 0
  rows:
    - {table: collective_points, count: 2}
    - {table: diagnostics, where: {code: bad-row}, count: 2, total: {line: 7}}
    - {table: inputs, equal: {status: partial}}

- name: the reader checks the footer and size over time
  files:
    a.log: |
      1000000 250000 float sum -1 50.00 20.00 30.00 0 25.00 20.00 30.00 0
      # Avg bus bandwidth    : 31.5
  rows:
    - {table: diagnostics, where: {code: average-mismatch}, equal: {severity: warning, line: 2}}
    - {table: diagnostics, where: {code: bandwidth-mismatch}, equal: {message: /^1 of 2/}}

- name: wrong values and an aborted run count as failed
  files:
    a.log: |
      # Collective test starting: alltoall_perf
      # nThread 1 nGpus 1 minBytes 8 maxBytes 8 step: 2(factor)
      secret-host: Test NCCL failure common.cu:401 'internal error'
      # Collective test starting: broadcast_perf
      1000000 250000 float none 0 50.00 20.00 20.00 0 50.00 20.00 20.00 0
      2000000 500000 float none 0 50.00 40.00 40.00 8.05306e+08 50.00 40.00 40.00 0
      # Out of bounds values : 1 FAILED
  rows:
    - {table: metrics, where: {failed: true}, count: 2, equal: {name: "/^alltoall$|2000000 B/"}}
    - {table: metrics, where: {failed: false}, count: 1}
    - {table: diagnostics, where: {severity: warning}, count: 2}
  lacks: {report/results.json: secret-host}

- name: prose about the benchmark is not claimed
  files:
    notes.md: |
      Read the size count type time algbw busbw columns. We sum 2 4 float values.
  run: inspect in
  exit: null
  lacks: {stdout: nccl-log}

- name: no-break spaces from a web page, and a spreadsheet's total
  files:
    osu.txt: "#\u00a0OSU MPI Gather Latency Test\n# Size Avg Latency(us)\n4\u00a0\u00a02.50\n# OSU MPI Reduce Latency Test\n# Size Avg Latency(us)\n4 3.50\n"
    b.csv: "timing_mode,bytes,mean_gbps\nwall,4096,8.0\nwall,8192,9.0\nTotal,12288,17.0\n"
  rows:
    - {table: collective_points, where: {kind: osu}, count: 2, total: {time_us: 6}}
    - {table: collective_points, where: {kind: sweep}, count: 2}
