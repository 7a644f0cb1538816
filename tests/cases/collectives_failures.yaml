# How benchmarks of collectives show a failure. The files are made up, in each tool's layout.
- name: IMB's time-out is a failure, and a size that it declines is a warning
  files:
    imb.txt: |
      # Benchmarking Allgatherv
      # #processes = 64
      #bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]
      1024 10 10.00 12.00 11.00
      67108864 int-overflow; The production rank*size caused int overflow; Stopping benchmark
      # Benchmarking Alltoall
      # #processes = 64
      #bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]
      1024 10 10.00 12.00 11.00
      2048 time-out.; Time limit is over
      # Benchmarking Bcast
      # #processes = 64
      =   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES
  rows:
    - {table: diagnostics, where: {line: 5}, count: 1, equal: {severity: warning, message: /int-overflow\)/}}
    - {table: metrics, where: {failed: true}, count: 2, equal: {name: "/^(alltoall|broadcast), 64 ranks$/"}}

- name: a launcher's report of a dead rank aborts the run that it interrupts, and no finished one
  files:
    osu.txt: |
      # OSU MPI Allreduce Latency Test v7.4
      # Size       Avg Latency(us)
      4                       2.00
      mpirun noticed that process rank 1 with PID 7 on node hush-host exited on signal 11 (Segmentation fault).
    all_gather.log: |
      # nThread 1 nGpus 2 minBytes 8 maxBytes 1000000 step: 2(factor) warmup iters: 5 iters: 20
      srun: error: hush-host: task 0: Killed
    imb.txt: |
      # Benchmarking Bcast
      # #processes = 2
      #bytes #repetitions t_min[usec] t_max[usec] t_avg[usec]
      1024 10 10.00 12.00 11.00
      # All processes entering MPI_Finalize
      srun: error: hush-host: task 0: Killed
  rows:
    - {table: collective_failures, count: 2, equal: {cause: aborted, collective: "/^all_(reduce|gather)$/"}}
  lacks: {report/results.json: hush-host}

- name: an NCCL run that ends before its largest size has failed, and wrong values are no values
  files:
    all_reduce.log: |
      # nThread 1 nGpus 2 minBytes 1000000 maxBytes 64000000 step: 2(factor) warmup iters: 5 iters: 20
      #  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong
      1000000 250000 float sum -1 100.0 10.00 10.00 0 100.0 10.00 10.00 0
      2000000 500000 float sum -1 100.0 20.00 20.00 3 100.0 20.00 20.00 0
      # nThread 1 nGpus 2 minBytes 1000000 maxBytes 64000000 step: 2(factor) warmup iters: 5 iters: 20
      #  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong
  rows:
    - {table: collective_failures, where: {cause: aborted}, count: 2}
    - {table: metrics, where: {metric: busbw, failed: true}, count: 1, equal: {value: null}}
    - {table: metrics, where: {metric: busbw, failed: false}, count: 1, equal: {value: 10}}

- name: launches whose bandwidth rounds to nothing join the sweep that follows them
  files:
    # busbw / algbw is 1.5 for an all-reduce and 0.75 for a reduce-scatter of 4 ranks.
    out.log: |
      #  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong
      8 2 float sum -1 10.00 0.00 0.00 0 10.00 0.00 0.00 0
      # Avg bus bandwidth : 0.0012
      #  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong
      128 32 float sum -1 10.00 0.01 0.02 0 10.00 0.01 0.02 0
      # Avg bus bandwidth : 0.0192
      #  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong
      1000000 250000 float sum -1 100.0 10.00 15.00 0 100.0 10.00 15.00 0
      # Avg bus bandwidth : 15
      #  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong
      16 1 float sum -1 10.00 0.00 0.00 0 10.00 0.00 0.00 0
      # Avg bus bandwidth : 0.0012
      #  size  count  type  redop  root  time  algbw  busbw #wrong  time  algbw  busbw #wrong
      1000000 62500 float sum -1 100.0 10.00 7.50 0 100.0 10.00 7.50 0
      # Avg bus bandwidth : 7.5
  rows:
    - {table: collective_series, count: 2, equal: {ranks: 4}}
    - {table: collective_series, where: {collective: all_reduce}, equal: {sizes: 3}}
    - {table: collective_series, where: {collective: reduce_scatter}, equal: {sizes: 2}}

- name: so do launches in files of their own, even where the size is printed as 0
  files:
    all_gather_4.log: "0 0 float none -1 10.00 0.00 0.00 0 10.00 0.00 0.00 0\n"
    all_gather_16.log: "16 1 float none -1 10.00 0.00 0.00 0 10.00 0.00 0.00 0\n"
    all_gather_1M.log: "1000000 62500 float none -1 100.0 10.00 7.50 0 100.0 10.00 7.50 0\n"
    all_gather_2M.log: "2000000 125000 float none -1 100.0 20.00 15.00 0 100.0 20.00 15.00 0\n"
  rows: [{table: collective_series, count: 1, equal: {ranks: 4, sizes: 3, launches: 4}}]

- name: RCCL's runs with their ranks on other nodes are no repeats
  files:
    out.csv: |
      collective,nodes,ranks,gpusperrank,size,type,redop,inplace,time,algbw,busbw
      AllReduce,1,4,1,1000000,float,sum,0,50,20,30
      AllReduce,2,4,1,1000000,float,sum,0,100,10,15
  rows: [{table: collective_series, count: 2, total: {peak_busbw_gb_s: 45}}]

- name: nvbandwidth's JSON stacks both directions above their total, and may end in an error
  files:
    a.json: |
      {"nvbandwidth": {"error": "ASSERT on hush-host", "testcases": [
        {"name": "device_to_device_bidirectional_memcpy_write_ce", "status": "Passed",
         "bandwidth_description": "memcpy CE GPU(row) <-> GPU(column) Total bandwidth (GB/s)",
         "bandwidth_matrix": [["N/A", "10"], ["11", "N/A"], ["N/A", "20"], ["21", "N/A"], ["N/A", "30"], ["32", "N/A"]]}]}}
  rows:
    - {table: collective_links, where: {test: /_ce$/}, count: 2, total: {bandwidth_gb_s: 62}}
    - {table: collective_links, where: {test: /_write2$/}, count: 2, total: {bandwidth_gb_s: 41}}
    - {table: collective_links, count: 6, equal: {row: "/^GPU [01]$/"}}
    - {table: metrics, where: {failed: true}, count: 1}
  lacks: {report/results.json: hush-host}

- name: nvbandwidth's runs on two hosts are no repeats, and a waived test hides no error
  files:
    a.log: |
      hush-one
      Device 0: Example GPU (00000000:01:00)
      Running host_to_device_memcpy_ce.
      memcpy CE CPU(row) -> GPU(column) bandwidth (GB/s)
             0
       0  50.00
      SUM host_to_device_memcpy_ce 50.00
      hush-two
      Device 0: Example GPU (00000000:01:00)
      Running host_to_device_memcpy_ce.
      memcpy CE CPU(row) -> GPU(column) bandwidth (GB/s)
             0
       0  10.00
      SUM host_to_device_memcpy_ce 10.00
      Running host_to_device_memcpy_sm.
      Error: no memory
      Waived:
  rows:
    - {table: metrics, where: {failed: false}, count: 2, total: {value: 60.0e+9}}
    - {table: metrics, where: {failed: true}, count: 1, equal: {name: host_to_device_memcpy_sm}}
  lacks: {report/results.json: hush}
