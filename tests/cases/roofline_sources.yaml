- name: ERT alone gives each level and its ridge, and no host name
  fixtures: roofline/ert.json
  rows:
    - {table: roofline_roofs, count: 5, equal: {basis: measured}}
    - {table: roofline_roofs, where: {name: DRAM}, equal: {value: 20, specified: 25.6, ridge: 10, unit: GB/s}}
    - {table: roofline_roofs, where: {name: L1}, equal: {ridge: 0.5}}
  has: {report/summary.md: 'below 10.0 flop/byte'}
  lacks: {report/results.json: secret-node}

- name: a specification stands in for what was not measured
  files:
    m.json: '{"empirical": {"gbytes": {"data": [["DRAM", 9], ["L1", -1]]}}, "spec": {"gflops": {"data": [["GFLOPs", 45]]}}}'
  rows:
    - {table: roofline_roofs, where: {kind: compute}, equal: {value: 45, basis: specified, ridge: 5}}
    - {table: roofline_roofs, count: 2}
  has: {stderr: 'item 2 of empirical.gbytes.data'}

- name: kernels from a CSV, with repeats and bad rows
  fixtures: roofline/ert.json
  files:
    kernels.csv: |
      Name,Flops,Bytes,Seconds
      copy,1e9,4e9,0.3
      copy,1e9,4e9,0.5
      gemm,3e11,1e10,2
      fft,1e9,,1
      idle,1e9,1e9,0
      Total,,,3.8
  rows:
    - {table: roofline_points, where: {variant: copy}, equal: {repeats: 2, gflop_s: 2.5, roof_pct: 50, bound: memory}}
    - {table: roofline_points, where: {variant: gemm}, equal: {roof_pct: 75, bound: compute, speedup: null}}
    - {table: roofline_points, where: {variant: fft}, equal: {roof_pct: null, peak_pct: 0.5}}
    - {table: roofline_points, count: 3}
  has: {stderr: ['kernels.csv:6:', 'kernels.csv:7:']}

- name: kernels of one name that do different work are not averaged
  files: {k.csv: "name,flops,bytes,cycles\ngemm,100,10,50\ngemm,800,40,200\n"}
  rows:
    - {table: roofline_points, where: {label: "gemm, no. 1"}, equal: {flops_per_cycle: 2}}
    - {table: roofline_points, where: {label: "gemm, no. 2"}, equal: {flops_per_cycle: 4}}

- name: kernels take the ceilings that lie beside them
  files:
    a/k.csv: &kernel "name,flops,bytes,seconds\ngemm,5e9,1e6,1\n"
    b/k.csv: *kernel
    a/roofline.json: &slow '{"empirical": {"gflops": {"data": [["peak", 10]]}, "gbytes": {"data": [["DRAM", 1]]}}}'
    b/roofline.json: &fast '{"empirical": {"gflops": {"data": [["peak", 50]]}, "gbytes": {"data": [["DRAM", 1]]}}}'
  run: report in --strict
  rows:
    - {table: roofline_points, where: {source: in/a/k.csv}, equal: {roof_pct: 50}}
    - {table: roofline_points, where: {source: in/b/k.csv}, equal: {roof_pct: 10}}

- name: of two machines that suit equally, neither is guessed
  files: &two_machines {k.csv: *kernel, slow.json: *slow, fast.json: *fast}
  rows: [{table: roofline_points, equal: {roof_pct: null}}]
  has: {stderr: 'both fast and slow'}

- name: a setting chooses the machine
  files: *two_machines
  run: report in --strict --set roofline.machine=slow
  rows: [{table: roofline_points, equal: {roof_pct: 50}}]

- name: an ERT file named after an architecture serves only that one
  files:
    k.csv: "name,arch,flops,bytes,seconds\ngemm,arm,5e9,1e6,1\ngemm,x86,5e9,1e6,1\n"
    roofline_arm.json: *slow
  rows:
    - {table: roofline_points, where: {arch: arm}, equal: {roof_pct: 50}}
    - {table: roofline_points, where: {arch: x86}, equal: {roof_pct: null}}

- name: likwid's threads add up their flops and bytes, not their times and intensities
  fixtures: roofline/likwid.txt
  run: report in --strict
  rows:
    - {table: roofline_points, count: 2}
    - table: roofline_points
      where: {variant: solve}
      equal: {threads: 2, gflop_s: 4, intensity: 0.5, seconds: 2, flops: 8.0e+9, bytes: 1.6e+10}
    - {table: roofline_points, where: {variant: "assemble, pass 1"}, equal: {gflop_s: 1.5, intensity: 0.25, flops: 37500}}
    - {table: metrics, where: {name: "solve, DP, 2 threads"}, equal: {value: 4, unit: GFLOP/s}}

- name: likwid without markers, in single precision
  files:
    out.txt: |
      Group 1: MEM_SP
      +-----------------------------+------------+
      |            Metric           | HWThread 3 |
      +-----------------------------+------------+
      |     Runtime (RDTSC) [s]     |     4.0000 |
      |         SP [MFLOP/s]        |   900.0000 |
      | Memory bandwidth [MBytes/s] |   300.0000 |
      +-----------------------------+------------+
  rows: [{table: roofline_points, count: 1, equal: {variant: whole run, precision: SP, gflop_s: 0.9, intensity: 3}}]

- name: a likwid row that is cut short gives no value
  files:
    out.txt: "Group 1: MEM_DP\n+---+---+\n| Metric | Core 0 |\n| DP [MFLOP/s] | 900.0 |\n| Memory bandwidth [MBytes/s] | 30"
  rows:
    - {table: roofline_points, equal: {gflop_s: 0.9, intensity: null}}
    - {table: inputs, equal: {status: partial}}
