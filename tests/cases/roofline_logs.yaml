- name: repeats, roofs, bounds and speed-ups
  files: &two_variants
    measurements/baseline/x86/a.log: |
      warming up
      === N_P=10 N_ITER=4 ===
      T(n): 700 cycles
      Q(n) per iteration: 400
      === N_P=100 N_ITER=4 ===
      T(n): 8,000.0
      Q(n) per iteration: 2.5e2
    measurements/baseline/x86/b.log: |
      [12:00:01] === N_P=10 N_ITER=4 ===
      [12:00:02] T(n): 9e+02
      [12:00:02] Q(n) per iteration: 400 bytes
    measurements/simd/x86/a.log: |
      === N_P=100 N_ITER=8 ===
      T(n): 4000
      Q(n) per iteration: 250
    benchfolio.yaml: |
      roofline:
        flops: {baseline: 5 * n_obs * n_p, simd: lanes * n_p + 2 * n_p}
        constants: {lanes: 8}
        roofs:
          - {name: scalar, flops_per_cycle: 2}
          - {name: FMA, flops_per_cycle: 8}
          - {name: L2, bytes_per_cycle: 32}
          - {name: DRAM, bytes_per_cycle: 4}
  run: report in --strict
  rows:
    - table: roofline_points
      where: {variant: baseline, n: 10}
      equal: {repeats: 2, flops: 400, bytes: 1600, cycles: 800, intensity: 0.25, flops_per_cycle: 0.5,
              roof_pct: 50, bound: memory, spread_pct: 17.67767, performance_low: 0.4444444,
              performance_high: 0.5714286, gflop_s: null, above_roof: false}
    - {table: roofline_points, where: {variant: simd}, equal: {intensity: 4, roof_pct: 25, bound: compute, speedup: 4}}
    - {table: roofline_roofs, where: {name: DRAM}, equal: {ridge: 2, forms_roof: true}}
    - {table: roofline_roofs, where: {name: L2}, equal: {ridge: 0.25, forms_roof: false}}
    - {table: roofline_roofs, where: {name: scalar}, equal: {ridge: 0.5}}
    - {table: metrics, where: {name: "simd, x86, n = 100"}, equal: {value: 2, unit: flop/cycle, better: higher}}
  has:
    report/summary.md: '4.00× as fast as'
    report/report.pdf: ['FMA, 8', 'simd']
    report/data/classic/results_x86.csv: '\Avariant,n,n_iter,W,Q_per_iter,I,cycles,flops_per_cycle\nbaseline,10,4,400,400.0,0.25,800.0,0.500\nbaseline,100,4,4000,250.0,4.00,8000.0,0.500\nsimd,'

- name: the command prints, writes classic files and takes a reference
  files: *two_variants
  run: roofline in --reference simd --out-dir out/classic
  has:
    stdout: 'at best 0.250× as fast as\s+simd'
    out/classic/results_x86.csv: '^simd,100,8,8000,250.0,4.00,4000.0,2.000$'

- name: a clock rate converts cycles
  files: *two_variants
  run: report in --set roofline.clock_ghz=2.5
  rows:
    - {table: roofline_points, where: {variant: simd}, equal: {seconds: 1.6e-6, gflop_s: 5}}
    - {table: roofline_roofs, where: {name: DRAM}, equal: {value: 4, unit: B/cycle, per_second: 10}}

- name: measured ceilings win over configured ones
  files: *two_variants
  fixtures: roofline/ert.json
  run: report in --set roofline.clock_ghz=2
  rows:
    - {table: roofline_points, where: {variant: simd}, equal: {machine: ert, roof: 40, roof_pct: 5, bound: memory}}

- name: without a clock rate, configured ceilings by the cycle still apply
  files: *two_variants
  fixtures: roofline/ert.json
  run: report in --strict
  rows: [{table: roofline_points, where: {variant: simd}, equal: {machine: configured, roof_pct: 25}}]

- name: a point above its roof is flagged
  files: *two_variants
  run: report in --set roofline.constants.lanes=78
  rows: [{table: roofline_points, where: {above_roof: true}, count: 1, equal: {variant: simd, roof_pct: 200}}]
  has: {stderr: 'a.log:1: warning: simd, x86, n = 100 is above its roof'}

- name: the baseline run is drawn and tabled
  files: *two_variants
  before: report in -o earlier --set roofline.constants.lanes=13
  run: report in --baseline earlier/results.json
  has: {report/report.pdf: ['baseline run', 'simd .* 2\.00 +3\.00 +compute']}

- name: an unknown reference is named
  files: *two_variants
  run: report in --set roofline.reference=smid
  rows: [{table: roofline_points, equal: {speedup: null}}]
  has: {stderr: 'did you mean simd'}

- name: an unknown name in a formula is a configuration error with its position
  files: *two_variants
  run: report in --set "roofline.flops.simd=2 * np"
  exit: 2
  has: {stderr: "simd, position 5: unknown name 'np'"}
  absent: report

- name: a formula is not Python code
  files: *two_variants
  run: report in --set "roofline.flops.simd=__import__('os')"
  exit: 2
  has: {stderr: "position 1: unknown function"}

- name: a formula that fails at one size costs only that size
  files: *two_variants
  run: report in --set "roofline.flops.baseline=9000 // (n_p - 10)"
  rows:
    - {table: roofline_points, where: {variant: baseline, n: 10}, equal: {flops: null, cycles: 800}}
    - {table: roofline_points, where: {variant: baseline, n: 100}, equal: {flops: 400}}
  has: {stderr: 'position 6: division by zero'}

- name: a ceiling needs exactly one measure
  files: *two_variants
  run: 'report in --set "roofline.roofs=[{name: DRAM, gb_s: 3, gflop_s: 4}]"'
  exit: 2
  has: {stderr: 'ceiling 1: needs exactly one of'}

- name: unequal repeats are averaged an iteration at a time, and no Q gives no intensity
  files:
    measurements/v/arm/a.log: "=== N_P=5 N_ITER=10 ===\nT(n): 100\nQ(n) per iteration: 30\n=== N_P=6 N_ITER=1 ===\nT(n): 12\n"
    measurements/v/arm/b.log: "=== N_P=5 N_ITER=100 ===\nT(n): 3000\nQ(n) per iteration: 50\n"
  run: report in --set roofline.flops.v=4*n_p
  rows:
    - {table: roofline_points, where: {n: 5}, equal: {n_iter: 100, cycles: 2000, flops_per_cycle: 1, intensity: 0.5}}
    - {table: roofline_points, where: {n: 6}, equal: {flops_per_cycle: 2, intensity: null, bound: null}}
    - {table: diagnostics, where: {code: /unequal-/, severity: warning}, count: 2}
    - {table: diagnostics, where: {code: no-ceilings, severity: note}}
  has: {report/data/classic/results_arm.csv: '^v,6,1,24,,,12.0,2.000$'}

- name: blocks that are not understood are left out with their lines
  files:
    measurements/v/x86/a.log: |
      === N_P=1 N_ITER=1 ===
      Q(n) per iteration: 8
      === N_P=2 N_ITER=0 ===
      T(n): 5
      === N_P=3 N_ITER=1 ===
      T(n): -4
      === N_P=4 N_ITER=1 ===
      T(n): nan
      === N_P=5 N_ITER=1 ===
      T(n): 12 ms
      === N_P=6 N_ITER=1 ===
      T(n): 60
      == N_P=7 N_ITER=1
      T(n): 70
  rows:
    - {table: roofline_points, count: 1, equal: {n: 6, cycles: 60}}
    - {table: inputs, equal: {status: partial}}
  has: {stderr: ['a.log:1: .* no T', 'a.log:3:', 'a.log:6:', 'a.log:8:', 'a.log:10:', 'a.log:14:']}

- name: a last number counts only if it is as complete as the one before
  files:
    measurements/whole/x86/a.log: "=== N_P=1 N_ITER=1 ===\nT(n): 10.5\n=== N_P=9 N_ITER=1 ===\nT(n): 95.5"
    measurements/decimals/x86/a.log: "=== N_P=1 N_ITER=1 ===\nT(n): 10.5\n=== N_P=9 N_ITER=1 ===\nT(n): 95"
    measurements/digits/x86/a.log: "=== N_P=1 N_ITER=1 ===\nT(n): 100\n=== N_P=9 N_ITER=1 ===\nT(n): 95"
  rows:
    - {table: roofline_points, where: {n: 9}, count: 1, equal: {variant: whole, cycles: 95.5}}
    - {table: diagnostics, where: {code: cut-short}, count: 2}

- name: every architecture has its own counts, ceilings and classic file
  files:
    measurements/v/x86/a.log: &block "=== N_P=10 N_ITER=1 ===\nT(n): 100\nQ(n) per iteration: 10\n"
    measurements/v/arm/a.log: *block
    measurements/w/arm/a.log: *block
    counts.csv: "variant;n;flops\nw;10;300\n"
    benchfolio.yaml: |
      roofline:
        flops: {v: 10 * n_p, arm/v: 20 * n_p}
        roofs:
          - {name: peak, flops_per_cycle: 10}
          - {name: DRAM, bytes_per_cycle: 9}
          - {name: NEON, flops_per_cycle: 4, arch: arm}
          - {name: DRAM, bytes_per_cycle: 9, arch: arm}
  run: report in --strict
  rows:
    - {table: roofline_points, where: {arch: x86}, equal: {flops: 100, roof_pct: 10}}
    - {table: roofline_points, where: {arch: arm, variant: v}, equal: {flops: 200, roof_pct: 50}}
    - {table: roofline_points, where: {variant: w}, equal: {flops: 300, roof_pct: 75}}
  has: {report/data/classic/results_arm.csv: '^w,', report/data/classic/results_x86.csv: '^v,'}

- name: counts that disagree are reported
  files:
    measurements/v/x86/a.log: *block
    counts.csv: "variant,n,flops\nv,10,300\n"
  run: report in --set roofline.flops.v=n_p
  rows: [{table: roofline_points, equal: {flops: 10}}]
  has: {stderr: '10 flops by its formula, which is used, but 300 by its table'}

- name: without flops there are still cycles and speed-ups over the slowest
  files:
    measurements/fast/x86/a.log: *block
    measurements/slow/x86/a.log: "=== N_P=10 N_ITER=2 ===\nT(n): 600\n"
  rows:
    - {table: roofline_points, where: {variant: fast}, equal: {flops: null, reference: slow, speedup: 3}}
    - {table: metrics, where: {name: /slow/}, equal: {value: 300, unit: cycles, better: lower}}
  has: {stderr: 'warning: fast on x86 has no flop count'}

- name: a speed-up has the interval of both variants' repeats
  files:
    measurements/slow/x86/0.log: "=== N_P=10 N_ITER=1 ===\nT(n): 600\n"
    measurements/slow/x86/1.log: "=== N_P=10 N_ITER=1 ===\nT(n): 620\n"
    measurements/slow/x86/2.log: "=== N_P=10 N_ITER=1 ===\nT(n): 580\n"
    measurements/fast/x86/0.log: "=== N_P=10 N_ITER=1 ===\nT(n): 200\n"
    measurements/fast/x86/1.log: "=== N_P=10 N_ITER=1 ===\nT(n): 210\n"
    measurements/fast/x86/2.log: "=== N_P=10 N_ITER=1 ===\nT(n): 190\n"
    measurements/fast/x86/3.log: "=== N_P=10 N_ITER=1 ===\nT(n): 200\n"
  rows: # Welch's interval on the logarithm, from SciPy
    - {table: roofline_points, where: {variant: fast}, equal: {speedup: 3, speedup_ci_low: 2.790007, speedup_ci_high: 3.225799}}
    - {table: roofline_points, where: {variant: slow}, equal: {speedup: 1, speedup_ci_low: null}}
  has: {report/summary.md: '95% interval: 2.79× to 3.23×'}

- name: a log outside the usual folders is named by those below the PATH
  files: {blocked.log: *block}
  run: report in/blocked.log
  rows: [{table: roofline_points, equal: {variant: blocked, arch: null}}]

- name: ceilings by the second do not apply to cycles without a clock rate
  files: {measurements/v/x86/a.log: *block}
  fixtures: roofline/ert.json
  run: report in --set roofline.flops.v=n_p
  rows: [{table: roofline_points, equal: {roof_pct: null}}]
  has: {stderr: 'roofline.clock_ghz'}
