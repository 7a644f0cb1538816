- name: repeated names are samples, and units give the direction
  files:
    r.csv: |
      name,value,unit
      parse,120,ms
      parse,0.1,s
      parse,180000,µs
      serve,9000,req/s
      copy,1.5,GB/s
      peak,512,MB
  rows:
    - {table: benchmarks, where: {name: parse}, count: 1, equal: {metric: time, value: 0.12, n: 3, better: lower}}
    - {table: metrics, where: {name: serve}, equal: {metric: throughput, value: 9000, unit: req/s, better: higher}}
    - {table: metrics, where: {name: copy}, equal: {value: 1.5e+9, unit: B/s}}
    - {table: benchmarks, where: {name: peak}, equal: {value: 512, unit: MB, better: lower}}
    - {table: metrics, count: 4}

- name: the optional columns count, and bad rows are named
  files:
    r.csv: |
      Suite;Name;Metric;Value;Unit;Better
      api;login;p99;2,5;ms;
      api;login;score;-3;;Higher is better
      api;logout;p99;fast;ms;
      api;logout;score;1;;sideways
  rows:
    - {table: metrics, count: 2, equal: {name: "api: login"}}
    - {table: metrics, where: {metric: p99}, equal: {value: 0.0025, better: lower}}
    - {table: metrics, where: {metric: score}, equal: {value: -3, better: higher}}
    - {table: diagnostics, where: {severity: warning}, count: 2, total: {line: 9}}

- name: one name in two units is not averaged
  files: {r.csv: "name,value,unit\na,1,MB\na,900,kB\n"}
  rows:
    - {table: benchmarks, count: 2}
    - {table: diagnostics, where: {code: mixed-units}, count: 1}

- name: settings leave benchmarks out and give directions
  files: {r.csv: "name,metric,value\na,misses,4\nwarm-up,misses,9\n"}
  run: report in --set benchmarks.exclude=warm* --set benchmarks.lower=miss*
  rows: [{table: metrics, count: 1, equal: {name: a, better: lower}}]

- name: inputs.tables maps other columns
  files:
    benchfolio.yaml: |
      inputs:
        tables:
          - {files: "wide*.csv", name: [kernel, size], value: [elapsed_ms, "Rate (GB/s)"]}
          - {files: plain.csv, name: case, value: took, unit: us}
          - {files: absent.csv, name: case, value: took}
    wide.csv: "kernel,size,elapsed_ms,Rate (GB/s)\ncopy,1,2,3\ncopy,2,4,\ncopy,4,8,5\n"
    plain.csv: "case,took\nsort,250\n"
    absent.csv: "case,tok\nsort,250\n"
  rows:
    - {table: benchmarks, where: {name: copy/size=4, metric: elapsed_ms}, equal: {value: 0.008, parameter: size, x: 4}}
    - {table: metrics, where: {unit: B/s}, count: 2, total: {value: 8.0e+9}}
    - {table: metrics, where: {name: sort}, equal: {metric: time, value: 0.00025}}
    - {table: diagnostics, where: {code: missing-columns}, count: 1, equal: {path: in/absent.csv}}

- name: a misspelt key of inputs.tables is refused
  files: {r.csv: "name,value\na,1\n"}
  run: "report in --set 'inputs.tables=[{vaule: took}]'"
  exit: 2
  has: {stderr: vaule}

- name: several runs are passed over, never averaged
  files:
    past.csv: "run,date,name,value,unit\n1,2024-01-01,a,1,s\n2,2024-01-02,a,9,s\n"
    data.js: "window.BENCHMARK_DATA = {\"entries\": {}}\n"
    tonight.csv: "run,date,name,value,unit\n3,2024-01-03,a,4,s\n"
  rows:
    - {table: benchmarks, count: 1, equal: {value: 4}}
    - {table: inputs, where: {status: skipped}, count: 2, equal: {reason: /benchfolio history import/}}

- name: a run column that counts repeats can be turned off
  files: {r.csv: "run,name,value,unit\n1,a,1,s\n2,a,3,s\n"}
  run: "report in --set 'inputs.tables=[{run: \"\"}]'"
  rows: [{table: benchmarks, count: 1, equal: {value: 2, n: 2}}]

- name: lists of settings and quoted results are not benchmarks
  files:
    env.csv: "name,value\nTOKEN,sesame\nSHELL,sh\nJOBS,4\n"
    README.md: "BenchmarkOld-8  100  30 ns/op\n| model | test | t/s |\n| m | tg128 | 3 |\n"
    guide.md: "name,value,unit\nexample,1,s\n"
    r.csv: "name,value,unit\na,1,s\n"
  rows: [{table: benchmarks, count: 1}]
  lacks: {report/results.json: sesame}

- name: a sweep follows the number with the most values
  files:
    r.csv: |
      name,value,unit
      sha256/threads:2/1KiB,1,s
      sha256/threads:2/2KiB,1,s
      sha256/threads:2/1MiB,1,s
      sha256/threads:4/1KiB,1,s
      sha224,1,s
      sha384,1,s
      sha512,1,s
  rows:
    - {table: benchmarks, where: {curve: "sha256/threads:2/N"}, count: 3, total: {x: 1051648}}
    - {table: benchmarks, where: {curve: null}, count: 4}

- name: the command prints the table
  files: {r.csv: "name,value,unit\nparse,120,ms\nlink,3,s\n"}
  run: benchmarks in
  has: {stdout: ["2 benchmarks, with times from 120 ms to 3.00 s", "parse +120 ms"]}

- name: the baseline is drawn beside this run
  files:
    now/a.csv: "name,value,unit\nparse,120,ms\nlink,3,s\n"
    then/b.csv: "name,value,unit\nparse,77,ms\n"
  run: report in/now --baseline in/then
  has: {report/index.html: ['id="benchmarks"[\s\S]*>baseline<[\s\S]*77.0 ms']}

- name: a further column joins the name only where it tells rows apart
  files:
    sizes.csv: "name,size,value,unit\na,1,1,ms/token\nb,2,1,s\na,2,3,ms/token\n"
    trials.csv: "name,Trial,host,value,unit\nc,1,x,1,s\nc,2,x,3,s\n"
  rows:
    - {table: metrics, where: {name: a/size=2}, equal: {value: 0.003, better: lower}}
    - {table: benchmarks, where: {name: c}, count: 1, equal: {value: 2, n: 2}}
    - {table: diagnostics, count: 0}

- name: tonight's results continue the series of an imported data.js
  files:
    data.js: |
      window.BENCHMARK_DATA = {"entries": {"Nightly": [
        {"commit": {"id": "abc", "author": {"name": "Kim", "email": "kim@example.org"}}, "date": 1704153600000, "tool": "go", "benches": [
          {"name": "BenchmarkSum", "value": 10, "unit": "ns/op\t 16 B/op", "extra": "9 times\n8 procs"},
          {"name": "BenchmarkSum - ns/op", "value": 10, "unit": "ns/op", "extra": "9 times\n8 procs"},
          {"name": "BenchmarkSum - B/op", "value": 16, "unit": "B/op", "extra": "9 times\n8 procs"}]}], "Native": [
        {"commit": {"id": "abc"}, "date": 1704153600000, "tool": "googlecpp", "benches": [
          {"name": "BM_Copy/8_mean", "value": 5, "unit": "us/iter"}, {"name": "BM_Copy/8_median", "value": 4, "unit": "us/iter"},
          {"name": "BM_Copy/8_stddev", "value": 1, "unit": "us/iter"}]}]}}
    go.txt: "pkg: example.org/a\nBenchmarkSum-8  100  20 ns/op  16 B/op\n"
    g.json: '{"context": {"executable": "./bench", "mhz_per_cpu": 1}, "benchmarks": [{"name": "BM_Copy/8", "real_time": 4000}]}'
  before: history import past in/data.js
  run: report in --history past
  rows:
    - {table: changes, count: 3}
    - {table: changes, where: {name: BenchmarkSum-8, metric: time}, equal: {change_pct: 100}}
    - {table: changes, where: {metric: B/op}, equal: {baseline: 16}}
    - {table: changes, where: {name: BM_Copy/8}, equal: {baseline: 4.0e-6}}
  lacks: {report/results.json: "[Kk]im"}

- name: the geometric mean of the times is a macro, and no headline
  files: {a.csv: "name,value,unit\na,2,s\nb,8000,ms\nc,5,req/s\n"}
  run: report in --figures pdf
  has: {report/numbers.tex: 'bfBenchmarksBenchmarkTime.*4\.00'}
  lacks: {report/summary.md: Benchmark time}

- name: the entry for a table without units takes each measured column as a value
  files: {q.tsv: "threads\tmutex\tlockfree\n1\t10.1\t9.8\n2\t6.2\t18.9\n4\t4.1\t35\n"}
  exit: 2
  has: {stderr: 'value: \[mutex, lockfree\], dimensions: \[threads\]'}

- name: a row that fails in two measures gets one warning
  files: {a.csv: "model,time_ms,memory_mb\nsmall,4.2,10\nlarge,OOM,OOM\n"}
  rows:
    - {table: diagnostics, where: {code: benchmark-failed}, count: 1}
