# Users' own results in JSON documents, texts and logs. All values are made up.
- name: records in lists take the members around them, and a total keeps to itself
  files:
    r.json: |
      {"created": "2026-01-01", "total_time_s": 99.5, "suites": [
        {"suite_size": 10, "runs": [{"impl": "base", "time_ms": 8}, {"impl": "ours", "time_ms": 2}]},
        {"suite_size": 20, "runs": [{"impl": "base", "time_ms": 24}, {"impl": "ours", "time_ms": 6}]}]}
  rows:
    - {table: benchmarks, count: 5}
    - {table: benchmarks, where: {dimensions: "suite_size=20, impl=ours"}, equal: {value: 0.006}}
    - {table: benchmarks, where: {metric: total_time}, count: 1, equal: {value: 99.5}}

- name: keys of like members are a dimension, and statistics join their measure
  files:
    r.json: &keyed |
      {"codecs": {"lz": {"latency_ms": {"median": 2, "min": 1, "max": 4}},
                  "zip": {"latency_ms": {"median": 7, "min": 6, "max": 9}}}}
  rows:
    - {table: benchmarks, count: 2}
    - {table: benchmarks, where: {dimensions: codecs=zip}, equal: {value: 0.007, low: 0.006, high: 0.009}}
    - {table: inputs, equal: {entry: '/rows: "/\*\*"/'}}

- name: an entry can ask for the records wherever they are
  files:
    r.json: *keyed
    benchfolio.yaml: 'inputs: {tables: [{files: r.json, rows: "/**", value: latency_ms.max, unit: ms, dimensions: [codecs]}]}'
  rows: [{table: benchmarks, count: 2, total: {value: 0.013}}]

- name: parallel lists are rows, a lone list is samples, and numbers may stand under keys
  files:
    a.json: '{"sizes": [10, 20, 40], "times_s": [0.113, 0.227, 0.461]}'
    b.json: '{"case": "lone", "latencies_s": [0.113, 0.227, 0.461]}'
    c.json: '{"elapsed_s": {"lz": 1.5, "zip": 2.5}, "peak_mb": {"lz": 10, "zip": 30}}'
  rows:
    - {table: benchmarks, where: {source: in/a.json}, count: 3, equal: {n: 1}}
    - {table: benchmarks, where: {source: in/b.json}, count: 1, equal: {n: 3, value: 0.227}}
    - {table: benchmarks, where: {dimensions: key=zip}, count: 2, total: {value: 32.5}}

- name: one object a file, of which one failed with no measure and one with a reason
  files:
    1.json: '{"backend": "a", "batch": 8, "config": {"timeout_s": 60}, "latency": {"value": 12, "unit": "ms"}}'
    2.json: '{"backend": "b", "batch": 8, "status": "failed", "output": "Traceback"}'
    3.json: '{"backend": "c", "batch": 8, "decode_us": Infinity, "skip_reason": "no kernel"}'
    other.json: '{"status": "failed", "job": "deploy", "url": "x"}'
  rows:
    - {table: benchmarks, count: 3}
    - {table: benchmarks, where: {name: a/batch=8}, equal: {value: 0.012, source: in/1.json}}
    - {table: benchmarks, where: {name: b/batch=8}, equal: {value: null, failure: /status is failed/}}
    - {table: benchmarks, where: {name: c/batch=8}, equal: {value: null, failure: /no kernel/}}
    - {table: inputs, where: {path: in/other.json}, equal: {status: skipped}}

- name: configurations and descriptions of a machine are no results
  files:
    good.csv: "case,time_s\na,1\n"
    package.json: '{"name": "x", "version": "1.0.0", "size": 1234, "jest": {"testTimeout": 30000}}'
    server.json: '{"retry_delay_ms": 250, "cache_time": 3600, "memory_mb": 3917, "routes": [{"wait_ms": 10}, {"wait_ms": 20}]}'
    scaler.json: '{"mean": 0.4817, "std": 0.2291}'
    tool.1: "Elapsed time: 1.873 s\n"
    unit.pp: "unit clock;\nElapsed time: 1.873 s\n"
    cpu.txt: "CPU(s): 112\nThread(s) per core: 2\nL2 cache: 1 MiB\nTimeout: 12.5 s\n"
    limits.md: "# Limits\n\nSee below.\n\n| Plan | Delay (ms) |\n|---|---|\n| free | 500 |\n| paid | 100 |\n"
  run: report in --strict
  rows: [{table: benchmarks, count: 1}]

- name: a log's labelled numbers are metrics, and its only time is the time
  files:
    a.log: "Loading, please wait\nThreads: 4\n[INFO] Setup time: 1.25 s\nSolve time = 310 ms\nFound: 17\n"
    b.txt: "CPU time: 2.173 seconds\n"
  rows:
    - {table: benchmarks, count: 3}
    - {table: benchmarks, where: {metric: solve_time}, equal: {value: 0.31, dimensions: Threads=4}}
    - {table: benchmarks, where: {source: in/b.txt}, equal: {metric: time, value: 2.173}}

- name: a log's settings and headings go with their own rows
  files:
    before.log: "threads: 1\ntime: 8 s\nthreads: 2\ntime: 4 s\n"
    after.log: "elapsed: 9 s\nthreads: 1\nelapsed: 5 s\nthreads: 2\n"
    headed.log: "== heap ==\nRun 1\ntook: 1 s\nRun 2\ntook: 3 s\n== tree ==\nRun 1\ntook: 7 s\nRun 2\ntook: 9 s\n"
  rows:
    - {table: benchmarks, where: {source: in/before.log, dimensions: /threads=2/}, count: 1, equal: {value: 4}}
    - {table: benchmarks, where: {source: in/after.log, dimensions: /threads=2/}, count: 1, equal: {value: 5}}
    - {table: benchmarks, where: {source: in/headed.log, dimensions: /tree/}, count: 1, equal: {value: 8, n: 2}}

- name: a line of several labelled numbers is a row
  files:
    a.out: "fft n=64 time=1.5 ms\nfft n=128 time=3.5 ms\n"
    b.out: "Array size: 10, Wall time: 2 s\nArray size: 20, Wall time: 6 s\n"
    c.out: "2 threads  40 rounds  813 MB/s\n4 threads  40 rounds  1507 MB/s\n"
  rows:
    - {table: benchmarks, where: {name: fft/n=128}, equal: {value: 0.0035}}
    - {table: benchmarks, where: {dimensions: Array size=20}, equal: {value: 6}}
    - {table: benchmarks, where: {dimensions: /threads=4/}, equal: {value: 1507, better: higher}}

- name: columns may be aligned with spaces, among other lines
  files:
    r.txt: |
      Started on node 3

      Kernel name   Size   Time (ms)
      -----------   ----   ---------
      dot product     64        1.25
      copy            64        0.75
      Done in 3 steps
    s.dat: "# n wall_s\n1 0.5\n2 1.5\n# 3 70\n4\n8 2.5\n"
  rows:
    - {table: benchmarks, where: {source: in/r.txt}, count: 2, total: {value: 0.002}}
    - {table: benchmarks, where: {source: in/s.dat}, count: 3, total: {value: 4.5}}
    - {table: diagnostics, where: {path: in/s.dat, severity: warning}, count: 1, equal: {line: 5}}

- name: tables in a write-up are told apart by their headings
  files:
    results.md: |
      # Results
      Measured on Monday.

      ## Cold
      | Store | Op | Time (ms) |
      |---|---|---|
      | heap | get | 9 |
      | | put | 11 |

      ## Warm
      | Store | Op | Time (ms) |
      |---|---|---|
      | heap | get | 2 |

      | Machine | Cores |
      |---|---|
      | desk | 8 |
  rows:
    - {table: benchmarks, count: 3}
    - {table: benchmarks, where: {dimensions: "section=Cold, Store=heap, Op=put"}, equal: {value: 0.011}}

- name: a log fails by a word in place of a time, by its verification, or by a crash
  files:
    a.log: "size: 1\ntime: 1.5 s\nsize: 2\ntime: timeout\n"
    b.log: "Elapsed: 0.2 s\nVerification: FAILED\n"
    c.log: "took: 3 s\nSegmentation fault (core dumped)\n"
  rows:
    - {table: benchmarks, where: {name: size=2}, equal: {value: null, failure: /timeout/}}
    - {table: benchmarks, where: {source: in/b.log}, count: 1, equal: {value: null, failure: /FAILED/}}
    - {table: benchmarks, where: {source: in/c.log, failure: /./}, count: 1}

- name: the words before a line's values name its case, unless they count runs
  files:
    a.log: "10:00:01 grid 16: n=2: 1.5 ms\n10:00:02 grid 32: n=2: 6 ms\n"
    b.log: "Run 1: n=2 time=1s\nRun 2: n=2 time=3s\n"
  rows:
    - {table: benchmarks, where: {name: grid 32/n=2}, equal: {value: 0.006}}
    - {table: benchmarks, where: {source: in/b.log}, count: 1, equal: {value: 2, n: 2}}
