# The files are made up, in the layouts of the tools.
- name: STREAM's Triad is the memory ceiling, under the configured compute ceiling
  files:
    stream.log: &stream |
      STREAM version $Revision: 5.10 $
      Memory per array = 512.0 MiB (= 0.5 GiB).
      Function    Best Rate MB/s  Avg time     Min time     Max time
      Copy:           26000.0     0.05     0.04     0.06
      Triad:          20000.0     0.09     0.08     0.10
      Solution Validates: avg error less than 1.000000e-13 on all three arrays
    k.csv: &kernel "name,flops,bytes,seconds\naxpy,1e9,1e10,1\n"
    benchfolio.yaml: "roofline: {roofs: [{name: FMA, gflop_s: 100}]}"
  run: report in --strict
  rows:
    - {table: roofline_roofs, where: {kind: memory}, count: 1, equal: {value: 20, basis: measured}}
    - {table: roofline_points, equal: {roof_pct: 50, ridge: 5, machine: configured, memory_machine: stream}}

- name: STREAM does not displace a machine's own memory ceiling
  files: &both
    stream.log: *stream
    k.csv: *kernel
    ert.json: '{"empirical": {"gflops": {"data": [["peak", 50]]}, "gbytes": {"data": [["DRAM", 40]]}}}'
  run: report in --strict
  rows: [{table: roofline_points, equal: {roof_pct: 25}}]

- name: STREAM does displace it when it is named
  files: *both
  run: report in --strict --set roofline.machine=stream
  rows: [{table: roofline_points, equal: {roof_pct: 50, peak: 50}}]

- name: a CPU's STREAM is no ceiling for a GPU's kernels
  files:
    stream.log: *stream
    gpu.csv: |
      "ID","Kernel Name","gpu__time_duration.sum","dram__bytes.sum","sm__ops_path_tensor_src_fp16.sum"
      "","","ns","byte",""
      "0","gemm","1000","500000","4000000"
  run: report in --strict
  rows: [{table: roofline_points, equal: {gflop_s: 4000, machine: null}}]

- name: BabelStream's largest valid run counts, in the unit of its heading
  files:
    out.txt: |
      BabelStream
      Array size: 4.0 MiB (=0.0 GiB)
      Function    MiBytes/sec Min (sec)   Max         Average
      Triad       9000000.000 0.00001     0.00001     0.00001
      BabelStream
      Array size: 900.0 MiB (=0.9 GiB)
      Init: 0.1 s (=7000000.0 MiBytes/sec)
      Function    MiBytes/sec Min (sec)   Max         Average
      Triad       1000000.000 0.00270     0.00280     0.00275
      Dot         1100000.000 0.00160     0.00170     0.00165
      BabelStream
      Array size: 2000.0 MiB (=2.0 GiB)
      Validation failed on a[]. Average error 0.1
      Function    MiBytes/sec Min (sec)   Max         Average
      Triad       5000000.000 0.00270     0.00280     0.00275
  rows: [{table: roofline_roofs, count: 1, equal: {value: 1048.576}}]
  has: {stderr: 'out.txt:13: warning: STREAM run failed: its validation'}

- name: BabelStream's CSV, its Triad alone, and two devices in one log
  files:
    a.csv: |
      phase,n_elements,sizeof,max_mbytes_per_sec,runtime
      Init,1000,8,9e+06,0.1
      function,num_times,n_elements,sizeof,max_mbytes_per_sec,min_runtime,max_runtime,avg_runtime
      Copy,100,1000,8,1.5e+06,0.1,0.1,0.1
      Triad,100,1000,8,1.25e+06,0.1,0.1,0.1
    b.txt: |
      BabelStream
      Running triad 100 times
      Using OpenCL device Small
      Bandwidth (GB/s):  70.500
      BabelStream
      Running triad 100 times
      Using OpenCL device Large
      Bandwidth (GB/s):  300.000
  run: report in --strict
  rows:
    - {table: roofline_roofs, where: {machine: a}, equal: {value: 1250}}
    - {table: roofline_roofs, where: {machine: "b, Small"}, equal: {value: 70.5}}
    - {table: roofline_roofs, count: 3}

- name: rocprof-compute's ceilings hold each kernel to its own pipe
  files:
    roofline.csv: |
      device,HBMBw,HBMBwLow,hbmBwHigh,L2Bw,MALLBw,FP32Flops,FP32FlopsLow,FP64Flops,MFMAF16Flops,MFMAF8Flops,MFMAI8Ops
      0,990,1,9999,4000,0,20000,1,10000,160000,N/A,300000
      1,1000,1,9999,4000,0,20000,1,10000,160000,nan,300000
      2,1030,1,9999,4000,0,20000,1,10000,160000,0,300000
    k.csv: |
      name,precision,flops,bytes,seconds
      gemm,double,5e12,1e9,1
      gemm,fp16 MFMA,5e12,1e9,1
      plain,,5e12,1e9,1
      odd,bf16,5e12,1e9,1
  rows:
    - {table: roofline_roofs, count: 5}
    - {table: roofline_roofs, where: {name: HBM}, equal: {value: 1000, ridge: 20}}
    - {table: roofline_points, where: {label: "gemm, FP64"}, equal: {roof_pct: 50}}
    - {table: roofline_points, where: {label: "gemm, FP16 tensor"}, equal: {roof_pct: 3.125}}
    - {table: roofline_points, where: {variant: plain}, equal: {roof_pct: 25, ceiling: FP32}}
    - {table: roofline_points, where: {variant: odd}, equal: {roof_pct: null}}
    - {table: metrics, where: {dimensions: "variant=gemm, precision=FP64"}, count: 1}
  has: {stderr: BF16 kernels have no roof}

- name: GPUs that differ get a warning
  files: {roofline.csv: "device,HBMBw,L2Bw,FP32Flops\n0,1000,4000,20000\n1,500,4000,20000\n"}
  has: {stderr: 'differ by more than 10% in HBM;'}

- name: likwid's double precision is held to ERT's FP64 ceiling, not its higher FP32
  fixtures: [roofline/likwid.txt, roofline/ert.json]
  rows:
    - {table: roofline_points, where: {variant: solve}, equal: {peak: 100, peak_pct: 4, ceiling: FP64 GFLOPs}}
    - {table: metrics, where: {dimensions: "variant=solve, precision=DP, threads=2"}, count: 1}

- name: a kernel gets the ceilings of its own count of threads
  files: &by_threads
    stream.log: |
      STREAM version $Revision: 5.10 $
      Number of Threads counted = 1
      Function    Best Rate MB/s  Avg time     Min time     Max time
      Triad:          10000.0     0.09     0.08     0.10
      STREAM version $Revision: 5.10 $
      Number of Threads counted = 8
      Function    Best Rate MB/s  Avg time     Min time     Max time
      Triad:          40000.0     0.09     0.08     0.10
    k.csv: "name,threads,flops,bytes,seconds\none,1,1e9,1e10,2\neight,8,1e9,1e10,1\nany,,1e9,1e10,1\nfour,4,1e9,1e10,1\n"
    benchfolio.yaml: "roofline: {roofs: [{name: FMA, gflop_s: 10, threads: 1}, {name: FMA, gflop_s: 80, threads: 8}]}"
  rows:
    - {table: roofline_points, where: {variant: one}, equal: {roof_pct: 50, peak: 10}}
    - {table: roofline_points, where: {variant: eight}, equal: {roof_pct: 25, peak: 80}}
    - {table: roofline_points, where: {variant: any}, equal: {roof_pct: 25, peak: 80}}
    - {table: roofline_points, where: {variant: four}, equal: {roof_pct: null, bound: null}}
    - {table: diagnostics, where: {code: other-threads}, count: 1}

- name: ERT's ceilings are for its processes times its threads
  files:
    k.csv: "name,threads,flops,bytes,seconds\none,1,1e9,1e10,1\nall,12,1e9,1e10,1\n"
    ert.json: |
      {"empirical": {"gflops": {"data": [["peak", 50]], "metadata": {"MPI_PROCS": 2, "OPENMP_THREADS": 6}},
                     "gbytes": {"data": [["DRAM", 40]]}}}
  rows:
    - {table: roofline_points, where: {variant: all}, equal: {roof_pct: 25}}
    - {table: roofline_points, where: {variant: one}, equal: {roof_pct: null}}
