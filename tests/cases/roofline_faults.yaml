- name: likwid on Arm counts all flops once, at the A64FX's vector width
  files:
    grace.txt: |
      Region fft, Group 1: MEM_SP
      +---+---+
      | Metric | HWThread 0 |
      | Runtime (gettimeofday) [s] | 4 |
      | FP rate [MFLOP/s] | 900 |
      | SVE FP rate [MFLOP/s] | 700 |
      | Scalar/NEON FP rate [MFLOP/s] | 200 |
      | Memory bandwidth [MBytes/s] | 300 |
    a64fx.txt: |
      Region gemm, Group 1: MEM_HP
      +---+---+
      | Metric | HWThread 0 | HWThread 1 |
      | Runtime (RDTSC) [s] | 1 | 1 |
      | HP (FP) [MFLOP/s] | 10 | 10 |
      | HP (FP+SVE128) [MFLOP/s] | 110 | 110 |
      | HP (FP+SVE256) [MFLOP/s] | 210 | 210 |
      | HP (FP+SVE512) [MFLOP/s] | 410 | 410 |
      | Memory bandwidth [MBytes/s] | 100 | 105 |
  run: report in --strict
  rows:
    - {table: roofline_points, where: {variant: fft}, equal: {gflop_s: 0.9, intensity: 3, seconds: 4}}
    - {table: roofline_points, where: {variant: gemm}, equal: {gflop_s: 0.82, intensity: 4, precision: HP}}

- name: an overflowed counter gives a warning and no number
  files:
    run.txt: |
      Region bytes, Group 1: MEM_DP
      +---+---+
      | Metric | HWThread 0 |
      | Runtime (RDTSC) [s] | 2 |
      | DP [MFLOP/s] | 700 |
      | Memory bandwidth [MBytes/s] | 9.0e+09 |
      | Operational intensity | 7.8e-08 |
      Region flops, Group 1: MEM_DP
      | Metric | HWThread 0 |
      | Runtime (RDTSC) [s] | 2 |
      | DP [MFLOP/s] | 1.4e+08 |
      | Memory bandwidth [MBytes/s] | 900 |
  rows:
    - {table: roofline_points, count: 1, equal: {variant: bytes, gflop_s: 0.7, intensity: null, bytes: null}}
    - {table: diagnostics, where: {code: impossible, severity: warning}, count: 2}

- name: impossible rates and ceilings get a warning, even without a roof
  files:
    k.csv: "name,flops,bytes,seconds\nremoved,2e12,8,1e-9\ncopy,10,4e12,1e-6\nfine,1e9,1e9,1\n"
    m.json: '{"empirical": {"gbytes": {"data": [["DRAM", 9e10]]}}}'
  rows: [{table: diagnostics, where: {code: impossible, severity: warning}, count: 3}]
  lacks: {stderr: fine}

- name: rows of totals are not kernels, but a kernel called sum is
  files:
    last.csv: "name,flops,bytes,seconds\na,100,10,1\nb,300,10,1\nTOTAL,400,20,2\nMean,200,10,1\n"
    first.csv: "name,flops,bytes,seconds\nTotal,70,20,2\nc,30,10,1\nd,40,10,1\n"
    reduction.csv: "name,flops,bytes,seconds\ne,10,8,1\nf,20,8,1\nsum,5,8,1\nTotal,35,24,3\n"
  run: report in --strict
  rows:
    - {table: roofline_points, count: 7, total: {flops: 505}}
    - {table: diagnostics, where: {code: total-row}, count: 4}

- name: timings beside flop counts are not a table of flop counts
  files:
    timed.csv: "variant,n,flops,Median (ms)\nnaive,8,1024,3.5\n"
    counts.csv: "variant,n,flops,timesteps,notes\nnaive,8,1024,1,by hand\n"
    measurements/naive/x86/a.log: "=== N_P=8 N_ITER=1 ===\nT(n): 512\n"
  rows:
    - {table: inputs, where: {reader: flop-csv}, count: 1, equal: {path: in/counts.csv}}

- name: a set-up region stays in the table, and off the roofline's axes
  files:
    k.csv: "name,flops,bytes,seconds\nsetup,9,8e9,1\nsolve,2e9,8e9,1\nsmooth,1e9,8e9,1\n"
  rows: [{table: roofline_points, count: 3}]
  has: {report/index.html: 'almost no flops: setup'}

- name: ninja lines that were logged a little late stay in their build
  files:
    b/.ninja_log: |
      # ninja log v5
      0	4000	1700000004000000000	a.o	a1
      0	3950	1700000003950000000	b.o	b1
      4000	6000	1700000006000000000	c.o	c1
      3950	5990	0	check	d1
      6000	7000	1700000007000000000	app	e1
  run: report in --strict
  rows: [{table: build_summary, equal: {steps: 5, busy_s: 7, lanes: 2}}]

- name: a later ninja build that ends a little sooner is still another build
  files:
    b/.ninja_log: |
      # ninja log v5
      0	4000	1700000004000000000	a.o	a1
      10	3990	1700000012000000000	b.o	b1
  rows: [{table: build_summary, equal: {steps: 1, sum_s: 3.98}}]
