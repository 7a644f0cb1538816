# Made up, in the form of md.log, with most lines cut.
- name: its sample
  files:
    md.log: |2
                            :-) GROMACS - gmx mdrun, 2025.1 (-:
      Running on 2 nodes with total 64 cores, 128 processing units
         dt                             = 0.002
      Using 16 MPI processes
      Using 4 OpenMP threads per MPI process
      There are: 81000 Atoms
      Started mdrun on rank 0 Mon Mar  2 10:00:00 2026

                     Core t (s)   Wall t (s)        (%)
             Time:     2764.800       43.200     6400.0
                       (ns/day)    (hour/ns)    (ms/step)  (Matom*steps/s)
      Performance:       40.000        0.600        4.320           18.750
      Finished mdrun on rank 0 Mon Mar  2 10:00:44 2026
  rows:
    - {table: benchmarks, where: {main: true}, count: 1, equal: {name: mdrun/atoms=81000/nodes=2/ranks=16/threads=4, value: 40, unit: ns/day, better: higher}}
    - {table: benchmarks, where: {metric: wall_time}, count: 1, equal: {value: 43.2}}

- name: a fatal error, and a log that stops
  files:
    a.log: |
      :-) GROMACS - gmx mdrun, 2021.4 (-:
      Using 8 MPI threads
      Started mdrun on rank 0 Mon Mar  2 10:00:00 2026
      Fatal error:
      Too many LINCS warnings (1000)
    b.log: |
      :-) GROMACS - gmx mdrun, 2021.4 (-:
      Using 4 MPI threads
      Started mdrun on rank 0 Mon Mar  2 10:00:00 2026
                 Step           Time
  rows:
    - {table: benchmarks, where: {name: mdrun/ranks=8}, count: 1, equal: {failure: /LINCS/}}
    - {table: benchmarks, where: {name: mdrun/ranks=4}, count: 1, equal: {failure: it did not finish}}
