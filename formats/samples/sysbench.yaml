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

# Made up, in the form that the tool prints.
- name: settings, other percentiles and fatal errors
  files:
    s.txt: |
      Number of threads: 1
      Prime numbers limit: 500
      CPU speed:
          events per second:    9000.00
      Latency (ms):
               avg:      0.38
               95th percentile:      0.53
      Number of threads: 1
      Prime numbers limit: 9000
      CPU speed:
          events per second:    80.00
      Latency (ms):
               avg:      0.38
               99th percentile:      0.53
      Number of threads: 8
      SQL statistics:
          queries performed:
              read:        1890
              write:       0
          transactions:      134    (700.00 per sec.)
          queries:           2696   (2557.55 per sec.)
          ignored errors:    1      (0.95 per sec.)
      Latency (ms):
      Number of threads: 8
      SQL statistics:
          queries performed:
              read:        1890
              write:       530
          transactions:      134    (127.12 per sec.)
          queries:           2696   (2557.55 per sec.)
          ignored errors:    1      (0.95 per sec.)
      Latency (ms):
      Number of threads: 1
      Doing random read test
      FATAL: Cannot open file 'test_file.0'
  rows:
    - {table: benchmarks, where: {name: "CPU/threads=1/primes=500", metric: throughput}, count: 1, equal: {value: 9000}}
    - {table: benchmarks, where: {name: "CPU/threads=1/primes=9000", metric: p99}, count: 1, equal: {value: 0.00053}}
    - {table: benchmarks, where: {name: "SQL/threads=8", metric: throughput}, count: 1, equal: {value: 700}}
    - {table: benchmarks, where: {name: "SQL/threads=8 #2", metric: throughput}, count: 1, equal: {value: 127.12}}
    - {table: benchmarks, where: {name: "SQL/threads=8", metric: queries}, count: 1, equal: {value: 2557.55}}
    - {table: benchmarks, where: {name: "random read/threads=1", metric: throughput}, count: 1, equal: {value: null, failure: "/Cannot open/"}}

- name: the form before 1.0
  files:
    s.txt: |
      Number of threads: 8
      OLTP test statistics:
          transactions:      0      (0.00 per sec.)
          read/write requests:    600 (10.00 per sec.)
          response time:
               avg:        45.00ms
               approx.  95 percentile:     80.00ms
  rows:
    - {table: benchmarks, where: {name: "OLTP/threads=8", metric: queries}, count: 1, equal: {value: 10}}
    - {table: benchmarks, where: {name: "OLTP/threads=8", metric: p95}, count: 1, equal: {value: 0.08}}
    - {table: benchmarks, where: {metric: throughput}, count: 0}

- name: the forms of 0.4, and the file test of 1.1
  files:
    cpu.txt: |
      Number of threads: 2
      Doing CPU performance benchmark
      Maximum prime number checked in CPU test: 20000
      Test execution summary:
          total time:                          12.5000s
          total number of events:              10000
          total time taken by event execution: 24.9900
          per-request statistics:
               avg:                                  2.50ms
               approx.  95 percentile:               2.75ms
    memory.txt: |
      Number of threads: 1
      Doing memory operations speed test
      Memory block size: 4K

      Memory transfer size: 1024M

      Memory operations type: read
      Memory scope type: global
      Operations performed: 262144 (524288.00 ops/sec)
      Test execution summary:
          total time:                          0.5000s
          total number of events:              262144
          per-request statistics:
    file.txt: |
      Number of threads: 4
      Doing random read test
        250.00 Requests/sec executed
      Test execution summary:
          total time:                          40.0000s
          total number of events:              10000
          total time taken by event execution: 24.9900
          per-request statistics:
               avg:                            0.0160s
               approx.  95 percentile:         0.0400s
    new.txt: |
      Number of threads: 3
      Doing random r/w test
      Throughput:
               read:  IOPS=600.00 9.38 MiB/s (9.83 MB/s)
               write: IOPS=400.00 6.25 MiB/s (6.55 MB/s)
               fsync: IOPS=12.00
      Latency (ms):
               avg:                                  0.90
  rows:
    - {table: benchmarks, where: {name: CPU/threads=2, metric: throughput}, count: 1, equal: {value: 800}}
    - {table: benchmarks, where: {name: CPU/threads=2, metric: p95}, count: 1, equal: {value: 0.00275}}
    - {table: benchmarks, where: {name: memory/operation=read/block=4K/threads=1}, count: 1, equal: {value: 524288, n: 1}}
    - {table: benchmarks, where: {name: random read/threads=4, metric: throughput}, count: 1, equal: {value: 250}}
    - {table: benchmarks, where: {name: random read/threads=4, metric: latency}, count: 1, equal: {value: 0.016}}
    - {table: benchmarks, where: {source: in/new.txt, metric: writes}, count: 1, equal: {value: 400}}
