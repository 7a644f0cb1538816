# Output of perf 6.1; the second block is made up.
- name: its sample
  files:
    p.txt: |
      # started on Sat Dec 26 09:12:51 2026

       Performance counter stats for 'sleep 0.1' (3 runs):

                    1.82 msec task-clock                       #    0.016 CPUs utilized            ( +-  9.73% )
                       1      context-switches                 #  638.361 /sec
                       0      cpu-migrations                   #    0.000 /sec
                      75      page-faults                      #   47.877 K/sec                    ( +-  0.77% )
         <not supported>      cycles
         <not supported>      instructions
         <not supported>      branches
         <not supported>      branch-misses

                 0.11348 +- 0.00111 seconds time elapsed  ( +-  0.97% )

       Performance counter stats for './sort':

           2,500,000,000      task-clock                       #    0.998 CPUs utilized
           7,100,200,300      cycles:u                         #    2.840 GHz

             2.505000000 seconds time elapsed
  rows:
    - {table: benchmarks, where: {name: "sleep 0.1", metric: time}, count: 1, equal: {value: 0.11348}}
    - {table: benchmarks, where: {name: "sleep 0.1", metric: task-clock}, count: 1, equal: {value: 0.00182}}
    - {table: benchmarks, where: {name: "sleep 0.1", metric: page-faults}, count: 1, equal: {value: 75, better: null}}
    - {table: benchmarks, where: {name: "./sort", metric: task-clock}, count: 1, equal: {value: 2.5}}
    - {table: benchmarks, where: {name: "./sort", metric: cycles}, count: 1, equal: {value: 7100200300, better: lower}}
    - {table: benchmarks, where: {name: sleep 0.1, metric: cycles}, count: 0}
