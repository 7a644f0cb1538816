- name: Google's repetitions are samples, and its other aggregates and fits are not times
  files:
    g.json: |
      Running ./bench
      {
        "context": {"host_name": "rack7", "executable": "/home/kim/build/bench", "mhz_per_cpu": 1},
        "benchmarks": [
          {"name": "A/8", "run_name": "A/8", "run_type": "iteration", "real_time": 1, "cpu_time": 1, "time_unit": "ms", "bytes_per_second": 50, "hits": 3},
          {"name": "A/8", "run_name": "A/8", "run_type": "iteration", "real_time": 2, "cpu_time": 1, "time_unit": "ms", "bytes_per_second": 70, "hits": 3},
          {"name": "A/8", "run_name": "A/8", "run_type": "iteration", "real_time": 6, "cpu_time": 4, "time_unit": "ms", "bytes_per_second": 60, "hits": -NaN},
          {"name": "A/8_mean", "run_name": "A/8", "run_type": "aggregate", "aggregate_name": "mean", "real_time": 3, "time_unit": "ms"},
          {"name": "A/8_cv", "run_name": "A/8", "run_type": "aggregate", "aggregate_name": "cv", "real_time": NaN, "time_unit": "ms"},
          {"name": "A_BigO", "run_name": "A", "run_type": "aggregate", "aggregate_name": "BigO", "real_coefficient": 9, "big_o": "N"},
          {"name": "A_RMS", "run_name": "A", "run_type": "aggregate", "aggregate_name": "RMS", "rms": 0.1}
        ]
      }
  rows:
    - {table: benchmarks, where: {metric: time}, count: 1, equal: {suite: bench, name: A/8, value: 0.002, n: 3, low: 0.001, high: 0.006, ci_low: null, cv_pct: 88.19171}}
    - {table: benchmarks, where: {metric: hits}, equal: {value: 3, n: 2, better: null}}
    - {table: metrics, count: 4}
    - {table: metrics, where: {metric: bytes_per_second}, equal: {value: 60, unit: B/s, better: higher}}
  lacks: {report/results.json: [rack7, kim]}

- name: Google's aggregates alone give the median and a range
  files:
    g.json: |
      {"context": {"mhz_per_cpu": 1}, "benchmarks": [
        {"name": "A_mean", "run_name": "A", "run_type": "aggregate", "aggregate_name": "mean", "repetitions": 9, "real_time": 50, "time_unit": "us"},
        {"name": "A_median", "run_name": "A", "run_type": "aggregate", "aggregate_name": "median", "repetitions": 9, "real_time": 48, "time_unit": "us"},
        {"name": "A_stddev", "run_name": "A", "run_type": "aggregate", "aggregate_name": "stddev", "repetitions": 9, "real_time": 2, "time_unit": "us"}]}
  rows:
    - {table: benchmarks, count: 1, equal: {value: 48.0e-6, n: 9, cv_pct: 4}}
    - {table: metrics, count: 1, equal: {low: 46.0e-6, high: 50.0e-6}}

- name: in Google's old files a suffix is an aggregate only beside its fellows
  files:
    g.json: |
      {"context": {"mhz_per_cpu": 1}, "benchmarks": [
        {"name": "A", "real_time": 10}, {"name": "A", "real_time": 30},
        {"name": "A_mean", "real_time": 20}, {"name": "A_stddev", "real_time": 14},
        {"name": "rolling_median", "real_time": 7}]}
  rows:
    - {table: benchmarks, count: 2}
    - {table: benchmarks, where: {name: A}, equal: {value: 20.0e-9, n: 2}}
    - {table: benchmarks, where: {name: rolling_median}, equal: {value: 7.0e-9}}

- name: an error is a failure and no time, a skip is neither, and namesakes stay apart
  files:
    g.json: |
      {"context": {"mhz_per_cpu": 1}, "benchmarks": [
        {"name": "Bad", "error_occurred": true, "error_message": "no /home/kim/data/x.bin", "real_time": 0, "cpu_time": 0},
        {"name": "Off", "skipped": true, "real_time": 0},
        {"name": "Twin", "family_index": 2, "real_time": 1}, {"name": "Twin", "family_index": 3, "real_time": 9}]}
  rows:
    - {table: benchmarks, count: 3}
    - {table: benchmarks, where: {name: Bad}, equal: {value: null, failure: no x.bin}}
    - {table: benchmarks, where: {name: "Twin #2"}, equal: {value: 9.0e-9}}
    - {table: metrics, where: {name: Bad}, equal: {failed: true, value: null}}
    - {table: diagnostics, where: {code: benchmark-failed}, count: 1, equal: {severity: warning, line: 2}}
  has: {report/summary.md: 1 failed}

- name: an interrupted Google run is an error that keeps its whole rows
  files:
    g.json: |-
      {"context": {"mhz_per_cpu": 1}, "benchmarks": [
        {"name": "A", "real_time": 10},
        {"name": "B", "real_time": 12
  exit: 3
  rows:
    - {table: benchmarks, count: 1, equal: {name: A}}
    - {table: diagnostics, where: {severity: error}, equal: {line: 3}}

- name: hyperfine's zero is a time, and a bad exit status is a failure
  files:
    h.json: |
      {"results": [
        {"command": "true", "median": 0, "user": 0.001, "times": [0, 0, 0.001], "exit_codes": [0, 0, 0]},
        {"command": "false", "median": 0.1, "times": [0.1, 0.1], "exit_codes": [0, 2]},
        {"command": "killed", "median": 0.1, "times": [0.1], "exit_codes": [null]}]}
  rows:
    - {table: metrics, where: {name: "true", better: lower}, count: 1, equal: {value: 0, failed: false}}
    - {table: benchmarks, where: {metric: user_time}, count: 1, equal: {value: 0.001}}
    - {table: benchmarks, where: {name: "false"}, equal: {value: null, failure: /status 2/}}
    - {table: benchmarks, where: {name: killed}, equal: {failure: /signal/}}

- name: hyperfine's parameters make a curve, and its secrets reach no output
  files:
    h.json: |
      {"results": [
        {"command": "/home/kim/bin/make -j1", "median": 8, "parameters": {"jobs": "1"}},
        {"command": "/home/kim/bin/make -j2", "median": 4, "parameters": {"jobs": "2"}},
        {"command": "/home/kim/bin/make -j4", "median": 3, "parameters": {"jobs": "4"}},
        {"command": "query", "median": 1, "parameters": {"cache": "cold"}},
        {"command": "enter sesame", "median": 1, "exit_codes": [1], "parameters": {"password": "sesame"}},
        {"command": "curl --token sesame https://kim:sesame@rack7/a", "median": 1}]}
  rows:
    - {table: benchmarks, where: {parameter: jobs}, count: 3, total: {x: 7}}
    - {table: benchmarks, where: {name: make -j2}, equal: {x: 2}}
    - {table: benchmarks, where: {name: "query, cache=cold"}}
  lacks: {report/results.json: sesame|kim|rack7, stderr: sesame}

- name: Go's lines are samples, by package, with units that declare a direction
  files:
    go.txt: |
      Benchmarking now
      pkg: example.org/a
      BenchmarkSum-8  100  30 ns/op  2 MB/s  16 B/op  1 allocs/op  0.5 hits/op  4 widgets
      BenchmarkSum-8  100  10 ns/op  6 MB/s  16 B/op  1 allocs/op  0.7 hits/op  4 widgets
      Unit hits/op better=higher
      ok   example.org/a 1.0s
      pkg: example.org/b
      BenchmarkSum-8  100  500 ns/op
      BenchmarkOwn-8  100  7 ns/op
  rows:
    - {table: metrics, where: {name: "example.org/a: BenchmarkSum-8"}, count: 6}
    - {table: benchmarks, where: {suite: example.org/a, metric: time}, equal: {value: 20.0e-9, n: 2}}
    - {table: metrics, where: {metric: throughput}, equal: {value: 4.0e+6, unit: B/s}}
    - {table: metrics, where: {metric: hits/op}, equal: {value: 0.6, better: higher}}
    - {table: metrics, where: {metric: B/op}, equal: {value: 16, unit: B, better: lower}}
    - {table: metrics, where: {name: BenchmarkOwn-8}, count: 1}
    - {table: diagnostics, where: {severity: warning}, count: 0}

- name: the suite can always be part of the name
  files: {go.txt: "pkg: example.org/b\nBenchmarkOwn-8  100  7 ns/op\n"}
  run: report in --set benchmarks.suite_in_name=always
  rows: [{table: metrics, count: 1, equal: {name: "example.org/b: BenchmarkOwn-8"}}]

- name: old Go names a package only at its end
  files:
    go.txt: "BenchmarkA 1 5 ns/op\nok  \texample.org/a\t1s\nBenchmarkA 1 9 ns/op\nok  \texample.org/b\t1s\n"
  rows: [{table: benchmarks, where: {suite: example.org/b}, count: 1, equal: {value: 9.0e-9, n: 1}}]

- name: Go's output may split a line, fail, or panic
  files:
    go.txt: "goos: linux\ngoarch: amd64\npkg: p\nBenchmarkLoud-4 \tconnecting\nconnected\n  100\t 25 ns/op\n\
      --- FAIL: BenchmarkBad/x\n--- FAIL: BenchmarkBad\nBenchmarkCrash-4 \tpanic: boom\nexit status 2\nFAIL\tp\t0.3s\n"
  rows:
    - {table: metrics, count: 3}
    - {table: metrics, where: {name: BenchmarkLoud-4}, equal: {value: 25.0e-9}}
    - {table: metrics, where: {name: BenchmarkBad/x-4}, equal: {failed: true}}
    - {table: metrics, where: {name: BenchmarkCrash-4}, equal: {failed: true}}

- name: a Go line that is cut short or negative is left out aloud
  files: {go.txt: "BenchmarkA 1 5 ns/op\nBenchmarkB 1 -5 ns/op\nBenchmarkC 1 51 n"}
  rows:
    - {table: benchmarks, count: 1}
    - {table: diagnostics, where: {severity: warning}, count: 2, total: {line: 5}}

- name: pytest's saved runs have quartiles in place of samples
  files:
    p.json: |
      {"machine_info": {"node": "rack7"}, "commit_info": {}, "benchmarks": [
        {"fullname": "tests/test_io.py::test_read[/home/kim/a.csv]", "stats": {"median": 2, "mean": 2.5, "stddev": 0.5, "q1": 1.5, "q3": 3, "rounds": 40}}]}
  rows:
    - {table: benchmarks, count: 1, equal: {suite: tests/test_io.py, name: "test_read[a.csv]", value: 2, n: 40, cv_pct: 20}}
    - {table: metrics, equal: {low: 1.5, high: 3, samples: null}}
  lacks: {report/results.json: rack7|kim}

- name: JMH's modes share a file
  files:
    j.json: |
      [{"benchmark": "org.x.Map.get", "mode": "thrpt", "threads": 4, "params": {"size": "10", "kind": "tree"},
        "primaryMetric": {"score": 3, "scoreError": "NaN", "scoreUnit": "ops/ms", "rawData": [[1, 2], [6]]},
        "secondaryMetrics": {"·gc.alloc.rate.norm": {"score": 24, "scoreUnit": "B/op"}, "·gc.alloc.rate": {"score": 9, "scoreUnit": "MB/sec"}}},
       {"benchmark": "org.x.Map.get", "mode": "avgt", "primaryMetric": {"score": 5, "scoreUnit": "us/op", "scoreConfidence": ["NaN", "NaN"]}},
       {"benchmark": "org.x.Map.get", "mode": "ss", "primaryMetric": {"score": 7, "scoreUnit": "ms/op"}},
       {"benchmark": "org.x.Map.get", "mode": "sample", "primaryMetric": {"score": 9, "scoreUnit": "ns/op",
        "rawDataHistogram": [[[[1, 1], [4, 1e15], [90, 2]], [[6, 3], [50, 1]]]]}}]
  rows:
    - {table: metrics, count: 6}
    - {table: metrics, where: {metric: throughput}, equal: {name: Map.get/kind=tree/size=10/threads=4, value: 2000, unit: op/s, better: higher}}
    - {table: metrics, where: {metric: gc.alloc.rate.norm}, equal: {value: 24, better: lower}}
    - {table: metrics, where: {name: Map.get}, equal: {value: 5.0e-6, better: lower, low: null}}
    - {table: metrics, where: {name: Map.get (single shot)}, equal: {value: 0.007}}
    - {table: benchmarks, where: {name: Map.get (sampled)}, equal: {value: 5.0e-9, n: 2}}

- name: Catch2's sections tell namesakes apart
  files:
    c.xml: |
      <?xml version="1.0" encoding="UTF-16"?>
      <Catch name="x"><Group><TestCase name="R&amp;D">
        <Section name="small"><BenchmarkResults name="fill" samples="100">
          <mean value="200" lowerBound="190" upperBound="220" ci="0.95"/><standardDeviation value="10" ci="0.95"/>
        </BenchmarkResults></Section>
        <Section name="large"><BenchmarkResults name="fill"><failed message="bad_alloc"/></BenchmarkResults></Section>
      </TestCase></Group></Catch>
  rows:
    - {table: benchmarks, where: {suite: R&D / small}, equal: {value: 2.0e-7, ci_low: 1.9e-7, ci_high: 2.2e-7, n: 100, cv_pct: 5}}
    - {table: metrics, where: {name: "R&D / large: fill"}, equal: {failed: true}}

- name: XML that is cut short keeps its whole benchmarks
  files:
    c.xml: |-
      <Catch2TestRun><TestCase name="t">
      <BenchmarkResults name="a"><mean value="200"/></BenchmarkResults>
      <BenchmarkResults name="b"><mean value="3
  exit: 3
  rows:
    - {table: benchmarks, count: 1, equal: {name: a}}
    - {table: diagnostics, where: {code: xml-cut-short}, equal: {line: 3}}

- name: XML faults are located, and entities and deep nesting are refused
  files:
    note.txt: private words
    broken.xml: "<Catch2TestRun>\n<TestCase>\n</Section>\n</Catch2TestRun>\n"
    entity.xml: |
      <?xml version="1.0"?>
      <!DOCTYPE Catch2TestRun [<!ENTITY e SYSTEM "note.txt">]>
      <Catch2TestRun><BenchmarkResults name="a">&e;<mean value="1"/></BenchmarkResults></Catch2TestRun>
    deep.xml: "<Catch2TestRun><a><a><a><a><a><a/></a></a></a></a></a></Catch2TestRun>\n"
    plain.xml: "<Catch2TestRun><TestCase name='no benchmarks'/></Catch2TestRun>\n"
    good.csv: "name,value,unit\na,1,s\n"
  run: report in --set inputs.max_depth=5
  exit: 3
  rows:
    - {table: diagnostics, where: {code: xml-syntax}, count: 1, equal: {path: in/broken.xml, line: 3}}
    - {table: diagnostics, where: {code: xml-doctype}, count: 1, equal: {line: 2}}
    - {table: diagnostics, where: {code: limit}, count: 1, equal: {path: in/deep.xml}}
    - {table: inputs, where: {path: in/plain.xml}, equal: {status: skipped}}
    - {table: benchmarks, count: 1}
  lacks: {report/results.json: private words}

- name: llama-bench's three layouts give one name
  files:
    array.json: |
      ggml_cuda_init: found 1 device
      [
        {"build_commit": "a", "model_type": "llama 8B Q4_0", "n_threads": 8, "n_gpu_layers": 99, "flash_attn": true,
         "n_prompt": 512, "n_gen": 0, "n_depth": 1024, "avg_ts": 30, "samples_ts": [10, 20, 60]}
      ]
    lines.jsonl: |
      ggml_cuda_init: found 1 device
      {"build_commit": "b", "model_type": "llama 8B Q4_0", "n_threads": 8, "flash_attn": 1, "n_prompt": 512, "n_gen": 0, "n_depth": 1024, "avg_ts": 40}
    table.md: |
      ggml_cuda_init: found 1 device
      | model         |     size | params | ngl | threads | fa |          test |           t/s |
      | ------------- | -------: | -----: | --: | ------: | -: | ------------: | ------------: |
      | llama 8B Q4_0 | 4.33 GiB | 8.03 B |  99 |       8 |  1 | pp512 @ d1024 | 322.50 ± 0.75 |

      build: c (1)
  rows:
    - {table: metrics, count: 3, equal: {name: "llama 8B Q4_0, threads=8, fa=1, pp512 @ d1024", unit: tok/s, better: higher}, total: {value: 382.5}}
    - {table: metrics, where: {source: in/table.md}, equal: {low: 321.75, high: 323.25}}

- name: llama-bench's CSV gives the same name, and a bad speed is located
  files:
    a.csv: |
      build_commit,cpu_info,backends,model_type,n_threads,flash_attn,tensor_split,n_prompt,n_gen,n_depth,avg_ts,stddev_ts
      "d","MKL, A CPU","BLAS","llama 8B Q4_0","8","1","0.00","512","0","1024","322.500000","0.750000"
      "d","MKL, A CPU","BLAS","llama 8B Q4_0","8","1","0.00","0","128","0","fast","0.750000"
  rows:
    - {table: metrics, count: 1, equal: {name: "llama 8B Q4_0, threads=8, fa=1, pp512 @ d1024", value: 322.5, low: 321.75, unit: tok/s}}
  has: {stderr: "a.csv:3: warning: 'fast' in the column avg_ts"}

- name: llama-bench's depths make a curve from zero
  files:
    table.txt: |
      | model | backend | test | t/s |
      | m | CPU | tg128 | 30.00 ± 0.00 |
      | m | CPU | tg128 @ d512 | 20.00 ± 0.00 |
      | m | CPU | tg128 @ d2048 | 10.00 ± 0.00 |
  rows: [{table: benchmarks, where: {parameter: depth}, count: 3, equal: {low: null}, total: {x: 2560}}]
