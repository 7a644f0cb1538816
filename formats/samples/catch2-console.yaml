# Output of Catch2 2.13.
- name: its sample
  files:
    c.txt: |
      ~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
      c is a Catch v2.13.10 host application.
      Run with -? for options

      -------------------------------------------------------------------------------
      Fibonacci
      -------------------------------------------------------------------------------
      c.cpp:5
      ...............................................................................

      benchmark name                       samples       iterations    estimated
                                           mean          low mean      high mean
                                           std dev       low std dev   high std dev
      -------------------------------------------------------------------------------
      fib 10                                          20           167    3.58048 ms
                                              2.80112 us    372.912 ns    12.4823 us
                                              10.5612 us    26.0213 ns    20.9798 us

      the twentieth number of the                                                    
      sequence, computed by recursion                 20             2    4.15712 ms
                                              149.731 us    46.8444 us    561.215 us
                                              447.789 us    1.42578 us    942.077 us


      -------------------------------------------------------------------------------
      Fibonacci
        small
      -------------------------------------------------------------------------------
      c.cpp:5
      ...............................................................................

      benchmark name                       samples       iterations    estimated
                                           mean          low mean      high mean
                                           std dev       low std dev   high std dev
      -------------------------------------------------------------------------------
      fib 3                                           20          2864    3.55136 ms
                                              16.1536 ns    16.0191 ns    16.3736 ns
                                             0.385534 ns   0.238654 ns   0.597493 ns


      ===============================================================================
      test cases: 1 | 1 passed
      assertions: - none -
  rows:
    - {table: benchmarks, where: {name: "fib 10", metric: time}, count: 1, equal: {value: 2.80112e-6, n: 20, suite: Fibonacci}}
    - {table: benchmarks, where: {name: "the twentieth number of the sequence, computed by recursion", metric: time}, count: 1, equal: {value: 149.731e-6, low: 46.8444e-6}}
    - {table: benchmarks, where: {name: "fib 3", metric: time}, count: 1, equal: {value: 16.1536e-9}}
    - {table: benchmarks, count: 3}

# Made up, in the form that the tool prints.
- name: sections, generators, minutes and failures
  files:
    c.txt: |
      -------------------------------------------------------------------------------
      Maps
        few
      -------------------------------------------------------------------------------
      c.cpp:4
      ...............................................................................

      benchmark name                       samples       iterations    estimated
                                           mean          low mean      high mean
                                           std dev       low std dev   high std dev
      -------------------------------------------------------------------------------
      find                                            20             1     979.68 us
                                                    8 ns          8 ns          8 ns
                                                    2 ns          1 ns          3 ns

      -------------------------------------------------------------------------------
      Maps
        many
      -------------------------------------------------------------------------------
      c.cpp:4
      ...............................................................................

      benchmark name                       samples       iterations    estimated
                                           mean          low mean      high mean
                                           std dev       low std dev   high std dev
      -------------------------------------------------------------------------------
      find                                            20             1     979.68 us
                                                   1.5 m         1.5 m         1.5 m
                                                    2 ns          1 ns          3 ns

      -------------------------------------------------------------------------------
      Sums
      -------------------------------------------------------------------------------
      c.cpp:4
      ...............................................................................

      benchmark name                       samples       iterations    estimated
                                           mean          low mean      high mean
                                           std dev       low std dev   high std dev
      -------------------------------------------------------------------------------
      loop                                            20             1     979.68 us
                                                    1 us          1 us          1 us
                                                    2 ns          1 ns          3 ns

      -------------------------------------------------------------------------------
      Sums
      -------------------------------------------------------------------------------
      c.cpp:4
      ...............................................................................

      benchmark name                       samples       iterations    estimated
                                           mean          low mean      high mean
                                           std dev       low std dev   high std dev
      -------------------------------------------------------------------------------
      loop                                            20             1     979.68 us
                                              2.5e+03 us    2.5e+03 us    2.5e+03 us
                                                    2 ns          1 ns          3 ns

      throws                               Benchmark failed (no luck)

      -------------------------------------------------------------------------------
      Crash
      -------------------------------------------------------------------------------
      c.cpp:4
      ...............................................................................

      benchmark name                       samples       iterations    estimated
                                           mean          low mean      high mean
                                           std dev       low std dev   high std dev
      -------------------------------------------------------------------------------
      aborts
      c.cpp:7: FAILED:
      due to a fatal error condition:
        SIGABRT - Abort (abnormal termination) signal

      -------------------------------------------------------------------------------
      Killed
      -------------------------------------------------------------------------------
      c.cpp:4
      ...............................................................................

      benchmark name                       samples       iterations    estimated
                                           mean          low mean      high mean
                                           std dev       low std dev   high std dev
      -------------------------------------------------------------------------------
      endless                                         20             1     979.68 us
  rows:
    - {table: benchmarks, where: {name: "find/section=few", metric: time}, count: 1, equal: {value: 8.0e-9}}
    - {table: benchmarks, where: {name: "find/section=many", metric: time}, count: 1, equal: {value: 90}}
    - {table: benchmarks, where: {name: "loop", metric: time}, count: 1, equal: {value: 1.0e-6}}
    - {table: benchmarks, where: {name: "loop #2", metric: time}, count: 1, equal: {value: 0.0025}}
    - {table: benchmarks, where: {name: "throws", metric: time}, count: 1, equal: {value: null, failure: "/no luck/"}}
    - {table: benchmarks, where: {name: "aborts", metric: time}, count: 1, equal: {value: null, failure: "/did not finish/"}}
    - {table: benchmarks, where: {name: "endless", metric: time}, count: 1, equal: {value: null, failure: "/cut short/"}}
    - {table: benchmarks, count: 7}

- name: without analysis
  files:
    c.txt: |
      -------------------------------------------------------------------------------
      Sums
      -------------------------------------------------------------------------------
      c.cpp:4
      ...............................................................................

      benchmark name                            samples    iterations          mean
      -------------------------------------------------------------------------------
      loop                                             5          6357    11.9427 ns

      ===============================================================================
  rows:
    - {table: benchmarks, where: {name: "loop", metric: time}, count: 1, equal: {value: 11.9427e-9}}
    - {table: benchmarks, count: 1}
