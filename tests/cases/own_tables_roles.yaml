# The roles of the columns in users' own tables. All values are made up.
- name: a delay that crosses the other settings in a grid was set
  files:
    r.csv: |
      delay_ms,protocol,fetch_s
      0,tcp,1.1
      0,quic,1.2
      50,tcp,3.3
      50,quic,2.4
  rows:
    - {table: benchmarks, count: 4, equal: {metric: fetch, n: 1}}
    - {table: benchmarks, where: {dimensions: "delay_ms=50, protocol=quic"}, equal: {value: 2.4}}
    - {table: inputs, equal: {roles: "/delay_ms: a dimension \\(grid/"}}

- name: a first column that rises in round steps is a sweep
  files: {r.csv: "rtt_ms,MB/s\n0,910\n10,640\n20,415\n50,180\n"}
  rows: [{table: benchmarks, count: 4, equal: {unit: MB/s}}]

- name: memory that follows from the size stays a measure
  files: {r.csv: "system,size,rss_mb,time_s\na,1,10,1.5\nb,1,10,1.6\na,2,20,2.5\nb,2,20,2.7\n"}
  rows: [{table: benchmarks, where: {metric: rss}, count: 4}]

- name: shapes, counts of tokens and descriptions keep rows apart
  files:
    a.csv: "op,shape,time_s\nconv,\"[8, 8]\",1\nconv,\"[96, 96]\",50\n"
    b.jsonl: '{"op": "pool", "dims": [[2, 2]], "time_s": 2}

      {"op": "pool", "dims": [[7, 7]], "time_s": 60}'
    c.csv: "model,prompt_token,time_s\ntiny,16,3\ntiny,900,70\n"
    d.csv: "description,time_s\nopen a page,4\nprint a book,80\n"
  rows: [{table: benchmarks, count: 8, equal: {n: 1}, total: {value: 270}}]

- name: a remark on each run does not part repeats, and a token is not kept
  files: {r.csv: "case,token,time_s,note\na,sesame,1,first\na,sesame,3,again\n"}
  rows: [{table: benchmarks, count: 1, equal: {name: a, n: 2, value: 2}}]

- name: a version that follows from the engine stays in the name, and is no dimension
  files: {r.csv: "case,engine,engine_version,time_s\nx,base,1.0.1,4\ny,base,1.0.1,8\nx,ours,7.2.0,2\ny,ours,7.2.0,4\n"}
  rows:
    - {table: benchmarks, where: {name: x/engine=ours/engine_version=7.2.0}, equal: {dimensions: engine=ours}}
    - {table: benchmark_speedups, count: 1, equal: {candidate: ours, geomean: 2}}
    - {table: inputs, equal: {entry: "/derived: \\[engine_version\\]/"}}

- name: a data set that follows from the system is still a dimension
  files: {r.csv: "system,dataset,time_s\nbase,large,40\nours,small,1\n"}
  rows: [{table: benchmarks, where: {dimensions: "system=ours, dataset=small"}, count: 1}]

- name: a utilisation is observed
  files: {r.csv: "system,size,gpu_util,time_s\na,1,0,1\na,2,0,2\na,4,90,3\nb,1,0,4\nb,2,90,5\nb,4,90,6\n"}
  rows: [{table: benchmarks, where: {dimensions: /util/}, count: 0}]

- name: the total and the deviation of the runs are not judged
  files: {r.csv: "name,total,median,mad\nscan,4.5s,2.1ms,3us\n"}
  rows:
    - {table: benchmarks, where: {main: true}, count: 1, equal: {value: 0.0021, better: lower}}
    - {table: benchmarks, where: {metric: /total|mad/}, count: 2, equal: {better: null}}

- name: columns that add up to another are phases, in any language
  files: {r.csv: "n,Zeit gesamt (s),Zeit Netz (s),Zeit Rechnen (s)\n1,5,1,4\n2,9,2,7\n4,20,5,15\n"}
  rows: [{table: benchmarks, count: 9}, {table: benchmarks, where: {dimensions: /variant/}, count: 0}]

- name: rows behind a hash sign are comments, unless all rows start so
  files:
    a.csv: "cores,time_s\n1,8\n#2,700\n# 2,900\n2,4\n"
    b.csv: "query,wall_s\n#1,1\n#2,2\n"
  rows: [{table: benchmarks, count: 4, total: {value: 15}}]

- name: things over a kind of second are a rate
  files: {r.csv: "cores,zone-cycles done/wall_second\n1,500\n2,950\n"}
  rows: [{table: benchmarks, count: 2, equal: {better: higher}}]

- name: a monitor's log is no result, but stamped runs are
  files:
    gpu.csv: "timestamp,memory_mib,power_w\n2026-01-01 10:00:00,900,70\n2026-01-01 10:00:01,950,210\n2026-01-01 10:00:02,950,215\n"
    runs.csv: "timestamp,time_s,power_w\n2026-01-01 10:00:00,1,70\n2026-01-01 10:01:00,2,75\n2026-01-01 10:02:00,3,71\n"
  rows:
    - {table: inputs, where: {path: in/gpu.csv}, equal: {status: skipped, reason: /monitor/}}
    - {table: benchmarks, where: {metric: time}, count: 1, equal: {value: 2, n: 3}}

- name: a long table may name its x, its metric and its unit in columns
  files:
    r.csv: |
      kernel,metric_name,metric_unit,x_name,x_value,y_value_50,y_value_20,y_value_80
      norm,speed,ms,rows,64,2,1.5,2.5
      norm,speed,ms,rows,128,5,4,6
      norm,memory,MB,rows,64,30,30,30
  rows:
    - {table: benchmarks, count: 3}
    - {table: benchmarks, where: {metric: speed, dimensions: "kernel=norm, rows=128"}, equal: {value: 0.005, unit: s, better: lower}}

- name: like files are guessed together, and each result keeps its file
  files:
    a.csv: "solver,residual,time_s,threads\ncg,0.01873,9,1\n"
    b.csv: "solver,residual,time_s,threads\ncg,0.01412,5,2\n"
    c.csv: "solver,residual,time_s,threads\ncg,0.01958,3,4\n"
  rows:
    - {table: benchmarks, where: {metric: time}, count: 3}
    - {table: benchmarks, where: {metric: time, source: in/c.csv}, equal: {name: cg, dimensions: "solver=cg, threads=4", value: 3}}

- name: a name does not depend on the order of a like file's columns
  files:
    a.csv: "size,codec,time_s\n1,lz,2\n"
    b.csv: "codec,size,time_s\nzip,1,3\n"
  rows: [{table: benchmarks, where: {source: in/b.csv}, equal: {name: zip/size=1}}]

- name: a column for each variant over threads is shown without a direction, under its title
  files:
    r.csv: |
      small keys:
      #threads;tree;hash;trie
      1;1.5;2.5;3.5
      2;2.5;4.5;6.5
      large keys:
      #threads;tree;hash;trie
      1;0.5;1.5;2.5
      2;1.5;2.5;3.5
  rows:
    - {table: benchmarks, count: 12, equal: {n: 1, better: null}, total: {value: 33}}
    - {table: benchmarks, where: {dimensions: "variant=trie, section=small keys, threads=2"}, equal: {value: 6.5}}

- name: a table without a header is told the line to add, with no unit proposed
  files: {r.csv: "fill,0.4173,8\nfill,0.8291,16\n"}
  exit: 2
  has: {stderr: "first line such as 'name,value \\(UNIT\\),parameter3'"}

- name: a table without a unit is told which header needs one
  files: {r.csv: "kernel,n,gain\ncopy,1,2.5\ncopy,2,4.5\n"}
  exit: 2
  has: {stderr: "as in 'gain \\(UNIT\\)'"}

- name: the order of a JSON array's keys does not change the role of a size
  files:
    a.json: '[{"name": "x", "time_ms": 1.3, "size": 1873, "size_kib": 64}, {"name": "y", "time_ms": 2.7, "size": 1873, "size_kib": 64}]'
  rows:
    - {table: benchmarks, count: 2, equal: {metric: time, dimensions: "size=1873, size_kib=64"}}

- name: a word for a measure within one of several like names is no measure
  files:
    r.csv: |
      run,AotFastBuildDebug,AotFastRuntimeDebug,JitFastBuildDebug,JitFastRuntimeDebug
      0,7.27,7.29,8.32,7.69
      1,9.41,8.40,8.27,7.14
      2,7.10,8.43,8.14,8.84
  exit: 2
  has: {stderr: no header names a measurement}

- name: sizes are measures where the only time is a setting
  files: {r.csv: "timeout_s,cache_gib\n10,5.084\n20,5.139\n"}
  rows: [{table: benchmarks, where: {metric: cache}, count: 2, equal: {better: lower, unit: GiB}}]

- name: a chain of settings is written in words in warnings and tables
  files:
    r.csv: "sort,impl,n,time_s\nradix,seq,10,timeout\nradix,par,20,1.5\n"
  has: {stderr: "radix, seq, n = 10 failed", report/index.html: "radix, par, n = 20"}
  rows: [{table: benchmarks, where: {name: radix/impl=par/n=20}, count: 1}]

- name: 1.2 and 1.20 are different settings under any header, but 0.1 and 0.10 are one
  files: {r.csv: "go,share,time_s\n1.2,0.1,9\n1.20,0.10,4\n"}
  rows:
    - {table: benchmarks, count: 2, equal: {n: 1}}
    - {table: benchmarks, where: {name: go=1.20/share=0.1}, equal: {value: 4}}

- name: a text such as 1,234 among JSON's numbers is not read either way
  files: {r.json: '[{"name": "a", "time_ms": "5,096", "load": 0.5}, {"name": "b", "time_ms": "2,955", "load": 0.25}]'}
  exit: 2
  has: {stderr: "the text '5,096' under time_ms can have thousands or a decimal comma"}

- name: a time limit among numbers with commas does not make them thousands
  files: {r.tsv: "impl\tn\ttime_s\nold\t1\t1,234\nold\t2\t300\nnew\t1\t1,112\nnew\t2\t212,431\n"}
  exit: 2
  has: {stderr: can mean}

- name: a latency stays a measure beside a like column
  files: {r.csv: "impl,avg_latency_total,avg_hops_total\na,10.1,9.3\nb,20.4,13.1\n"}
  rows: [{table: benchmarks, where: {metric: /latency/}, count: 2}]

- name: bits and a library's versions are no models
  files:
    bits/r.csv: "impl,n,time_ms\nllama_4bit,1,10.1\nllama_4bit,2,20.2\nllama_8bit,1,20.2\nllama_8bit,2,40.4\n"
    web/s.csv: "framework,size,latency_ms\nfalcon-4.0,1,1.1\nfalcon-4.0,2,2.1\nfalcon-3.1,1,3.3\nfalcon-3.1,2,6.3\n"
  has: {report/data/findings.csv: "(?s)^(?=.*2.00×)(?=.*3.00×)"}

- name: results that differ in a key alone have different labels
  files: {r.csv: "name,value,unit\ncopy/src=host/n=10,1,us\ncopy/dst=host/n=10,3,us\n"}
  has: {report/index.html: "copy, dst = host, n = 10"}

- name: commands with odd words are not paired by their order
  files:
    old/h.json: '{"results": [{"command": "run Zk8qLm3Xw9Rt", "times": [1, 1.01, 1.02]}]}'
    new/h.json: '{"results": [{"command": "run Qx7zJv2Kw8Rb", "times": [0.1, 0.11, 0.12]}, {"command": "run Zk8qLm3Xw9Rt", "times": [3, 3.01, 3.02]}]}'
  run: in/new --baseline in/old --gate
  exit: 1
  lacks: {report/results.json: Zk8q}
