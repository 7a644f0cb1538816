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

# Each bus bandwidth below is 20 GB/s × 2(n − 1)/n: 35 for 8 ranks, 37.5 for 16.
- name: nccl-tests JSON lists processes, or in later versions GPUs
  files:
    processes.json: |
      {"args": ["all_reduce_perf"], "config": {"nthreads": 2, "ngpus": 4, "devices": [{"rank": 0, "group": 0}, {"rank": 8, "group": 0}]},
       "results": [{"size": 1000000, "type": "float", "in_place": {"time": 50.0, "alg_bw": 20.0, "bus_bw": 37.5}}]}
    gpus.json: |
      {"args": ["all_reduce_perf"], "config": {"nthreads": 1, "ngpus": 2, "devices": [{"rank": 0}, {"rank": 1}, {"rank": 2}, {"rank": 3}]},
       "results": [{"size": 1000000, "type": "float", "in_place": {"time": 50.0, "alg_bw": 20.0, "bus_bw": 30.0}}]}
    rccl.json: |
      {"name": "AllReduce", "ranks": 2, "gpusPerRank": 4, "size": 1000000, "type": "half", "inPlace": 0, "time": 50.0, "algBw": 20.0, "busBw": 35.0}
  run: report in --strict
  rows:
    - {table: collective_series, where: {source: in/processes.json}, equal: {ranks: 16}}
    - {table: collective_series, where: {source: in/gpus.json}, equal: {ranks: 4}}
    - {table: collective_series, where: {source: in/rccl.json}, equal: {ranks: 8}}

- name: rccl-tests CSV, with and without the field that its header lacks
  files:
    nodes.csv: |
      numCycle,collective,ranks,rankspernode,gpusperrank,size,type,redop,inplace,time,algbw,busbw,#wrong
      0,"AllReduce",2,4,2,4,1000000,"float","sum",0,50,20,37.5,"0"
      numCycle,collective,ranks,rankspernode,gpusperrank,size,type,redop,inplace,time,algbw,busbw,#wrong
      0,"AllReduce",2,4,2,4,2000000,"float","sum",1,50,40,75,"N/A"
    spaced.csv: |
      numCycle, collective, ranks, rankspernode, gpusperrank, size, type, redop, inplace, time, algbw, busbw, #wrong
      0, "AllReduce", 8, 8, 1, 1000000, "half", "sum", 0, 50.000000, 20.000000, 35.000000, "0"
    no_mpi.csv: |
      numCycle,collective,gpus,size,type,redop,inplace,time,algbw,busbw,#wrong
      0,"AllGather",4,1000000,"float","none",1,50,20,15,"0"
  run: report in --strict
  rows:
    - {table: collective_series, where: {source: in/nodes.csv}, count: 1, equal: {ranks: 16, sizes: 2, peak_busbw_gb_s: 75}}
    - {table: collective_series, where: {source: in/spaced.csv}, equal: {ranks: 8, dtype: half, collective: all_reduce}}
    - {table: collective_points, where: {source: in/no_mpi.csv}, equal: {ranks: 4, collective: all_gather, placement: in-place}}

- name: a launcher's tag before each part of a row
  files:
    openmpi.log: "[1,0]<stdout>:  1000000 250000 float sum -1[1,0]<stdout>:  50.00 20.00 30.00 0[1,0]<stdout>:  40.00 25.00 37.50 0\n"
    slurm.log: "0:  1000000 250000 float sum -10:  50.00 20.00 30.00 00:  40.00 25.00 37.50 0\n"
    hydra.log: "[0]  1000000 250000 float sum -1[0]  50.00 20.00 30.00 0[0]  40.00 25.00 37.50 0\n"
    ci.log: "2026-01-01T10:00:00Z [rank0]: 1000000 250000 float sum -1[rank0]: 50.00 20.00 30.00 0[rank0]: 40.00 25.00 37.50 0\n"
  run: report in --strict
  rows:
    - {table: collective_points, count: 8, equal: {root: -1, wrong: 0}, total: {time_us: 360}}

- name: a time stamp on either side of the algorithm
  files:
    a.log: |
      # size count type redop root time algbw busbw #wrong algo proto nchannels timestamp
      1000000 250000 float sum -1 50.00 20.00 30.00 0 2026-01-01 10:00:00 TREE LL 4
      2000000 500000 float sum -1 50.00 40.00 60.00 0 TREE LL 4 2026-01-01 10:00:01
  run: report in --strict
  rows:
    - {table: collective_points, count: 2, equal: {algorithm: TREE, protocol: LL, channels: 4}}

- name: hypercube's algbw counts the other ranks' parts, and a GPU's serial number is dropped
  files:
    a.log: |
      # Collective test starting: hypercube_perf
      # Rank 0 Group 0 Pid 1 on a device 0 [0x10] Example X1#555001
      # Rank 1 Group 0 Pid 1 on a device 1 [0x11] Example X1#555002
      1000000 125000 float none -1 50.00 10.00 10.00 0
  run: report in --strict
  rows:
    - {table: collective_series, equal: {collective: hypercube, device: Example X1}}

- name: OSU's variants of a collective stay apart
  files:
    osu.txt: |
      # OSU MPI Allgather Latency Test v7.5
      # Size Avg Latency(us)
      8 1.00
      # OSU MPI Non-Blocking Allgather Latency Test v7.5
      # Size Overall(us) Compute(us) Pure Comm.(us) Overlap(%)
      8 9.00 5.00 2.00 0.00
      # OSU MPI Neighborhood Allgather Latency Test v7.5
      # Size Avg Latency(us)
      8 3.00
      # OSU MPI Reduce_scatter_block Latency Test v7.5
      # Size Avg Latency(us)
      8 4.00
      # OSU MPI Non-blocking Barrier Latency Test v5.6
         Overall(us) Compute(us) Pure Comm.(us) Overlap(%)
         9.00 5.00 6.00 0.00
  run: report in --strict
  rows:
    - {table: metrics, where: {name: "all_gather, 8 B"}, count: 1, equal: {value: 1}}
    - {table: metrics, where: {name: "all_gather, non-blocking, 8 B"}, equal: {value: 2}}
    - {table: metrics, where: {name: "neighbor_all_gather, 8 B"}, equal: {value: 3}}
    - {table: metrics, where: {name: "reduce_scatter_block, 8 B"}, equal: {value: 4}}
    - {table: metrics, where: {name: "barrier, non-blocking, 0 B"}, equal: {value: 6}}
    - {table: collective_groups, where: {setup: "all_gather, non-blocking"}, count: 1}

- name: OSU's one-sided, persistent and bandwidth tests
  files:
    osu.txt: |
      # OSU MPI_Get latency Test v5.8
      # Window creation: MPI_Win_create
      # Synchronization: MPI_Win_flush
      # Size Latency (us)
      8 1.50
      # OSU MPI Latency Persistent Test v7.5
      # Size Avg Latency(us)
      8 2.50
      # OSU MPI-CUDA Bandwidth Test v7.1
      # Send Buffer on DEVICE (D) and Receive Buffer on HOST (H)
      # Size Bandwidth (MB/s)
      1048576 12345.67
      # OSU MPI-CUDA Bandwidth Test v7.1
      # Send Buffer on DEVICE (D) and Receive Buffer on DEVICE (D)
      # Size Bandwidth (MB/s)
      1048576 90000.00
      # OSU MPI Multiple Bandwidth / Message Rate Test v5.8
      # [ pairs: 2 ] [ window size: 64 ]
      # Size MB/s Messages/s
      1000 2000.00 2000000.00
  run: report in --strict
  rows:
    - {table: collective_series, where: {collective: mpi-get-latency}, equal: {latency_us: 1.5, variant: "MPI_Win_create, MPI_Win_flush"}}
    - {table: collective_series, where: {collective: mpi-latency}, equal: {latency_us: 2.5, mode: persistent}}
    - {table: collective_series, where: {label: "osu, D to H"}, equal: {peak_busbw_gb_s: 12.34567}}
    - {table: collective_series, where: {collective: /message-rate/}, equal: {peak_busbw_gb_s: 2}}

- name: Intel MPI Benchmarks
  fixtures: collectives/imb.txt
  run: report in --strict
  rows:
    - {table: collective_points, where: {collective: pingpong, size_bytes: 1000000}, equal: {time_us: 100, busbw_gb_s: 10, ranks: 2}}
    - {table: collective_points, where: {collective: all_reduce, ranks: 4, size_bytes: 1024},
       equal: {time_us: 5, min_time_us: 4, max_time_us: 7, busbw_gb_s: null, mode: null}}
    - {table: collective_series, where: {collective: broadcast}, equal: {ranks: 2, mode: 2 groups, sizes: 1}}
    - {table: metrics, where: {name: "barrier, 4 ranks, 0 B"}, equal: {metric: time, value: 1.25}}
    - {table: metrics, where: {name: "all_gather, 4 ranks, non-blocking, 1 KiB"}, equal: {metric: time, value: 6}}
    - {table: collective_points, where: {collective: unidir-put}, equal: {mode: non-aggregate}}

- name: an old IMB's megabyte is 2^20 bytes, and a size that timed out is named
  files:
    imb.txt: |
      # Benchmarking Sendrecv
      # #processes = 2
      #bytes #repetitions t_min[usec] t_max[usec] t_avg[usec] Mbytes/sec
      1048576 40 900.00 1000.00 950.00 2000.00
      2097152 time-out.; Time limit (secs_per_sample * msg_sizes_list_len) is over
  rows:
    - {table: collective_points, count: 1, equal: {busbw_gb_s: 2.097152}}
    - {table: diagnostics, where: {code: bad-row}, equal: {line: 5, message: /time-out/}}

- name: nvbandwidth's cells are benchmarks, and its slow links are named
  fixtures: collectives/nvbandwidth.txt
  run: report in --strict
  rows:
    - {table: benchmarks, count: 15}
    - {table: benchmarks, where: {name: device_to_host_memcpy_ce/CPU 0/GPU 2},
       equal: {value: 25.0e+9, better: higher, dimensions: "source=GPU 2, destination=CPU 0"}}
    - {table: benchmarks, where: {name: device_to_device_latency_sm/GPU 0/GPU 2}, equal: {value: 2.0e-6, better: lower}}
    - {table: benchmarks, where: {name: device_to_device_bidirectional_memcpy_read_ce/GPU 0/GPU 1}, equal: {value: 400.0e+9}}
    - {table: collective_links, where: {slow: true}, count: 2, total: {of_median_pct: 75}}
    - {table: collective_matrices, where: {matrix: 1}, equal: {median_gb_s: 50, slowest: GPU 2 → CPU 0, slow_links: 1}}
    - {table: collective_matrices, where: {test: /read1$/}, equal: {links: 2, slow_links: null}}
  has: {report/index.html: ["2 links are slow", "to or from <[^>]+>GPU 2", 'figure id="collectives-host-links"']}
  lacks: {report/results.json: hush-host}

- name: nvbandwidth's JSON has the names of its text, and a test with an error has failed
  files:
    a.json: |
      {"nvbandwidth": {"GPU Device list": ["0: Example GPU (00000000:01:00): (hush-host)"], "testcases": [
        {"name": "device_to_device_bidirectional_memcpy_read_ce", "status": "Passed",
         "bandwidth_description": "memcpy CE GPU(row) <-> GPU(column) Total bandwidth (GB/s)",
         "bandwidth_matrix": [["N/A", "400"], ["402.5", "N/A"]]},
        {"name": "all_to_one_write_ce", "status": "Waived"},
        {"name": "host_to_device_memcpy_sm", "status": "Error"}]}}
  rows:
    - {table: benchmarks, where: {name: device_to_device_bidirectional_memcpy_read_ce/GPU 1/GPU 0}, equal: {value: 402.5e+9}}
    - {table: metrics, where: {failed: true}, count: 1, equal: {name: host_to_device_memcpy_sm}}
    - {table: metrics, count: 3}
  lacks: {report/results.json: hush-host}

- name: an nvbandwidth test that printed nothing has failed, and a number cut short is no value
  files:
    a.log: "Running host_to_device_memcpy_sm.\n[CUDA_ERROR_LAUNCH_FAILED] in expression\nRunning host_to_device_memcpy_ce.\n\
            memcpy CE CPU(row) -> GPU(column) bandwidth (GB/s)\n   0   1\n 0  50.00  51.00\n 1  50.00  5"
  rows:
    - {table: collective_links, count: 2}
    - {table: metrics, where: {failed: true}, count: 1}
    - {table: inputs, equal: {status: partial}}

- name: a collective's name in other letters than ASCII
  files:
    out.csv: |
      collective,gpus,size,type,redop,inplace,time,algbw,busbw
      ＡｌｌＲｅｄｕｃｅ,4,1000000,float,sum,0,50,20,30
      归约,4,1000000,float,sum,0,50,20,20
      广播,4,1000000,float,sum,0,100,10,10
  rows:
    - {table: collective_points, where: {run: 1}, equal: {collective: all_reduce}}
    - {table: collective_points, where: {run: 2}, equal: {collective: 归约}}
    - {table: collective_points, where: {run: 3}, equal: {collective: 广播}}
