# Made up, in the layouts of RocksDB 7.8 and of LevelDB.
- name: its sample
  files:
    d.txt: |
      Keys:       16 bytes each (+ 0 bytes user-defined timestamp)
      Values:     100 bytes each (50 bytes after compression)
      Entries:    2000
      Compression: Snappy
      ------------------------------------------------
      fillseq      :      40.000 micros/op 25000 ops/sec 0.080 seconds 2000 operations;    2.8 MB/s
      ... finished 100 ops                              readrandom   :       1.250 micros/op 800000 ops/sec 0.003 seconds 2000 operations; (2000 of 2000 found)
      readrandom   :       1.000 micros/op 1000000 ops/sec 0.002 seconds 2000 operations; (2000 of 2000 found)
  rows:
    - {table: benchmarks, where: {name: fillseq, metric: throughput}, count: 1, equal: {value: 25000}}
    - {table: benchmarks, where: {name: readrandom, metric: latency}, count: 1, equal: {value: 0.00000125}}
    - {table: benchmarks, where: {name: "readrandom #2", metric: throughput}, count: 1, equal: {value: 1000000}}

- name: LevelDB has no rate, and an error ends the program
  files:
    d.txt: |
      Keys:       16 bytes each
      Values:     100 bytes each (50 bytes after compression)
      Entries:    1000000
      fillseq      :       1.750 micros/op;   63.2 MB/s
      put error: IO error: No space left on device
  rows:
    - {table: benchmarks, where: {name: fillseq}, count: 1, equal: {metric: latency, value: 0.00000175}}
    - {table: benchmarks, where: {failure: /No space/}, count: 1}
