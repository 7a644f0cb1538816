# How harnesses show a failure, and which of their rows are repeats. The files are made up, in each harness's layout.
- name: Google's console has exponents, skips, long errors and damaged rows
  files:
    out.txt: |
      Benchmark              Time             CPU   Iterations UserCounters...
      BM_Long          2.0000e+13 ns         2864 ns            1 drift=250f
      BM_Avx        SKIPPED: 'not on this processor'
      BM_Open       ERROR OCCURRED: 'no such
      device'
      BM_Local            6,33 ns         2,88 ns         1000
  rows:
    - {table: benchmarks, where: {name: BM_Long, metric: time}, equal: {value: 20000}}
    - {table: benchmarks, where: {metric: drift}, equal: {value: [2.49e-13, 2.51e-13]}}
    - {table: benchmarks, where: {name: BM_Open}, equal: {value: null, failure: no such}}
    - {table: diagnostics, where: {code: benchmark-skipped}, count: 1, equal: {line: 3}}
    - {table: diagnostics, where: {code: bad-row}, count: 1, equal: {line: 6}}

- name: in Google's CSV a failure lacks the counters' cells, and a skip is no error
  files:
    out.csv: |
      name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,error_message,"hits"
      "BM_Find",100,5,5,ns,,,,,,3
      "BM_Open",,,,,,,,true,"no device"
      "BM_Avx",,,,,,,,false,"not here"
  rows:
    - {table: metrics, where: {failed: true}, count: 1, equal: {name: BM_Open}}
    - {table: diagnostics, where: {code: benchmark-skipped}, count: 1, equal: {line: 4}}
    - {table: inputs, equal: {status: read}}

- name: a benchmark that fails in one repeat has no other metric either
  files:
    out.txt: |
      Benchmark              Time             CPU   Iterations
      BM_Open               20 ns           20 ns          100
      BM_Open       ERROR OCCURRED: 'busy'
    go.txt: "BenchmarkOpen-2 10 3 ns/op 8 B/op\n--- FAIL: BenchmarkOpen-2\n"
  rows: [{table: metrics, count: 2, equal: {failed: true, metric: time, value: null}}]

- name: on Google's console only rows with aggregates, or in another run of the program, are repeats
  files:
    out.txt: |
      Running ./tree
      Run on (2 X 3000 MHz CPU s)
      Benchmark              Time             CPU   Iterations
      BM_Twin               10 ns           10 ns          100
      BM_Twin               70 ns           70 ns          100
      BM_Find               20 ns           20 ns          100
      BM_Find               40 ns           40 ns          100
      BM_Find_mean          30 ns           30 ns            2
      BM_Find_median        30 ns           30 ns            2
      BM_Find_stddev        14 ns           14 ns            2
      Running ./hash
      Run on (2 X 3000 MHz CPU s)
      Benchmark              Time             CPU   Iterations
      BM_Find                4 ns            4 ns          100
      Running ./hash
      Run on (2 X 3000 MHz CPU s)
      Benchmark              Time             CPU   Iterations
      BM_Find                6 ns            6 ns          100
  rows:
    - {table: benchmarks, where: {metric: time}, count: 4}
    - {table: benchmarks, where: {name: "BM_Twin #2", metric: time}, equal: {value: 7.0e-8}}
    - {table: benchmarks, where: {suite: tree, name: BM_Find, metric: time}, equal: {value: 3.0e-8, n: 2}}
    - {table: benchmarks, where: {suite: hash, metric: time}, equal: {value: 5.0e-9, n: 2}}

- name: a Google program that crashes fails the gate, even before its first row
  files:
    old/a.txt: &sound |
      Benchmark              Time             CPU   Iterations
      BM_Find               20 ns           20 ns          100 Segmentation fault handler
    new/a.txt: *sound
    new/b.txt: |
      Running ./late
      Run on (2 X 3000 MHz CPU s)
      Benchmark              Time             CPU   Iterations
      BM_Sort               20 ns           20 ns          100
      terminate called after throwing an instance of 'std::bad_alloc'
    new/c.txt: |
      Running ./early
      Run on (2 X 3000 MHz CPU s)
      CPU Caches:
        L1 Data 32 KiB (x2)
      run.sh: line 3:  4711 Segmentation fault      ./early
  run: report in/new --baseline in/old --gate
  exit: 1
  rows:
    - {table: metrics, where: {failed: true}, count: 2, equal: {metric: run, value: null, suite: /^(late|early)$/}}

- name: a Go package that fails without naming a benchmark has failed, and a deadlock names one
  files:
    go.txt: "goarch: amd64\npkg: demo/a\nBenchmarkOk-2 \t10\t3 ns/op\nexit status 1\nFAIL\tdemo/a\t0.1s\n\
      FAIL\tdemo/b [build failed]\npkg: demo/c\nlog: no line endBenchmarkX-2 \t10\t3 ns/op\nwaitingBenchmarkLost-2 \t10\t3 ns/op\n\
      fatal error: all goroutines are asleep - deadlock!\ndemo/c.BenchmarkWait(0xc0000e6480?)\nFAIL\tdemo/c\t0.1s\n"
    alone.txt: "panic: boom\n\ngoroutine 8 [running]:\ndemo/d.BenchmarkFirst(0xc0000a2240?)\ntesting.(*B).runN(0xc0000a2240, 0x1)\n"
  rows:
    - {table: metrics, where: {metric: run, failed: true}, count: 2, equal: {suite: "/^demo/[ab]$/"}}
    - {table: benchmarks, where: {name: BenchmarkWait-2}, equal: {failure: /deadlock/}}
    - {table: benchmarks, where: {name: BenchmarkFirst}, equal: {failure: /boom/}}
    - {table: diagnostics, where: {code: bad-row}, count: 2, total: {line: 17}}

- name: JMH's failures are on its console only, and count beside its JSON
  files:
    jmh.log: |
      # JMH version: 1.37
      # Benchmark mode: Throughput, ops/time
      # Benchmark: org.demo.Io.read
      # Parameters: (mode = a, b, size = 1)
      # Run progress: 0.00% complete, ETA 00:00:10
      # Warmup Iteration   1: <failure>
      # Benchmark mode: Average time, time/op
      # Benchmark: org.demo.Io.exit
      <forked VM failed with exit code 3>
      # Benchmark mode: Average time, time/op
      # Benchmark: org.demo.Io.write
      Result "org.demo.Io.write":
      # Run complete. Total time: 00:00:10
      Benchmark  Mode  Cnt  Score   Error  Units
      Io.write   avgt    2  4.000          us/op
    jmh.json: '[{"benchmark": "org.demo.Io.write", "mode": "avgt", "primaryMetric": {"score": 4, "scoreUnit": "us/op"}}]'
  rows:
    - {table: metrics, count: 3}
    - {table: metrics, where: {name: "Io.read/mode=a, b/size=1"}, equal: {failed: true, metric: throughput}}
    - {table: metrics, where: {name: Io.exit}, equal: {failed: true, metric: time}}
    - {table: metrics, where: {name: Io.write}, equal: {value: 4.0e-6, source: in/jmh.json}}

- name: a failure on the console takes the value from the saved form of that run
  files:
    jmh.log: |
      # Benchmark mode: Average time, time/op
      # Benchmark: org.demo.Io.sync
      Iteration   3: <failure>
      Benchmark  Mode  Cnt  Score   Error  Units
      Io.sync    avgt    2  9.000          us/op
      Io.write   avgt    2  4.000          us/op
    saved.json: |
      [{"benchmark": "org.demo.Io.sync", "mode": "avgt", "primaryMetric": {"score": 9, "scoreUnit": "us/op"}},
       {"benchmark": "org.demo.Io.write", "mode": "avgt", "primaryMetric": {"score": 4, "scoreUnit": "us/op"}}]
    load.json: '{"metrics": {"http_req_duration": {"med": 6}}}'
    load.txt: |
      http_req_duration....: avg=6ms med=6ms
      time="2026-01-01T10:00:00Z" level=error msg="test aborted: no stock"
  rows:
    - {table: benchmarks, where: {name: Io.sync}, count: 1, equal: {source: in/saved.json, value: null, failure: it threw an exception}}
    - {table: benchmarks, where: {name: Io.write}, count: 1, equal: {value: 4.0e-6}}
    - {table: benchmarks, where: {name: http_req_duration, metric: time}, count: 1, equal: {source: in/load.json, value: null}}

- name: a file without a failure does not prove that none failed
  files:
    times.json: '{"results": [{"command": "true", "median": 1}]}'
  has: {report/summary.md: no failure recorded}

- name: a JMH benchmark that fails late has no value, and one that is stopped has failed
  files:
    late.log: |
      # Benchmark mode: Average time, time/op
      # Benchmark: org.demo.Io.sync
      # Parameters: (word = größer)
      Iteration   3: <failure>
      Result "org.demo.Io.sync":
      Benchmark    (word)  Mode  Cnt  Score   Error  Units
      o.d.Io.sync  größer  avgt    2  4.000          us/op
      o.d.Io.moved                 x  avgt    2  4.000          us/op
    stopped.log: |
      # JMH version: 1.37
      # Benchmark mode: Single shot invocation time
      # Benchmark: org.demo.Io.open
      # Run progress: 0.00% complete, ETA 00:00:10
  rows:
    - {table: metrics, count: 2, equal: {failed: true, value: null, name: "/^(Io.sync/word=größer|Io.open .single shot.)$/"}}
    - {table: diagnostics, where: {code: bad-row}, count: 1, equal: {line: 8}}

- name: a failed check fails the Catch2 benchmarks that ran with it
  files:
    c.xml: |
      <Catch2TestRun>
      <TestCase name="sort">
        <Section name="small"><BenchmarkResults name="good"><mean value="5"/></BenchmarkResults></Section>
        <Section name="large"><BenchmarkResults name="wrong"><mean value="5"/></BenchmarkResults><Expression success="false"/></Section>
        <OverallResult success="false"/></TestCase>
      <TestCase name="load"><Exception/><OverallResult success="false"/></TestCase>
      <TestCase name="may fail"><BenchmarkResults name="kept"><mean value="7"/></BenchmarkResults><Expression success="false"/>
        <OverallResult success="true"/></TestCase>
      <TestCase name="gpu"><BenchmarkResults name="absent"><Skip/><failed message="skipped"/></BenchmarkResults>
        <OverallResult success="true"/></TestCase>
      </Catch2TestRun>
  rows:
    - {table: metrics, where: {failed: false}, count: 2, total: {value: 1.2e-8}}
    - {table: metrics, where: {failed: true}, count: 2, equal: {value: null, suite: "/^(sort / large|load)$/"}}
    - {table: diagnostics, where: {code: benchmark-skipped}, count: 1}

- name: an nvbench state that threw is listed as skipped, and has failed
  files:
    r.json: |
      {"meta": {"version": {"nvbench": {}}}, "devices": [], "benchmarks": [
        {"name": "scan", "states": [
          {"name": "N=1", "summaries": [{"tag": "nv/cold/time/gpu/mean", "data": [{"value": "1"}]}]},
          {"name": "N=2", "is_skipped": true, "skip_reason": "Unexpected error: out of memory"},
          {"name": "N=3", "is_skipped": true, "skip_reason": "Too large."}]},
        {"name": "scan", "states": [{"name": "N=1", "summaries": [{"tag": "nv/cold/time/gpu/mean", "data": [{"value": "3"}]}]}]}]}
  rows:
    - {table: metrics, where: {failed: true}, count: 1, equal: {name: scan/N=2, metric: time}}
    - {table: metrics, where: {failed: false}, count: 2, total: {value: 4}}

- name: one null of asv's fails every combination of the parameters
  files:
    r.json: |
      {"commit_hash": "abc", "params": {}, "requirements": {}, "version": 2, "result_columns": ["result", "params"],
       "results": {"b.time_all": [null, [["1", "2"]]], "b.time_twins": [[1, 3], [["'7'", "7"]]]}}
  rows:
    - {table: metrics, where: {failed: true}, count: 2, equal: {name: "/^b.time_all/[12]$/"}}
    - {table: metrics, where: {failed: false}, count: 2, total: {value: 4}}

- name: llama-bench stops at its first error
  files:
    out.txt: |
      | model | size | params | backend | ngl | test | t/s |
      | --- | --- | --- | --- | --- | --- | --- |
      | llama 8B Q4_0 | 4 GiB | 8 B | CUDA | 99 | pp512 | 900.00 ± 1.00 |
      main: error: failed to create context with model '/home/quince/big.gguf'
  rows:
    - {table: benchmarks, where: {metric: run}, count: 1, equal: {failure: /failed to create context/}}
    - {table: benchmarks, where: {metric: throughput}, equal: {value: 900}}
  lacks: {report/results.json: quince}

- name: a STREAM run that fails its validation fails the gate
  files:
    old/a.txt: *sound
    new/a.txt: *sound
    new/stream.txt: |
      Function    Best Rate MB/s  Avg time     Min time     Max time
      Triad:          20000.0     0.012        0.012        0.012
      Failed Validation on array a[], AvgRelAbsErr > epsilon (1.0e-13)
  run: report in/new --baseline in/old --gate
  exit: 1
  rows: [{table: metrics, where: {failed: true}, count: 1, equal: {name: STREAM run}}]

- name: BenchmarkDotNet's jobs are named by the settings that differ, never by a made-up id
  files:
    r.json: |
      {"HostEnvironmentInfo": {"BenchmarkDotNetVersion": "0.14.0"}, "Benchmarks": [
        {"DisplayInfo": "Hash.'Sha: [fast]': Job-QWERTY(Runtime=.NET 8.0, IterationCount=3) [N=1]", "Type": "Hash",
         "MethodTitle": "'Sha: [fast]'", "Parameters": "N=1", "Statistics": {"Mean": 8}},
        {"DisplayInfo": "Hash.'Sha: [fast]': Job-ASDFGH(Runtime=.NET 9.0, IterationCount=3) [N=1]", "Type": "Hash",
         "MethodTitle": "'Sha: [fast]'", "Parameters": "N=1", "Statistics": null},
        {"DisplayInfo": "Hash.Md5: Short(Server=True)", "Type": "Hash", "Method": "Md5", "Statistics": {"Mean": 5}},
        {"DisplayInfo": "Hash.Md5: Short(Server=False)", "Type": "Hash", "Method": "Md5", "Statistics": {"Mean": 6}},
        {"DisplayInfo": "Hash.Crc: Short [B=Byte[4]]", "Type": "Hash", "Method": "Crc", "Parameters": "B=Byte[4]", "Statistics": {"Mean": 1}},
        {"DisplayInfo": "Hash.Crc: Short [B=Byte[4]]", "Type": "Hash", "Method": "Crc", "Parameters": "B=Byte[4]", "Statistics": {"Mean": 2}}]}
  rows:
    - {table: metrics, count: 6}
    - {table: metrics, where: {name: "Sha: [fast]/N=1/Runtime=.NET 8.0"}, equal: {value: 8.0e-9}}
    - {table: metrics, where: {name: "Sha: [fast]/N=1/Runtime=.NET 9.0"}, equal: {failed: true}}
    - {table: metrics, where: {name: Md5/job=Short/Server=False}, equal: {value: 6.0e-9}}
    - {table: metrics, where: {name: "Crc/B=Byte[4]/job=Short #2"}, equal: {value: 2.0e-9}}

- name: BenchmarkDotNet's CSV has one decimal mark, even where every time has three decimals
  files:
    de.csv: |
      Type;Method;Job;Runtime;WarmupCount;Mean;StdDev;Allocated
      Json;Read;Job-QWERTY;.NET 8.0;Default;NA;NA;NA
      Json;Read;Job-ASDFGH;.NET 9.0;Default;1,250 μs;1,125 μs;1,500 KB
      Xml;Read;Job-ASDFGH;.NET 9.0;Default;2.001,500 μs;1,125 μs;2.048 B
  rows:
    - {table: benchmarks, where: {name: Read/Runtime=.NET 8.0}, count: 1, equal: {failure: /statistics/}}
    - {table: benchmarks, where: {name: Read/Runtime=.NET 9.0, metric: time}, equal: {value: 1.25e-6, cv_pct: 90}}
    - {table: benchmarks, where: {suite: Xml, metric: time}, equal: {value: 0.0020015}}
    - {table: benchmarks, where: {metric: B/op}, total: {value: 3584}}

- name: fio's jobs that ran one after another stay apart, and a latency of 0 was not measured
  files:
    fio.json: |
      {"fio version": "fio-3.33", "global options": {"bs": "4k"}, "jobs": [
        {"jobname": "r", "groupid": 0, "read": {"iops": 10, "clat_ns": {"mean": 0.0, "N": 0}}},
        {"jobname": "r", "groupid": 0, "read": {"iops": 20, "clat_ns": {"mean": 0.0, "N": 0}}},
        {"jobname": "r", "groupid": 1, "job options": {"bs": "64k"}, "read": {"iops": 5}},
        {"jobname": "r", "groupid": 2, "read": {"iops": 7}},
        {"jobname": "r", "groupid": 3, "job options": {"rw": "write"}, "write": {"iops": 3}}]}
  rows:
    - {table: metrics, count: 4, equal: {metric: iops}}
    - {table: metrics, where: {name: r/io=read/bs=4k}, equal: {value: 30}}
    - {table: metrics, where: {name: r/io=read/bs=64k}, equal: {value: 5}}
    - {table: metrics, where: {name: "r/io=read/bs=4k #2"}, equal: {value: 7}}
    - {table: metrics, where: {name: r/io=write}, equal: {value: 3}}

- name: fio's status reports give way to the last, and appended runs are repeats
  files:
    fio.json: |
      r: (g=0): rw=read, bs=(R) 4096B-4096B
      {"fio version": "fio-3.33", "timestamp_ms": 1000, "jobs": [{"jobname": "r", "read": {"iops": 900, "runtime": 800}}]}
      {"fio version": "fio-3.33", "timestamp_ms": 1500, "jobs": [{"jobname": "r", "read": {"iops": 10, "runtime": 1300}}]}
      Run status group 0 (all jobs):
      {"fio version": "fio-3.33", "timestamp_ms": 3000, "jobs": [{"jobname": "r", "read": {"iops": 20, "runtime": 1300}}]}
  rows: [{table: benchmarks, count: 1, equal: {name: r/io=read, value: 15, n: 2}}]

- name: fio's servers add up, without their total or their earlier reports
  files:
    fio.json: |
      {"fio version": "fio-3.33", "client_stats": [
        {"jobname": "r", "hostname": "hush-a", "read": {"iops": 100}}, {"jobname": "r", "hostname": "hush-a", "read": {"iops": 100}},
        {"jobname": "r", "hostname": "hush-b", "read": {"iops": 100}},
        {"jobname": "All clients", "hostname": "hush-b", "read": {"iops": 300}},
        {"jobname": "r", "hostname": "hush-b", "read": {"iops": 4}},
        {"jobname": "r", "hostname": "hush-a", "read": {"iops": 1}}, {"jobname": "r", "hostname": "hush-a", "read": {"iops": 2}}]}
  rows: [{table: benchmarks, count: 1, equal: {name: r/io=read, value: 7}}]
  lacks: {report/results.json: hush}

- name: fio fails with an error, a signal, or a last report that has time left
  files:
    error.json: '{"fio version": "fio-3.33", "jobs": [{"jobname": "e", "error": 28, "write": {"iops": 5}}]}'
    signal.json: |
      fio: terminating on signal 15
      {"fio version": "fio-3.33", "jobs": [{"jobname": "s", "error": 0, "read": {"iops": 5}}]}
    killed.json: |
      {"fio version": "fio-3.33", "jobs": [{"jobname": "k", "eta": 50, "read": {"iops": 5}}]}
      {"fio version": "fio-3.33", "jobs": [{"jobname": "k", "eta": 40, "read": {"iops": 5}}]}
  rows:
    - {table: metrics, equal: {failed: true, value: null}}
    - {table: metrics, where: {metric: iops}, count: 3}

- name: a Go benchmark that fails at once gets its number of processors, even if it ends in a number
  files:
    go.txt: "BenchmarkOk-2 \t10\t3 ns/op\n--- FAIL: BenchmarkSort/n-100\n--- FAIL: BenchmarkSort\nBenchmarkLate-4 \t--- FAIL: BenchmarkLate-4\n"
  rows: [{table: metrics, where: {failed: true}, count: 2, equal: {name: "/^Benchmark(Sort/n-100-2|Late-4)$/"}}]

- name: Catch2 2 leaves its test case open when a benchmark's REQUIRE fails
  files:
    c.xml: |
      <Catch><TestCase name="first"><BenchmarkResults name="broken"><Expression success="false"/><OverallResult success="false"/></BenchmarkResults>
      <TestCase name="second"><BenchmarkResults name="sound"><mean value="5"/></BenchmarkResults><OverallResult success="true"/></TestCase>
      </TestCase></Catch>
  rows:
    - {table: metrics, where: {failed: true}, count: 1, equal: {name: broken}}
    - {table: metrics, where: {name: sound}, equal: {suite: second, value: 5.0e-9}}

- name: a failure that never had a value is not missing once it is mended
  files:
    bad/go.txt: "BenchmarkOk-2 10 3 ns/op\nFAIL\tdemo/a\t0.1s\n"
    good/go.txt: "BenchmarkOk-2 10 3 ns/op\n"
  before:
    - report in/bad --history history --date 2026-01-01
    - report in/good --baseline in/bad --gate --set changes.missing=fail -o against-baseline
  run: report in/good --history history --date 2026-01-02 --gate --set changes.missing=fail
  rows: [{table: changes, count: 1, equal: {name: BenchmarkOk-2}}]

- name: a Go benchmark that was still running when its log ended has failed
  files: {go.txt: "BenchmarkOk-2 \t10\t3 ns/op\nBenchmarkSlow-2 \t"}
  rows: [{table: metrics, where: {failed: true}, count: 1, equal: {name: BenchmarkSlow-2}}]

- name: hyperfine's memory of 0 was not measured
  files: {h.json: '{"results": [{"command": "sort", "median": 1, "times": [1, 1], "memory_usage_byte": [0, 0]}]}'}
  rows: [{table: metrics, count: 1, equal: {metric: time}}]
