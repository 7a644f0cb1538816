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
