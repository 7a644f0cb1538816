# Tools' default output. All of it is made up, in the forms that the tools print.
- name: fio's text adds up the jobs of one name, and has the names of its JSON
  files:
    a.txt: |
      db: (g=0): rw=randrw, bs=(R) 8192B-8192B, (W) 8192B-8192B, (T) 8192B-8192B, ioengine=libaio, iodepth=16
      ...
      fio-3.33
      Starting 2 processes

      db: (groupid=0, jobs=1): err= 0: pid=71: Mon Mar  2 10:00:00 2026
        read: IOPS=12.8k, BW=100MiB/s (105MB/s)(1000MiB/10000msec)
          slat (nsec): min=900, max=9000, avg=2000.00, stdev=10.00
          clat (usec): min=100, max=9000, avg=600.00, stdev=20.00
          clat percentiles (usec):
           | 99.00th=[ 1500], 99.50th=[ 1800], 99.90th=[ 4000],
        write: IOPS=128, BW=1024KiB/s (1049kB/s)(10.0MiB/10000msec); 0 zone resets
        fsync/fdatasync/sync_file_range:
          sync percentiles (msec):
           | 99.00th=[   70], 99.50th=[   80],
      db: (groupid=0, jobs=1): err= 0: pid=72: Mon Mar  2 10:00:00 2026
        read: IOPS=6400, BW=50.0MiB/s (52.4MB/s)(500MiB/10000msec)
          clat (usec): min=100, max=9000, avg=1200.00, stdev=20.00
          clat percentiles (msec):
           | 99.00th=[    3], 99.50th=[    4], 99.90th=[    8],

      Run status group 0 (all jobs):
    old.txt: |
      scan: (g=0): rw=read, bs=1M-1M/1M-1M/1M-1M, ioengine=sync, iodepth=1
      fio-2.2.10
      Starting 1 process
      scan: (groupid=0, jobs=1): err= 0: pid=9: Mon Mar  2 10:00:00 2026
        read : io=2000.0MB, bw=204800KB/s, iops=200, runt= 10000msec
          clat (msec): min=1, max=20, avg= 4.90, stdev= 1.00
      Run status group 0 (all jobs):
  rows:
    - {table: benchmarks, where: {name: db/io=read, metric: iops}, count: 1, equal: {value: 19200, dimensions: "io=read, rw=randrw, bs=8k, iodepth=16"}}
    - {table: benchmarks, where: {name: db/io=read, metric: throughput}, count: 1, equal: {value: 157286400}}
    - {table: benchmarks, where: {name: db/io=read, metric: latency}, count: 1, equal: {value: 0.0008}}
    - {table: benchmarks, where: {name: db/io=read, metric: p99}, count: 1, equal: {value: 0.003}}
    - {table: benchmarks, where: {name: db/io=write}, count: 2}
    - {table: benchmarks, where: {name: scan/io=read, metric: throughput}, count: 1, equal: {value: 209715200}}

- name: fio's text with interim reports, servers, errors, a signal and an early end
  files:
    interim.txt: |
      a: (groupid=0, jobs=1): err= 0: pid=5: Mon Mar  2 10:00:01 2026
        read: IOPS=100, BW=400KiB/s (410kB/s)(400KiB/1000msec)
      Run status group 0 (all jobs):
      a: (groupid=0, jobs=1): err= 0: pid=5: Mon Mar  2 10:00:02 2026
        read: IOPS=150, BW=600KiB/s (614kB/s)(1200KiB/2000msec)
      Run status group 0 (all jobs):
    client.txt: |
      hostname=one, be=0, 64-bit, os=Linux, arch=x86-64, fio=fio-3.33, flags=1
      hostname=two, be=0, 64-bit, os=Linux, arch=x86-64, fio=fio-3.33, flags=1
      <one>
      e: (groupid=0, jobs=1): err= 0: pid=5: Mon Mar  2 10:00:01 2026
        read: IOPS=100, BW=400KiB/s (410kB/s)(400KiB/1000msec)
      Run status group 0 (all jobs):
      <two>
      e: (groupid=0, jobs=1): err= 0: pid=5: Mon Mar  2 10:00:01 2026
        read: IOPS=200, BW=800KiB/s (819kB/s)(800KiB/1000msec)
      Run status group 0 (all jobs):
      All clients: (groupid=0, jobs=2): err= 0: pid=0: Mon Mar  2 10:00:01 2026
        read: IOPS=300, BW=1200Ki (1229k)(1200KiB/1000msec)
    unopened.txt: |
      b: (g=0): rw=read, bs=(R) 4096B-4096B, (W) 4096B-4096B, (T) 4096B-4096B, ioengine=psync, iodepth=1
      Starting 1 process
      fio: pid=6, err=2/file:filesetup.c:805, func=open(data), error=No such file or directory
      Run status group 0 (all jobs):
    signal.txt: |
      fio: terminating on signal 2
      c: (groupid=0, jobs=1): err= 0: pid=7: Mon Mar  2 10:00:01 2026
        read: IOPS=100, BW=400KiB/s (410kB/s)(400KiB/1000msec)
      Run status group 0 (all jobs):
    cut.txt: |
      d: (groupid=0, jobs=1): err= 0: pid=8: Mon Mar  2 10:00:01 2026
        read: IOPS=100, BW=400KiB/s (410kB/s)(400KiB/1000msec)
  rows:
    - {table: benchmarks, where: {name: a/io=read, metric: iops}, count: 1, equal: {value: 150, n: 1}}
    - {table: benchmarks, where: {name: e/io=read, metric: iops}, count: 1, equal: {value: 300, n: 1}}
    - {table: benchmarks, where: {name: b}, count: 1, equal: {failure: it ended with error 2}}
    - {table: benchmarks, where: {name: c/io=read, metric: iops}, count: 1, equal: {failure: /signal/}}
    - {table: benchmarks, where: {name: d/io=read, metric: iops}, count: 1, equal: {failure: it did not finish}}

- name: k6's text, before and since 1.0
  files:
    new.txt: |2
        █ THRESHOLDS

          http_req_duration
          ✓ 'avg<900' avg=12.5ms
          ✗ 'p(95)<100' p(95)=1.25s

        █ TOTAL RESULTS

          checks_succeeded...: 100.00% 600 out of 600

          HTTP
          http_req_duration..............: avg=12.5ms min=800µs med=950.5µs max=1m2s p(90)=20ms p(95)=1.25s
            { expected_response:true }...: avg=12.5ms min=800µs med=950.5µs max=1m2s p(90)=20ms p(95)=1.25s
          http_req_failed................: 0.00%  0 out of 600
          http_reqs......................: 600    20.5/s
          vus_max........................: 8      min=8 max=8

        █ SCENARIO: browse

          http_req_duration..............: avg=99ms min=99ms med=99ms max=99ms p(90)=99ms p(95)=99ms
    old.txt: |2
         ✓ http_req_duration..............: avg=1m30s min=1s med=1m1.5s max=2m0s p(90)=1m40s p(95)=1m50s
           http_req_failed................: 1.00% ✓ 1 ✗ 99
           http_reqs......................: 40     0.5/s
    down.txt: |2
           http_req_duration..............: avg=1ms min=1ms med=1ms max=1ms p(90)=1ms p(95)=1ms
           http_req_failed................: 100.00% ✓ 40 ✗ 0
  rows:
    - {table: benchmarks, where: {source: in/new.txt, name: http_req_duration, metric: time}, count: 1, equal: {value: 0.0009505, dimensions: vus=8}}
    - {table: benchmarks, where: {source: in/new.txt, name: "http_req_duration{expected_response:true}", metric: p95}, count: 1, equal: {value: 1.25}}
    - {table: benchmarks, where: {source: in/new.txt, metric: crossed_thresholds}, count: 1, equal: {value: 1}}
    - {table: benchmarks, where: {source: in/new.txt, name: http_reqs}, count: 1, equal: {value: 20.5}}
    - {table: benchmarks, where: {source: in/old.txt, metric: time}, count: 1, equal: {value: 61.5}}
    - {table: benchmarks, where: {source: in/old.txt, name: http_req_failed}, count: 1, equal: {value: 0.01}}
    - {table: benchmarks, where: {source: in/down.txt, metric: time}, count: 1, equal: {value: null, failure: /40 of 40/}}

- name: Nsight Compute's text, new and old, and its summary
  files:
    new.txt: |
      [41] app@127.0.0.1
        scale(float *, int) (64, 1, 1)x(256, 1, 1), Context 1, Stream 7, Device 0, CC 8.0
          Section: GPU Speed Of Light Throughput
          ----------------------- ----------- ------------
          Metric Name             Metric Unit Metric Value
          ----------------------- ----------- ------------
          Elapsed Cycles                cycle    1,750,000
          Memory Throughput                 %        50.00
          Duration                         ms         1.25
          ----------------------- ----------- ------------
        scale(float *, int) (32, 1, 1)x(256, 1, 1), Context 1, Stream 7, Device 0, CC 8.0
          Duration                         us       750.00
    old.txt: |
      [42] app@127.0.0.1
        void fill<float>(float*), 2022-Mar-02 10:00:00, Context 1, Stream 7
          Section: Command line profiler metrics
          ------------------------------ --------------- ---------
          gpu__time_duration.sum                 usecond      3.50
          launch__block_size                                   128
      ==ERROR== LaunchFailed
    summary.txt: |
      [43] app@127.0.0.1
        add(float *) (8, 1, 1)x(32, 1, 1), Device 0, CC 8.6, Invocations 10
          ----------- ----------- ------- ------- -------
          Metric Name Metric Unit Minimum Maximum Average
          ----------- ----------- ------- ------- -------
          Duration             us    2.00    9.00    4.00
  rows:
    - {table: op_groups, where: {source: in/new.txt}, count: 1, equal: {count: 2, total_us: 2000}}
    - {table: op_groups, where: {source: in/old.txt}, count: 1, equal: {total_us: 3.5}}
    - {table: op_groups, where: {source: in/summary.txt}, count: 1, equal: {count: 10, total_us: 40}}
    - {table: benchmarks, count: 1, equal: {source: in/old.txt, failure: /reported an error/}}

- name: kernels whose names nsys cut alike stay apart
  files:
    a.txt: |
      CUDA Kernel Statistics:

       Time(%)  Total Time (ns)  Instances  Average  Minimum  Maximum     Name
       -------  ---------------  ---------  -------  -------  -------  -----------
          75.0            9,000          3  3,000.0    3,000    3,000  gemm<tile_…
          25.0            3,000          2  1,500.0    1,500    1,500  gemm<tile_…
  rows:
    - {table: op_groups, count: 2}
    - {table: op_groups, where: {count: 3}, count: 1, equal: {total_us: 9}}

- name: BenchmarkDotNet's Markdown
  files:
    Hashes-report-github.md: |
      ```

      BenchmarkDotNet v0.14.0, Ubuntu 24.04
      ```
      | Method        | Runtime  | Size | Mean        | Error   | StdDev  | Ratio | Allocated |
      |-------------- |--------- |----- |------------:|--------:|--------:|------:|----------:|
      | **Plain**     | **.NET 8.0** | **100** | **1,250.5 ns** | **2.0 ns** | **1.5 ns** | **1.00** | **1.5 KB** |
      | Plain         | .NET 9.0 | 100  |  1,000.0 ns |  2.0 ns |  1.5 ns |  0.80 |         - |
      |               |          |      |             |         |         |       |           |
      | &#39;Two words&#39; | .NET 8.0 | 100  |    NA |      NA |      NA |     ? |        NA |

      Benchmarks with issues:
  rows:
    - {table: benchmarks, where: {name: "Plain/Size=100/Runtime=.NET 8.0", metric: time}, count: 1, equal: {value: 1.2505e-6}}
    - {table: benchmarks, where: {name: "Plain/Size=100/Runtime=.NET 8.0", metric: B/op}, count: 1, equal: {value: 1536}}
    - {table: benchmarks, where: {name: "Plain/Size=100/Runtime=.NET 9.0", metric: B/op}, count: 1, equal: {value: 0}}
    - {table: benchmarks, where: {name: Two words/Size=100}, count: 1, equal: {failure: it has no statistics}}

- name: CUTLASS's CSV and console
  files:
    a.gemm.csv: |
      Problem,Provider,OperationKind,Operation,Disposition,Status,m,n,k,A,beta,cta_m,Bytes,Flops,Flops/Byte,Runtime,GB/s,GFLOPs
      1,CUTLASS,gemm,wide,passed,success,1000,1000,500,f16:row,0,128,4000000,1000000000,250,0.5,7.45,2000
      1,CUTLASS,gemm,narrow,incorrect,success,1000,1000,500,f16:row,0,64,4000000,1000000000,250,0.25,14.9,4000
      1,CUTLASS,gemm,odd,not_supported,success,1000,1000,500,f16:row,0,32,4000000,1000000000,250,0,,
    b.txt: |
      =============================
        Problem ID: 1

              Provider: CUTLASS
         OperationKind: gemm
             Operation: wide

                Status: Success
           Disposition: Not verified

             Arguments: --m=2000 --n=1000  \
                        --k=500 --A=f16:row --beta=0

               Runtime: 0.8  ms
                Memory: 8.1 GiB/s

                  Math: 2500 GFLOP/s
      =============================
        Problem ID: 1
              Provider: CUTLASS
         OperationKind: gemm
             Operation: narrow
                Status: Success
           Disposition: Failed
             Arguments: --m=2000 --n=1000 --k=500

      CSV Results:

      Problem,Provider,OperationKind,Operation,Disposition,Status,m,n,k,A,beta,Bytes,Flops,Runtime,GB/s,GFLOPs
      1,CUTLASS,gemm,wide,not_verified,success,2000,1000,500,f16:row,0,7000000,2000000000,0.8,8.1,2500
  rows:
    - {table: benchmarks, where: {name: gemm/kernel=wide/m=1000/n=1000/k=500, metric: time}, count: 1, equal: {value: 0.0005}}
    - {table: benchmarks, where: {name: gemm/kernel=wide/m=2000/n=1000/k=500, metric: throughput}, count: 1, equal: {value: 2500, n: 1}}
    - {table: benchmarks, where: {name: /narrow.m=1000/}, count: 1, equal: {failure: its result was incorrect}}
    - {table: benchmarks, where: {name: /narrow.m=2000/}, count: 1, equal: {failure: its disposition is failed}}
    - {table: benchmarks, where: {name: /odd/}, count: 0}

- name: further measures in llama-bench's table stay out of the name
  files:
    a.md: |
      | model |  test |          t/s |     peak t/s |      ttfr (ms) |
      |:------|------:|-------------:|-------------:|---------------:|
      | tiny  | pp512 | 300.0 ± 2.00 |              | 1700.0 ± 10.00 |
      | tiny  | tg128 | 25.00 ± 1.00 | 27.00 ± 1.00 |                |
  rows:
    - {table: benchmarks, where: {name: "tiny, tg128", metric: peak t/s}, count: 1, equal: {value: 27}}
    - {table: benchmarks, where: {name: "tiny, pp512", metric: ttfr}, count: 1, equal: {value: 1.7}}

- name: a serving run's round lengths and its prompts are dimensions
  files:
    a.json: '{"model_id": "m", "request_rate": "inf", "num_prompts": 4, "completed": 4, "total_input_tokens": 4092, "total_output_tokens": 731, "request_throughput": 1, "output_throughput": 180}'
  rows:
    - {table: benchmarks, where: {metric: throughput}, count: 1, equal: {name: m/request_rate=inf, dimensions: "request_rate=inf, num_prompts=4, input_len=1024"}}

- name: side files give neither results nor warnings, and criterion's raw.csv alone is read
  files:
    criterion/sum/8/new/benchmark.json: '{"full_id": "sum/8"}'
    criterion/sum/8/new/sample.json: '{"iters": [10, 20], "times": [50, 100]}'
    criterion/sum/8/new/tukey.json: "[1.0, 2.0, 8.0, 9.0]"
    criterion/sum/8/new/raw.csv: "group,function,value,throughput_num,throughput_type,sample_measured_value,unit,iteration_count\nsum,,8,,,50.0,ns,10\nsum,,8,,,100.0,ns,20\n"
    criterion/sum/16/new/raw.csv: "group,function,value,throughput_num,throughput_type,sample_measured_value,unit,iteration_count\nsum,,16,,,90.0,ns,10\nsum,,16,,,180.0,ns,20\n"
    sysinfo.csv: "workload_name,gpu_model,max_sclk,hbm_bw\nrun,MI200,1700,1638.4\n"
    7_agent_info.csv: "Node_Id,Logical_Node_Id,Max_Engine_Clk_Fcompute\n0,0,1700\n1,1,1700\n"
  rows:
    - {table: benchmarks, count: 2, equal: {n: 2}}
    - {table: benchmarks, where: {name: sum/16}, count: 1, equal: {value: 9.0e-9}}
    - {table: diagnostics, where: {severity: warning}, count: 0}

- name: a computed column has two operands
  files:
    a.log: "2 in 4\n"
    benchfolio.yaml: "inputs: {tables: [{pattern: '(?<a>\\d) in (?<b>\\d)', computed: {c: a + b}}]}\n"
  exit: 2
  has: {stderr: "must be 'A \\* B' or 'A / B'"}
