# The files are made up, in each harness's layout.
- name: Google's console and CSV give the names of its JSON, and one run counts once
  files:
    out.csv: |
      Running ./copy
      name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,error_message
      "BM_Copy/64",8755333,6.33327,2.8756,ns,2.22562e+10,,,,
      "BM_Copy/65536",20102,5495.26,1431.18,ns,4.57916e+10,,,,
      "BM_Fail",,,,,,,,true,"no device"
    console.txt: &google_console |
      Running ./copy
      ------------------------------------------------------------------------
      Benchmark              Time             CPU   Iterations UserCounters...
      ------------------------------------------------------------------------
      BM_Copy/64          6.33 ns         2.88 ns      8755333 bytes_per_second=20.7277G/s
      BM_Copy/65536       5495 ns         1431 ns        20102 bytes_per_second=42.6467G/s
      BM_Fail       ERROR OCCURRED: 'no device'
  rows:
    - {table: benchmarks, where: {name: BM_Copy/64, metric: time}, count: 1, equal: {value: 6.33327e-9, source: in/out.csv}}
    - {table: benchmarks, where: {name: BM_Fail}, count: 1, equal: {failure: no device}}
    - {table: diagnostics, where: {code: same-run}, count: 1, equal: {path: in/console.txt}}

- name: Google's console gives bytes in powers of 1024
  files: {console.txt: *google_console}
  rows:
    - {table: benchmarks, where: {name: BM_Copy/64, metric: bytes_per_second}, equal: {value: [2.22561e+10, 2.22563e+10]}}
    - {table: benchmarks, where: {name: BM_Copy/65536, metric: time}, equal: {value: 5.495e-6, dimensions: arg=65536}}

- name: a benchmark may be named like an aggregate
  files:
    g.json: |
      {"context": {"executable": "./dsp", "mhz_per_cpu": 3000}, "benchmarks": [
        {"name": "BM_Signal_RMS", "run_type": "iteration", "iterations": 9, "real_time": 40, "cpu_time": 40, "time_unit": "us"}]}
  rows: [{table: benchmarks, where: {name: BM_Signal_RMS, metric: time}, equal: {value: 4.0e-5}}]

- name: JMH's table and its CSV with decimal commas
  files:
    a/jmh.log: |
      Benchmark      (size)   Mode  Cnt     Score    Error  Units
      Sort.quick        100   avgt    5     2.500 ±  0.100  us/op
      Sort.parallel     100  thrpt    5  1200.000 ± 30.000  ops/ms
    b/jmh.csv: |
      "Benchmark","Mode","Threads","Samples","Score","Score Error (99,9%)","Unit","Param: size"
      "org.demo.Hash.murmur","avgt",1,5,"50,25","1,5","ns/op",64
  rows:
    - {table: benchmarks, where: {name: Sort.quick/size=100}, equal: {metric: time, value: 2.5e-6, n: 5}}
    - {table: benchmarks, where: {name: Sort.parallel/size=100}, equal: {value: 1.2e+6, better: higher}}
    - {table: benchmarks, where: {name: Hash.murmur/size=64}, equal: {value: 5.025e-8}}

- name: criterion's samples are totals, and its saved baseline does not count
  files:
    criterion/fib_20/new/benchmark.json: '{"group_id": "fib", "full_id": "fib/20"}'
    criterion/fib_20/new/sample.json: '{"iters": [10, 20, 30], "times": [1000, 2400, 3300]}'
    criterion/fib_20/new/estimates.json: '{"mean": {"point_estimate": 110}}'
    criterion/fib_20/base/benchmark.json: '{"group_id": "fib", "full_id": "fib/20"}'
    criterion/fib_20/base/sample.json: '{"iters": [10], "times": [90000]}'
  rows:
    - {table: benchmarks, count: 1, equal: {name: fib/20, value: 1.1e-7, n: 3}}
    - {table: diagnostics, where: {severity: warning}, count: 0}

- name: BenchmarkDotNet's JSON has nanoseconds, allocations and failures
  files:
    r.json: |
      {"HostEnvironmentInfo": {"BenchmarkDotNetVersion": "0.13.12"}, "Benchmarks": [
        {"DisplayInfo": "Hash.Sha: DefaultJob [N=10]", "Type": "Hash", "Method": "Sha", "Parameters": "N=10",
         "Statistics": {"OriginalValues": [400, 410, 450], "N": 3, "Median": 410, "Mean": 420},
         "Memory": {"BytesAllocatedPerOperation": 112}},
        {"DisplayInfo": "Hash.Md5: DefaultJob [N=10]", "Type": "Hash", "Method": "Md5", "Parameters": "N=10", "Statistics": null}]}
  rows:
    - {table: benchmarks, where: {name: Sha/N=10, metric: time}, equal: {value: 4.1e-7, n: 3}}
    - {table: benchmarks, where: {name: Sha/N=10, metric: B/op}, equal: {value: 112}}
    - {table: benchmarks, where: {name: Md5/N=10}, count: 1, equal: {value: null, failure: /statistics/}}

- name: BenchmarkDotNet's CSV has units in its cells, and its jobs stay apart
  files:
    r.csv: |
      Method,Job,Runtime,WarmupCount,N,Mean,Error,StdDev,Allocated
      'Hash it',.NET 8.0,.NET 8.0,Default,10,"2,150.5 μs",3.1 μs,2.9 μs,1.5 KB
      'Hash it',.NET 9.0,.NET 9.0,Default,10,"1,900.0 μs",3.0 μs,2.0 μs,1 KB
  rows:
    - {table: benchmarks, where: {name: Hash it/N=10/job=.NET 8.0, metric: time}, equal: {value: 0.0021505}}
    - {table: benchmarks, where: {name: Hash it/N=10/job=.NET 8.0, metric: B/op}, equal: {value: 1536}}
    - {table: benchmarks, where: {metric: time}, count: 2}

- name: nvbench's values are strings, and a skipped state is no result
  files:
    r.json: |
      {"meta": {"argv": ["/home/quince/bench"], "version": {"nvbench": {"major": 0}}}, "devices": [{"id": 0, "name": "GPU"}],
       "benchmarks": [{"name": "scan", "states": [
        {"name": "Device=0 T=F64", "summaries": [
          {"tag": "nv/cold/sample_size", "data": [{"name": "value", "value": "64"}]},
          {"tag": "nv/cold/time/gpu/mean", "data": [{"name": "value", "value": "0.0025"}]},
          {"tag": "nv/batch/time/gpu/mean", "data": [{"name": "value", "value": "0.002"}]}]},
        {"name": "Device=0 T=F16", "is_skipped": true}]}]}
  rows:
    - {table: benchmarks, where: {metric: time}, count: 1, equal: {name: scan/Device=0/T=F64, value: 0.0025, n: 64}}
    - {table: benchmarks, where: {metric: batch_time}, equal: {value: 0.002}}
  lacks: {report/index.html: quince}

- name: asv lists the product of the parameters; null is failed and NaN skipped
  files:
    abc-py3.json: |
      {"commit_hash": "abc", "params": {"machine": "quince"}, "requirements": {}, "version": 2,
       "result_columns": ["result", "params"], "results": {
        "b.time_sort": [[1e-3, 2e-3, NaN, 4e-3], [["'list'", "'heap'"], ["10", "20"]]],
        "b.peakmem_load": [[5000], []],
        "b.time_broken": [null, []]}}
  rows:
    - {table: benchmarks, where: {name: b.time_sort/list/20}, equal: {value: 0.002, metric: time}}
    - {table: benchmarks, where: {name: b.time_sort/heap/20}, equal: {value: 0.004}}
    - {table: benchmarks, where: {name: b.peakmem_load}, equal: {value: 5000, unit: B}}
    - {table: benchmarks, where: {name: b.time_broken}, equal: {value: null, failure: /no result/}}
    - {table: benchmarks, count: 5}
  lacks: {report/index.html: quince}

- name: pyperf's warm-ups and calibration are no samples
  files:
    r.json: |
      {"benchmarks": [{"runs": [{"warmups": [[1, 9.0]]}, {"warmups": [[8, 9.0]], "values": [0.1, 0.3]}, {"values": [0.2]}]}],
       "metadata": {"name": "json_loads", "unit": "second", "hostname": "quince"}, "version": "1.0"}
  rows: [{table: benchmarks, count: 1, equal: {name: json_loads, value: 0.2, n: 3}}]
  lacks: {report/index.html: quince}

- name: fio's jobs of one name add up, and version 2 has other units
  files:
    new.json: |
      fio: a warning comes first
      {"fio version": "fio-3.33", "jobs": [
        {"jobname": "rr", "error": 0, "read": {"iops": 100, "bw_bytes": 409600, "clat_ns": {"mean": 1000, "percentile": {"99.000000": 5000}}}, "write": {"iops": 0}},
        {"jobname": "rr", "error": 0, "read": {"iops": 300, "bw_bytes": 1228800, "clat_ns": {"mean": 2000, "percentile": {"99.000000": 4000}}}}]}
    old.json: '{"fio version": "fio-2.17", "jobs": [{"jobname": "sw", "write": {"iops": 50, "bw": 200, "clat": {"mean": 30}}}]}'
  rows:
    - {table: benchmarks, where: {name: rr/io=read, metric: iops}, equal: {value: 400, n: 1}}
    - {table: benchmarks, where: {name: rr/io=read, metric: latency}, equal: {value: 1.75e-6}}
    - {table: benchmarks, where: {name: rr/io=read, metric: p99}, equal: {value: 5.0e-6}}
    - {table: benchmarks, where: {name: sw/io=write, metric: throughput}, equal: {value: 204800}}
    - {table: benchmarks, where: {name: sw/io=write, metric: latency}, equal: {value: 3.0e-5}}
    - {table: benchmarks, where: {name: rr/io=write}, count: 0}

- name: Go's results under different configuration lines are not pooled
  files:
    go.txt: |
      goos: linux
      codec: json
      BenchmarkEncode-8   100   200 ns/op
      codec: gob
      BenchmarkEncode-8   100   50 ns/op
  rows:
    - {table: benchmarks, where: {dimensions: /codec=json/}, count: 1, equal: {value: 2.0e-7}}
    - {table: benchmarks, where: {dimensions: /codec=gob/}, count: 1, equal: {value: 5.0e-8}}

- name: go test -json splits a line over events
  files:
    go.jsonl: |
      {"Action":"start","Package":"demo/codec"}
      {"Action":"output","Package":"demo/codec","Output":"goarch: amd64\n"}
      {"Action":"output","Package":"demo/codec","Test":"BenchmarkEncode","Output":"BenchmarkEncode-8   \t"}
      {"Action":"output","Package":"demo/codec","Test":"BenchmarkEncode","Output":"     100\t       200 ns/op\t  16 B/op\n"}
      {"Action":"pass","Package":"demo/codec"}
  rows:
    - {table: benchmarks, where: {metric: time}, count: 1, equal: {name: BenchmarkEncode-8, value: 2.0e-7}}
    - {table: benchmarks, where: {metric: B/op}, equal: {value: 16}}

- name: llama-bench's flash attention off is not today's default, and an unknown setting tells results apart
  files:
    r.jsonl: |
      {"build_commit": "a", "build_number": 9000, "model_type": "tiny", "model_filename": "t.gguf", "n_prompt": 512, "n_gen": 0, "flash_attn": -1, "novel": 1, "avg_ns": 1, "avg_ts": 100}
      {"build_commit": "a", "build_number": 9000, "model_type": "tiny", "model_filename": "t.gguf", "n_prompt": 512, "n_gen": 0, "flash_attn": 0, "novel": 1, "avg_ns": 1, "avg_ts": 80}
      {"build_commit": "a", "build_number": 9000, "model_type": "tiny", "model_filename": "t.gguf", "n_prompt": 512, "n_gen": 0, "flash_attn": -1, "novel": 2, "avg_ns": 1, "avg_ts": 60}
  rows:
    - {table: benchmarks, count: 3, total: {value: 240}}
    - {table: benchmarks, where: {name: /fa=0/}, count: 1, equal: {value: 80}}
    - {table: benchmarks, where: {name: /novel=2/}, count: 1, equal: {value: 60}}

- name: a benchmark that was optimised away gets a warning
  files: {go.txt: "goos: linux\nBenchmarkNothing-8   1000000000   0.0000012 ns/op\nBenchmarkReal-8   100   20 ns/op\n"}
  rows: [{table: diagnostics, where: {severity: warning}, count: 1, equal: {message: /Nothing/}}]
