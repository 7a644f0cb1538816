# Users' own files. All values are made up.
- name: headers give measures and units, and counters give samples
  files:
    r.csv: |
      algorithm,size,rep,time_ms,rss_mb,Best GB/s,started
      quick,10,1,2,30,4,2026-01-01 10:00:00
      quick,10,2,4,30,5,2026-01-01 10:00:01
      quick,10,3,9,31,6,2026-01-01 10:00:02
      quick,20,1,5,40,3,2026-01-01 10:00:03
  rows:
    - {table: benchmarks, where: {dimensions: "algorithm=quick, size=10", metric: time}, equal: {value: 0.004, n: 3, unit: s, better: lower}}
    - {table: benchmarks, where: {dimensions: "algorithm=quick, size=10", metric: rss}, equal: {value: 30, unit: MB, better: lower}}
    - {table: benchmarks, where: {dimensions: "algorithm=quick, size=10", unit: GB/s}, equal: {value: 5, better: higher}}
    - {table: benchmarks, count: 6}
  has: {report/index.html: by algorithm and size}

- name: statistics of one measure are joined
  files: {r.csv: "case,Mean [us],StdDev [us],Min [us],Max [us]\nsort,200,10,180,260\n"}
  rows: [{table: benchmarks, count: 1, equal: {value: 0.0002, low: 0.00018, high: 0.00026, cv_pct: 5}}]

- name: cells may carry a unit or an error
  files:
    a.csv: "case,latency\nread,12 ms\nwrite,1.5 s\n"
    b.csv: "model,fps\nsmall,600.5 ± 2.5\nlarge,40+-1\n"
  rows:
    - {table: benchmarks, where: {name: read}, equal: {value: 0.012}}
    - {table: benchmarks, where: {name: write}, equal: {value: 1.5}}
    - {table: benchmarks, where: {name: small}, equal: {value: 600.5, low: 598, high: 603, better: higher}}
    - {table: benchmarks, where: {name: large}, equal: {value: 40, high: 41}}

- name: a Markdown table, JSON lines and a JSON array read alike
  files:
    a.md: "| case | time_ms |\n|---|--:|\n| a \\| b | 1 |\n| c | 2 |\n"
    b.jsonl: "{\"case\": \"d\", \"time_ms\": 3}\n{\"case\": \"e\", \"time_ms\": 4}\n"
    c.json: '[{"case": "f", "time_ms": 5}]'
  rows:
    - {table: benchmarks, count: 5, total: {value: 0.015}}
    - {table: benchmarks, where: {name: "a | b"}, equal: {value: 0.001}}

- name: a row of totals is no result, and a unit may stand on the first row only
  files:
    a.csv: "step,time_s\nparse,1\nlink,2.5\nTotal,3.5\n"
    b.csv: "name,value,unit\nread,10,ms\nwrite,20,\n"
  rows:
    - {table: benchmarks, count: 4}
    - {table: benchmarks, where: {name: write}, equal: {value: 0.02, unit: s}}
    - {table: diagnostics, where: {code: total-row}, equal: {line: 4}}

- name: a step that is called total and does not add up is kept
  files: {a.csv: "step,time_s\nparse,1\nlink,2.5\ntotal,9\n"}
  rows: [{table: benchmarks, where: {name: total}, equal: {value: 9}}]

- name: a timeout and a size are settings, and a derived number is only shown
  files:
    r.csv: |
      size_mb,timeout_s,time_s,checksum
      1,60,0.5,918273
      2,60,1.1,120394
      4,60,2.3,550192
  rows:
    - {table: benchmarks, where: {better: lower}, count: 3, equal: {metric: time}}
    - {table: benchmarks, where: {metric: checksum}, count: 3, equal: {better: null}}

- name: a failed status is a failure, not a fast run
  files: {r.csv: "case,time_s,status\na,5,ok\nb,0.01,crashed\n"}
  rows: [{table: benchmarks, where: {name: b}, equal: {value: null, failure: /crashed/}}]

- name: a table without a measure is not results, and the message has an entry to start from
  files: {r.csv: "kernel,n,y\ncopy,1,2.5\ncopy,2,4.5\n"}
  exit: 2
  has: {stderr: "value: y.*dimensions: \\[kernel, n\\]"}

- name: a pattern reads a log, with dimensions from the context and the path
  files:
    benchfolio.yaml: |
      inputs:
        tables:
          - files: "**/*.log"
            path: '(?<compiler>gcc|clang)/'
            context: '^threads=(?<threads>\d+)'
            pattern: '^solved (?<mesh>\w+) in (?<time_ms>[\d.]+) ms'
    gcc/a.log: "threads=1\nsolved wing in 80 ms\nnoise\nthreads=2\nsolved wing in 44 ms\n"
    clang/a.log: "threads=1\nsolved wing in 40 ms\nthreads=2\nsolved wing in 11 ms\n"
  rows:
    - {table: benchmarks, count: 4}
    - {table: benchmarks, where: {dimensions: "/threads=2.*clang|clang.*threads=2/"}, count: 1, equal: {value: 0.011}}

- name: a pointer reads nested JSON, and columns name a file without a header
  files:
    benchfolio.yaml: |
      inputs:
        tables:
          - {files: r.json, rows: /suite/cases/*, name: id, value: stats.took, unit: us}
          - {files: r.txt, columns: [kernel, n, time_s]}
    r.json: '{"suite": {"cases": [{"id": "a", "stats": {"took": 5}}, {"id": "b", "stats": {"took": 7}}]}}'
    r.txt: "copy,1,0.25\ncopy,2,0.5\n"
  rows:
    - {table: benchmarks, where: {name: b}, equal: {value: 7.0e-6}}
    - {table: benchmarks, where: {source: in/r.txt}, count: 2, total: {value: 0.75}}

- name: an entry outranks a built-in reader
  files:
    benchfolio.yaml: "inputs: {tables: [{files: h.json, rows: /results/*, name: command, value: max, unit: s}]}"
    h.json: '{"results": [{"command": "a", "mean": 1, "stddev": 0.1, "median": 1, "user": 1, "system": 0, "min": 1, "max": 3, "times": [1, 1, 3]}]}'
  rows: [{table: benchmarks, count: 1, equal: {value: 3}}]

- name: a mistake in a pattern names its position
  files:
    benchfolio.yaml: "inputs:\n  tables:\n    - {pattern: 'took (?<time_ms>[0-9+) ms'}\n"
    a.log: "took 1 ms\n"
  exit: 2
  has: {stderr: 'benchfolio.yaml:\d.*character \d+'}

- name: a pattern's work is limited
  files:
    benchfolio.yaml: "inputs: {tables: [{files: a.log, pattern: '^(a+)+ (?<time_ms>[0-9]+)$'}]}"
    a.log: "a 1\naaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa! 5\n"
  exit: 3
  has: {stderr: "a.log:2: .*too much work"}

- name: variants are compared over their common cases
  files:
    r.csv: &variants |
      system,workload,time_s,ops_per_s
      Ours,a,1,400
      Ours,b,2,100
      Ours,c,7,1
      Base,a,8,100
      Base,b,1,100
  rows:
    - {table: benchmark_comparison, where: {metric: time, case: a}, equal: {dimension: system, reference: Base, candidate: Ours, speedup: 8}}
    - {table: benchmark_speedups, where: {metric: time}, equal: {cases: 2, geomean: 2, best: 8, worst: 0.5}}
    - {table: benchmark_comparison, where: {metric: /ops|throughput/, case: a}, equal: {speedup: 4}}
  has: {report/report.pdf: 'Ours is 2(\.0+)?× as fast as Base on average \(0\.50*× to 8(\.0+)?×\), but slower in 1 of\s+2\s+cases'}

- name: the settings choose the dimension and the reference
  files: {r.csv: *variants}
  run: report in --set benchmarks.compare=workload --set benchmarks.reference=b
  rows: [{table: benchmark_comparison, where: {metric: time, case: Ours, candidate: c}, equal: {reference: b, speedup: 0.2857143}}]

- name: a dimension that nothing has gets a warning
  files: {r.csv: *variants}
  run: report in --set benchmarks.compare=sytem
  rows: [{table: diagnostics, where: {code: nothing-to-compare}, count: 1}]

- name: columns that differ in a word are variants, but not phases
  files:
    a.csv: "n,naive_ms,simd_ms\n1,6,2\n2,12,3\n"
    b.csv: "n,read_ms,write_ms\n1,6,2\n2,12,3\n"
  rows:
    - {table: benchmark_speedups, count: 1, equal: {reference: naive, candidate: simd, best: 4, worst: 3}}

- name: files with the same benchmarks are compared, and the command prints the table
  files:
    old.txt: "goos: linux\nBenchmarkA-8 1 90 ns/op\nBenchmarkB-8 1 40 ns/op\n"
    new.txt: "goos: linux\nBenchmarkA-8 1 10 ns/op\nBenchmarkB-8 1 40 ns/op\n"
  run: benchmarks in
  has: {stdout: ['BenchmarkA-8 +90.0 ns +10.0 ns +9.00×', 'Geometric mean +3.00×']}
  lacks: {stdout: '^Variation$'}

- name: merged jobs are compared
  files:
    x86/r.csv: "name,value,unit\na,10,ms\nb,20,ms\n"
    arm/r.csv: "name,value,unit\na,20,ms\nb,160,ms\n"
  before:
    - report in/x86 --label machine=x86 --formats json -o x86
    - report in/arm --label machine=arm --formats json -o arm
  run: report x86/results.json arm/results.json --set benchmarks.reference=*arm*
  rows: [{table: benchmark_speedups, count: 1, equal: {candidate: /x86/, geomean: 4}}]

- name: a stored merged report has its jobs compared once
  files:
    x86/r.csv: "system,time_s\nBase,4\nOurs,1\n"
    arm/r.csv: "system,time_s\nBase,8\nOurs,8\n"
  before:
    - report in/x86 --label machine=x86 --formats json -o x86
    - report in/arm --label machine=arm --formats json -o arm
    - report x86/results.json arm/results.json -o both
  run: report both/results.json
  rows:
    - {table: benchmark_speedups, count: 3}
    - {table: benchmark_speedups, where: {job: /x86/}, count: 1, equal: {candidate: Ours, geomean: 4}}
    - {table: benchmark_speedups, where: {dimension: merged job}, count: 1, equal: {reference: machine=arm, geomean: 4}}

- name: a family's text argument is compared, and another family's size is not
  files:
    g.txt: |
      Benchmark              Time             CPU   Iterations
      BM_Sort/64           100 ns          100 ns         1000
      BM_Sort/512          900 ns          900 ns         1000
      BM_Hash/sha/64        60 ns           60 ns         1000
      BM_Hash/xx/64         20 ns           20 ns         1000
  rows: [{table: benchmark_speedups, where: {metric: time}, count: 1, equal: {candidate: xx, geomean: 3}}]

- name: every measure of a file is shown
  files: {r.csv: "case,time_s,rss_mb,cycles,instructions,read_gbps,hits,misses\na,1,2,3,4,5,6,7771\nb,2,3,4,5,6,7,8882\n"}
  run: benchmarks in
  has: {stdout: ['Misses', '8,882']}

- name: a name with a capital inside is one variant, and other cells settle a comma
  files: {r.md: "| Query | Postgres (ms) | ClickHouse (ms) |\n|---|---|---|\n| Q1 | 1,200 | 0.5 |\n"}
  rows:
    - {table: benchmark_speedups, count: 1, equal: {candidate: ClickHouse, geomean: 2400}}
    - {table: diagnostics, where: {severity: warning}, count: 0}

- name: columns may be set apart by spaces
  files: {out.dat: "# N  naive  blas\n  128  0.4  0.1\n  256  3.2  0.4\n  512  25\n"}
  run: "report in --set 'inputs.tables=[{columns: [N, naive_s, blas_s]}]'"
  rows:
    - {table: benchmark_speedups, equal: {candidate: blas, cases: 2, best: 8, worst: 4}}
    - {table: diagnostics, where: {severity: warning}, count: 1, equal: {line: 4}}

- name: a measure after the long form's values is read, or else named
  files:
    a.csv: "name,value,unit,rss_mb\nparse,5,ms,120\n"
    b.csv: "name,metric,value,unit,rss_mb\nlink,time,5,ms,120\n"
  rows:
    - {table: benchmarks, where: {metric: rss}, count: 1, equal: {name: parse, value: 120}}
    - {table: diagnostics, where: {code: unread-column}, count: 1, equal: {path: in/b.csv}}

- name: tables of different measures are not compared with each other
  files:
    speed.csv: "system,time_s\nBase,4\nOurs,1\n"
    memory.csv: "system,time_s,rss_mb\nBase,5,10\nOurs,2,5\n"
  rows: [{table: benchmark_speedups, count: 3, equal: {dimension: system}}]

- name: a name in two spellings gets a warning, and brackets may be full-width
  files: {r.csv: "system,Rate （GB/s）\nBase,4\nbase.,5\nOurs,9\n"}
  rows:
    - {table: diagnostics, where: {code: two-spellings}, count: 1}
    - {table: benchmarks, count: 3, equal: {unit: GB/s, better: higher}}

- name: inspect's entry for a log keeps its pattern
  files:
    benchfolio.yaml: "inputs: {tables: [{files: a.log, pattern: 'took %{number:time_ms} ms'}]}"
    a.log: "took 3 ms\n"
  run: inspect in
  has: {stdout: 'pattern: "took %\{number:time_ms\} ms"'}
