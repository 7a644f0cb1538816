# Made up, in the forms that netlib's HPL and NVIDIA's print.
- name: its sample
  files:
    s.out: |
      HPLinpack 2.3  --  High-Performance Linpack benchmark  --   December 2, 2018
      The following parameter values will be used:
      T/V                N    NB     P     Q               Time                 Gflops
      --------------------------------------------------------------------------------
      WR11C2R4       30000   192     2     3              90.00             2.0001e+02
      HPL_pdgesv() start time Mon Mar  2 10:00:00 2026

      ||Ax-b||_oo/(eps*(||A||_oo*||x||_oo+||b||_oo)*N)=   2.00000000e-03 ...... PASSED
      T/V                N    NB     P     Q               Time                 Gflops
      WR11C2R4       30000   256     2     3              45.00             4.0003e+02
      ||Ax-b||_oo/(eps*(||A||_oo*||x||_oo+||b||_oo)*N)=   7.00000000e+09 ...... FAILED
  rows:
    - {table: benchmarks, where: {name: "HPL/ranks=6/N=30000/NB=192/P=2/Q=3", main: true}, count: 1, equal: {value: 200.01, unit: GFLOP/s, better: higher}}
    - {table: benchmarks, where: {name: /NB=192/, metric: wall_time}, count: 1, equal: {value: 90, better: null}}
    - {table: benchmarks, where: {name: /NB=256/, metric: throughput}, count: 1, equal: {value: null, failure: its residual check failed}}

- name: NVIDIA's rate is the total, and a run without a row failed
  files:
    a.out: |
      HPL-NVIDIA 24.3.0  -- NVIDIA accelerated HPL benchmark -- NVIDIA
      HPLinpack 2.1  --  High-Performance Linpack benchmark  --   October 26, 2012
      The following parameter values will be used:
      T/V                N    NB     P     Q         Time          Gflops (   per GPU)
      WC0           120000  1024     2     1        16.00       7.200e+04 ( 3.600e+04)
      Finished      1 tests with the following results:
    cut.out: |
      HPLinpack 2.3  --  High-Performance Linpack benchmark  --   December 2, 2018
      The following parameter values will be used:
      T/V                N    NB     P     Q               Time                 Gflops
      WR11C2R4       30000   192     2     3              90.00             2.0001e+02
    b.out: |
      HPLinpack 2.3  --  High-Performance Linpack benchmark  --   December 2, 2018
      Gflops : Rate of execution for solving the linear system.
      The following parameter values will be used:
      Column=000000192 Fraction= 0.6% Gflops=2.100e+02
  rows:
    - {table: benchmarks, where: {source: in/a.out, metric: throughput}, count: 1, equal: {value: 72000}}
    - {table: benchmarks, where: {source: in/b.out}, count: 1, equal: {failure: it did not finish}}
    - {table: benchmarks, where: {source: in/cut.out, name: HPL}, count: 1, equal: {failure: it ended between two tests}}
