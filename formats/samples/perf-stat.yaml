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

# Made up, in the form that the tool prints.
- name: modifiers, kinds of core, units, processors and signals
  files:
    p.txt: |2
       Performance counter stats for './a':

           9,000      cycles:u
             100      cycles:k
           7,000      cpu_core/instructions/
           <not counted>      cpu_atom/instructions/        (0.00%)
           12.50 Joules power/energy-pkg/

             1.003000000 seconds time elapsed

            17      stray
       Performance counter stats for 'system wide':

      CPU0      300      cycles
      CPU1      500      cycles

             1.003000000 seconds time elapsed

      ./b: Killed

       Performance counter stats for './b':

            1.55 msec task-clock

             1.003000000 seconds time elapsed
  rows:
    - {table: benchmarks, where: {name: "./a/modifier=u", metric: cycles}, count: 1, equal: {value: 9000}}
    - {table: benchmarks, where: {name: "./a/modifier=k", metric: cycles}, count: 1, equal: {value: 100}}
    - {table: benchmarks, where: {name: "./a", metric: time}, count: 1, equal: {value: 1.003}}
    - {table: benchmarks, where: {metric: cpu_core/instructions/}, count: 1, equal: {value: 7000, better: lower}}
    - {table: benchmarks, where: {metric: /atom|stray/}, count: 0}
    - {table: benchmarks, where: {name: "./a", metric: power/energy-pkg/}, count: 1, equal: {value: 12.5}}
    - {table: benchmarks, where: {name: "system wide/cpu=CPU1", metric: cycles}, count: 1, equal: {value: 500}}
    - {table: benchmarks, where: {name: "./b", metric: time}, count: 1, equal: {value: null, failure: "/Killed/"}}

- name: other locales
  files:
    fr.txt: |2
       Performance counter stats for './fr':

           2 500,25 msec task-clock
           7 100 200      cycles

             2,600000000 seconds time elapsed
    de.txt: |2
       Performance counter stats for './de':

           7.100      cycles

             2,600000000 seconds time elapsed
    ch.txt: |2
       Performance counter stats for './ch':

           7’100’200      cycles

             1.003000000 seconds time elapsed
    in.txt: |2
       Performance counter stats for './in':

           7,10,02,003      cycles

             1.003000000 seconds time elapsed
  rows:
    - {table: benchmarks, where: {name: "./fr", metric: task-clock}, count: 1, equal: {value: 2.50025}}
    - {table: benchmarks, where: {name: "./fr", metric: cycles}, count: 1, equal: {value: 7100200}}
    - {table: benchmarks, where: {name: "./fr", metric: time}, count: 1, equal: {value: 2.6}}
    - {table: benchmarks, where: {name: "./de", metric: cycles}, count: 1, equal: {value: 7100}}
    - {table: benchmarks, where: {name: "./ch", metric: cycles}, count: 1, equal: {value: 7100200}}
    - {table: benchmarks, where: {name: "./in", metric: cycles}, count: 1, equal: {value: 71002003}}
    - {table: diagnostics, where: {code: unread-line}, count: 0}
