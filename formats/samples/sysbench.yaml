# Output of sysbench 1.0: three runs, with some lines cut.
- name: its sample
  files:
    s.txt: |
      sysbench 1.0.20 (using system LuaJIT 2.1.0-beta3)
      Number of threads: 1
      Running memory speed test with the following options:
        block size: 1KiB
        total size: 102400MiB
        operation: write
        scope: global
      Total operations: 1610635 (1598308.35 per second)
      1572.89 MiB transferred (1560.85 MiB/sec)
      General statistics:
          total time:                          1.0071s
          total number of events:              1610635
      Latency (ms):
               min:                                    0.00
               avg:                                    0.00
               max:                                   25.07
               95th percentile:                        0.00
               sum:                                  289.55
      sysbench 1.0.20 (using system LuaJIT 2.1.0-beta3)
      Number of threads: 1
      Extra file open flags: (none)
      128 files, 128KiB each
      16MiB total file size
      Block size 16KiB
      Number of IO requests: 0
      Read/Write ratio for combined random IO test: 1.50
      Using synchronous I/O mode
      Doing random r/w test
      File operations:
          reads/s:                      2144.25
          writes/s:                     1429.50
          fsyncs/s:                     4632.97
      Throughput:
          read, MiB/s:                  33.50
          written, MiB/s:               22.34
      General statistics:
          total time:                          1.0067s
          total number of events:              8139
      Latency (ms):
               min:                                    0.00
               avg:                                    0.12
               max:                                   19.96
               95th percentile:                        0.16
               sum:                                  994.68
      sysbench 1.0.20 (using system LuaJIT 2.1.0-beta3)
      Number of threads: 2
      Prime numbers limit: 10000
      CPU speed:
          events per second:  1150.66
      General statistics:
          total time:                          1.0214s
          total number of events:              1176
      Latency (ms):
               min:                                    0.22
               avg:                                    1.70
               max:                                   62.19
               95th percentile:                       15.55
               sum:                                 1996.62
  rows:
    - {table: benchmarks, where: {name: "memory/operation=write/block=1KiB/threads=1", metric: throughput}, count: 1, equal: {value: 1598308.35}}
    - {table: benchmarks, where: {name: /^memory/}, count: 1}
    - {table: benchmarks, where: {name: "File/operation=random r/w/threads=1", metric: writes}, count: 1, equal: {value: 1429.5}}
    - {table: benchmarks, where: {name: "CPU/threads=2", metric: throughput}, count: 1, equal: {value: 1150.66}}
    - {table: benchmarks, where: {name: "CPU/threads=2", metric: p95}, count: 1, equal: {value: 0.01555}}
