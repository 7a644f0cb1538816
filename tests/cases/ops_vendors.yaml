# Profiles of nsys, rocprof, Ascend and PyTorch.
- name: nsys totals after notices, in microseconds
  files:
    sum.csv: |
      Generating SQLite file run.sqlite from run.nsys-rep
      Processing [run.sqlite] with [cuda_gpu_kern_sum.py]...

      Time (%),Total Time (μs),Instances,Avg (μs),Name
      75.0,30.0,3,10.0,"void at::native::(anonymous namespace)::softmax<float, (int)2>(float*, int)"
      20.0,8.0,1,8.0,"void cutlass::Kernel2<cutlass_80_gemm_tn>(T1::Params)"
      5.0,2.0,4,0.5,"std::enable_if<true, void>::type gemv::run<int>(int)"
      100.0,40.0,8,5.0,Total
  rows:
    - {table: op_summary, equal: {profiler: nsys, ops: 8, total_us: 40, tokens_per_s: null, busy_us: null}}
    - {table: op_groups, where: {name: softmax}, equal: {op: /anonymous namespace/, mean_us: 10, share_pct: 75}}
    - {table: op_groups, where: {name: Kernel2<cutlass_80_gemm_tn>}}
    - {table: op_groups, where: {name: run}}

- name: an unknown unit is an error
  files:
    sum.csv: |
      Total Time (cycles),Instances,Name
      30,3,k
  exit: 3
  has: {stderr: no known unit}

- name: streams overlap, GPUs are not merged, and the run's totals are not counted again
  files:
    run_cuda_gpu_trace.csv: |
      Start (ms),Duration (ns),Bytes (MB),Device,Ctx,Strm,Name
      1.000,4000,None,NVIDIA H100 (0),1,7,add(float*)
      1.001,5000,0.5,NVIDIA H100 (0),1,8,[CUDA memcpy Host-to-Device]
      1.000,3000,None,NVIDIA H100 (1),2,7,add(float*)
      1.100,None,None,NVIDIA H100 (1),2,7,add(float*)
    run_cuda_gpu_kern_sum.csv: |
      Total Time (ns),Instances,Name
      7000,2,add(float*)
  rows:
    - {table: op_summary, count: 1, equal: {devices: 2, ops: 3, total_us: 12, busy_us: 9}}
    - {table: op_groups, where: {name: "[CUDA memcpy Host-to-Device]"}}
    - {table: diagnostics, where: {severity: warning}, count: 1, equal: {line: 5}}

- name: rocprof's totals count only for another run, and its API totals never
  files:
    a/results.csv: |
      "Index","KernelName","gpu-id","BeginNs","EndNs","DurationNs"
      0,"fill.kd",2,3599977333839958,3599977333840958,1000
      1,"void scan<int>(int*) [clone .kd]",2,3599977333850000,3599977333852500,2500
    a/results.stats.csv: |
      "Name","Calls","TotalDurationNs","AverageNs","Percentage"
      "void scan<int>(int*) [clone .kd]",1,2500,2500,71.4
      "fill.kd",1,1000,1000,28.6
    a/results.hip_stats.csv: |
      "Name","Calls","TotalDurationNs","AverageNs","Percentage"
      "hipMemcpy",1,90000,90000,100.0
    b/results.stats.csv: |
      "Name","Calls","TotalDurationNs","AverageNs","Percentage"
      "void scan<int>(int*) [clone .kd]",1,2501,2501,71.4
      "fill.kd",1,1000,1000,28.6
  rows:
    - {table: op_summary, count: 2, total: {total_us: 7.001}}
    - {table: op_groups, where: {name: /^(scan|fill)$/}, count: 4}

- name: rocprofv3 gives only timestamps
  files:
    1_kernel_trace.csv: |
      "Kind","Agent_Id","Kernel_Name","Start_Timestamp","End_Timestamp"
      "KERNEL_DISPATCH","Agent 2","k",1763021218530103933,1763021218530104034
  rows:
    - {table: op_times, equal: {time_us: 0.101, device: 2}}

- name: Ascend tasks go by type, with stray tabs and long timestamps
  files:
    op_summary_0.csv: "Device_id,Op Name,OP Type,Task Start Time(us),Task Duration(us),Context ID\n\
      0,mm_1,MatMulV2,1695115378713661.125\t,0.5,N/A\n\
      0,mm_2,MatMulV2,1695115378713661.425\t,1.5,N/A\n\
      0,NonZero_MemSet,N/A,1695115378713700.000\t,3,N/A\n\
      0,short,Cast,1695115378713800.000\t,7\n"
    kernel_details.csv: |
      Name,Type,Accelerator Core,Start Time(us),Duration(us)
      aclnnAdd_Add,Add,AI_VECTOR_CORE,10,2.25
  rows:
    - {table: op_summary, where: {source: /op_summary/}, equal: {total_us: 5, busy_us: 4.8}}
    - {table: op_groups, where: {op: MatMulV2}, equal: {count: 2, total_us: 2}}
    - {table: op_groups, where: {op: NonZero_MemSet}}
    - {table: op_times, where: {op: Add}, equal: {detail: aclnnAdd_Add, time_us: 2.25}}
    - {table: diagnostics, count: 1, equal: {line: 5}}

- name: PyTorch's device events, with annotations as regions
  files:
    trace.json: &trace |
      {"schemaVersion": 1, "traceEvents": [
       {"ph": "X", "cat": "cpu_op", "name": "kernel", "ts": 90, "dur": 500},
       {"ph": "X", "cat": "kernel", "name": "gemm", "ts": 200, "dur": 30, "args": {"device": 0}},
       {"ph": "X", "cat": "kernel", "name": "gemm", "ts": 100, "dur": 10, "args": {"device": 0}},
       {"ph": "X", "cat" : "gpu_memcpy", "name": "Memcpy HtoD", "ts": 105, "dur": 7.5, "pid": 0},
       {"ph": "X", "cat": "gpu_memset", "name": "Memset (Device)", "ts": 101, "dur": 1, "pid": 1},
       {"ph": "X", "cat": "kernel", "name": "broken", "ts": 300, "dur": -1},
       {"ph": "X", "cat": "gpu_user_annotation", "name": "ProfilerStep#1", "pid": 0, "tid": 7,
        "ts": 100, "dur": 4, "args": {"External id": 1}},
       {"ph": "X", "cat": "gpu_user_annotation", "name": "ProfilerStep#1", "pid": 0, "tid": 8,
        "ts": 105, "dur": 7.5, "args": {"External id": 1}},
       {"ph": "X", "cat": "gpu_user_annotation", "name": "ProfilerStep#2", "pid": 0, "tid": 7,
        "ts": 200, "dur": 30, "args": {"External id": 2}}
      ]}
  rows:
    - {table: op_summary, equal: {devices: 2, ops: 4, total_us: 48.5, busy_us: 43.5}}
    - {table: op_times, where: {index: 0}, equal: {line: 4}}
    - {table: op_regions, where: {occurrence: 1}, count: 1, equal: {ops: 2, total_us: 17.5}}
    - {table: op_region_summary, count: 1, equal: {region: ProfilerStep, passes: 2}}
    - {table: diagnostics, where: {severity: warning}, count: 1, equal: {line: 7}}

- name: an annotation selects its ops
  files: {trace.json: *trace}
  run: ops in --signpost ProfilerStep --occurrence 2
  has: {stdout: '\(30\.0 us latency\)'}

- name: traces without GPU events are passed over
  files:
    cpu.json: '{"schemaVersion": 1, "traceEvents": [{"ph": "X", "cat": "cpu_op", "name": "a", "ts": 1, "dur": 2}]}'
    browser.json: '{"traceEvents": [{"ph": "X", "cat": "blink", "name": "a", "ts": 1, "dur": 2}]}'
    trace.json: *trace
  rows:
    - {table: inputs, where: {status: skipped}, count: 2}

- name: nsys's text tables give kernels alone, under any generation of titles
  files:
    new.txt: |
      [3/8] Executing 'nvtx_sum' stats report

       Time (%)  Total Time (ns)  Instances   Name
       --------  ---------------  ---------  ------
          100.0       80,000,000          1  epoch

      [6/8] Executing 'cuda_gpu_kern_sum' stats report

       Time (%)  Total Time (ns)  Instances        Name
       --------  ---------------  ---------  ---------------
           60.0        1,200,000      1,000  void µ<int, 2>…
           30.0          600,000          2  void µ<int, 2>…
           10.0          200,000          1  scale(float *,  int)

      [7/8] Executing 'cuda_gpu_mem_time_sum' stats report
      SKIPPED: run.sqlite does not contain GPU memory data.
    old.log: |
      CUDA API Statistics:

       Time(%)  Total Time (ns)  Num Calls     Name
       -------  ---------------  ---------  ----------
         100.0         90000000          2  cudaMalloc


      CUDA Kernel Statistics:

       Time(%)  Total Time (ns)  Instances  Average  Name
       -------  ---------------  ---------  -------  -----
         100.0             7000          2   3500.0  saxpy
    bars.txt: |
      ** CUDA GPU Kernel Summary (gpukernsum):

      +----------+------------+-----------+---------+
      |   Time   | Total Time | Instances |  Name   |
      +----------+------------+-----------+---------+
      |    75.0% |   1.500 ms |         3 | a|b     |
      |    25.0% | 500.000 μs |         1 | relu    |
      +----------+------------+-----------+---------+
  rows:
    - {table: op_summary, where: {source: /new/}, equal: {ops: 1003, total_us: 2000}}
    - {table: op_groups, where: {op: "scale(float *,  int)"}, equal: {total_us: 200}}
    - {table: op_summary, where: {source: /old/}, equal: {ops: 2, total_us: 7}}
    - {table: op_groups, where: {op: a|b}, equal: {count: 3, total_us: 1500}}
    - {table: op_summary, where: {source: /bars/}, equal: {total_us: 2000}}
    - {table: diagnostics, count: 0}

- name: of nsys's reports in one stream the most detailed counts, once
  files:
    twice.csv: |
      Processing [r.sqlite] with [/opt/reports/cuda_gpu_kern_sum.py]...
      Time (%),Total Time (ns),Instances,Name
      100.0,4000,2,"f(int, int)"

      Processing [r.sqlite] with [/opt/reports/cuda_api_sum.py]...
      Time (%),Total Time (ns),Num Calls,Name
      100.0,900000,2,cudaMalloc
      Processing [r.sqlite] with [/opt/reports/cuda_gpu_kern_sum.py]...
      Time (%),Total Time (ns),Instances,Name
      100.0,4000,2,"f(int, int)"
    trace.txt: |2
       ** CUDA GPU Kernel Summary (cuda_gpu_kern_sum):

       Time (%)  Total Time (ns)  Instances  Name
       --------  ---------------  ---------  ----
          100.0            5,000          1  gemm

       ** CUDA GPU Trace (cuda_gpu_trace):

       Start (ns)  Duration (ns)  GrdX  Bytes (MB)      Device       Strm         Name
       ----------  -------------  ----  ----------  ---------------  ----  ------------------
        1,000,000          2,000             0.020  NVIDIA A100 (3)     7  [CUDA memcpy HtoD]
        1,004,000          5,000  64                NVIDIA A100 (3)     7  gemm
  rows:
    - {table: op_summary, where: {source: /twice/}, equal: {ops: 2, total_us: 4}}
    - {table: op_summary, where: {source: /trace/}, equal: {ops: 2, total_us: 7, busy_us: 7}}
    - {table: op_times, where: {op: gemm}, equal: {device: 3, line: 12}}
    - {table: diagnostics, count: 0}

- name: two nsys runs in one log are two profiles, and a log without kernels warns
  files:
    two.log: |
      Processing [a.sqlite] with [cuda_gpu_kern_sum.py]...
      Time (%),Total Time (ns),Instances,Name
      100.0,4000,2,f

      Processing [b.sqlite] with [cuda_gpu_kern_sum.py]...
      Time (%),Total Time (ns),Instances,Name
      100.0,5000,2,f
      50.0,lots,2,g
    host.log: |
      Processing [a.sqlite] with [cuda_api_sum.py]...
      Time (%),Total Time (ns),Num Calls,Name
      100.0,4000,2,cudaFree
  rows:
    - {table: op_summary, where: {source: in/two.log}, count: 1, equal: {total_us: 4}}
    - {table: op_summary, where: {source: "in/two.log #2"}, count: 1, equal: {total_us: 5}}
    - {table: diagnostics, where: {code: bad-row}, equal: {line: 8}}
    - {table: diagnostics, where: {message: /none of GPU kernels/}, equal: {severity: warning}}

- name: each nsys run in a log keeps its own most detailed report
  files:
    later.log: |
      Processing [a.sqlite] with [cuda_gpu_kern_sum.py]...
      Time (%),Total Time (ns),Instances,Name
      100.0,4000,2,f

      Processing [b.sqlite] with [cuda_gpu_trace.py]...
      Start (ns),Duration (ns),Strm,Name
      100,7000,7,g

      Processing [b.sqlite] with [cuda_gpu_kern_sum.py]...
      Time (%),Total Time (ns),Instances,Name
      100.0,7000,1,g
    earlier.log: |
      [1/2] Executing 'cuda_gpu_trace' stats report
      Start (ns),Duration (ns),Strm,Name
      100,2000,7,h

      [2/2] Executing 'cuda_gpu_kern_sum' stats report
      Time (%),Total Time (ns),Instances,Name
      100.0,2000,1,h

      [1/1] Executing 'cuda_gpu_kern_sum' stats report
      Time (%),Total Time (ns),Instances,Name
      100.0,3000,1,h
  rows:
    - {table: op_summary, count: 4}
    - {table: op_summary, where: {source: in/later.log}, equal: {total_us: 4}}
    - {table: op_summary, where: {source: "in/later.log #2"}, equal: {total_us: 7}}
    - {table: op_summary, where: {source: in/earlier.log}, equal: {total_us: 2}}
    - {table: op_summary, where: {source: "in/earlier.log #2"}, equal: {total_us: 3}}

- name: nsys stats on an earlier run of a log adds to that run
  files:
    both.log: |
      [1/1] Executing 'cuda_gpu_kern_sum' stats report
      Time (%),Total Time (ns),Instances,Name
      100.0,2000,1,f

      Generated:
          /x/a.nsys-rep
          /x/a.sqlite
      [1/1] Executing 'cuda_gpu_kern_sum' stats report
      Time (%),Total Time (ns),Instances,Name
      100.0,9000,1,g

      Generated:
          /x/b.nsys-rep
          /x/b.sqlite
      Processing [a.sqlite] with [cuda_gpu_trace.py]...
      Start (ns),Duration (ns),Strm,Name
      100,2000,7,f
  rows:
    - {table: op_summary, count: 2, total: {total_us: 11}}

- name: nsys's host calls are no device time, and cells may carry units
  files:
    r_cuda_api_gpu_sum.csv: |
      Time,Total Time,Instances,Category,Operation
      90%,1.2 s,2,CUDA_API,cudaMalloc
      9%,3.000 ms,10,CUDA_KERNEL,saxpy
      1%,250 ns,2,MEMORY_OPER,[CUDA memset]
    r_cuda_api_sum.csv: |
      Time (%),Total Time (ns),Num Calls,Avg (ns),Med (ns),StdDev (ns),Name
      100,500,1,500,500,0,cudaFree
    r_mpi_event_sum.csv: |
      Time (%),Total Time (ns),Instances,Source,Name
      100,500,1,MPI_COLLECTIVES_EVENTS,MPI_Bcast
  rows:
    - {table: op_summary, count: 1, equal: {ops: 12, total_us: 3000.25}}
    - {table: inputs, where: {status: skipped, reason: /other than kernels/}, count: 2}

- name: rocprof's other statistics are known by their rows under any file name
  files:
    a.csv: |
      Name,Calls,TotalDurationNs
      MEMORY_ALLOCATION_ALLOCATE,4,50000
      MEMORY_ALLOCATION_FREE,4,9000
    b.csv: |
      Name,Calls,TotalDurationNs
      hipMalloc,4,50000
      __hipPushCallConfiguration,1,80
    c.csv: |
      Name,Calls,TotalDurationNs
      hipStyleKernel(float*),1,3000
  rows:
    - {table: op_summary, count: 1, equal: {total_us: 3}}

- name: a call without a time counts, but not in the mean
  files:
    t.json: |
      {"schemaVersion": 1, "traceEvents": [
       {"ph": "X", "cat": "kernel", "name": "k", "ts": 0, "dur": 0},
       {"ph": "X", "cat": "kernel", "name": "k", "ts": 1700000000000000, "dur": 60}]}
    r.csv: |
      KernelName,BeginNs,EndNs
      k,0,0
      k,5000,65000
  rows:
    - {table: op_groups, count: 2, equal: {count: 2, mean_us: 60}}
    - {table: op_summary, count: 2, equal: {busy_us: 60}}
    - {table: diagnostics, where: {code: op-missing-time}, count: 2}

- name: Ascend tasks without a type join those that have it
  files:
    kernel_details.csv: |
      Name,Type,Start Time(us),Duration(us)
      hcom_allGather__7_0_1,hcom_allGather_,10,1
      hcom_allGather__7_1_1,N/A,20,2
      hcom_allGather__8_12_1,,30,4
      MatMulV2,N/A,40,8
  rows:
    - {table: op_groups, where: {op: hcom_allGather_}, equal: {count: 3, total_us: 7}}
    - {table: op_groups, count: 2}

- name: only whole words make an op a copy
  files:
    sum.csv: |
      Total Time (ns),Instances,Name
      90000,1,gemm
      40000,1,cudnn_ampere_scudnn_128x32_sliced1x4_relu
      30000,1,triton_poi_fused_add_clone_3
      20000,1,ConvTranspose2d
      4000,1,CatArrayBatchedCopy
      2000,1,nchwToNhwcKernel
      1000,1,[CUDA memcpy HtoD]
  rows:
    - {table: op_advice, where: {subject: Copies and layout changes}, equal: {time_us: 7}}

- name: ONNX Runtime's nodes go by type, without what encloses them
  files:
    p.json: |
      [
      {"cat" : "Session","tid" :5,"dur" :900,"ts" :1,"ph" : "X","name" :"model_loading_uri","args" : {}},
      {"cat" : "Node","tid" :5,"dur" :0,"ts" :1000,"ph" : "X","name" :"c1_fence_before","args" : {"op_name" : "Conv"}},
      {"cat" : "Node","tid" :5,"dur" :50,"ts" :1001,"ph" : "X","name" :"c1_kernel_time","args" : {"op_name" : "Conv"}},
      {"cat" : "Node","tid" :5,"dur" :7,"ts" :1061,"ph" : "X","name" :"inner_kernel_time","args" : {"op_name" : "Add"}},
      {"cat" : "Node","tid" :5,"dur" :10,"ts" :1060,"ph" : "X","name" :"branch_kernel_time","args" : {"op_name" : "If"}},
      {"cat" : "Session","tid" :5,"dur" :78,"ts" :1000,"ph" : "X","name" :"SequentialExecutor::Execute","args" : {}},
      {"cat" : "Session","tid" :5,"dur" :80,"ts" :999,"ph" : "X","name" :"model_run","args" : {}},
      {"cat" : "Node","tid" :5,"dur" :20,"ts" :2001,"ph" : "X","name" :"c1_kernel_time","args" : {"op_name" : "Conv"}},
      {"cat" : "Session","tid" :5,"dur" :30,"ts" :2000,"ph" : "X","name" :"model_run","args" : {}}
      ]
  rows:
    - {table: op_summary, equal: {profiler: ONNX Runtime, ops: 3, total_us: 77}}
    - {table: op_times, where: {op: Add}, equal: {detail: inner}}
    - {table: op_region_summary, equal: {region: model_run, passes: 2, min_us: 20, max_us: 57}}

- name: ONNX Runtime on a GPU gives its kernels, or a warning without them
  files:
    with.json: |
      [{"cat": "Node", "dur": 50, "ts": 1, "name": "c_kernel_time", "args": {"op_name": "Conv", "provider": "CUDAExecutionProvider"}},
       {"cat": "Kernel", "dur": 400, "ts": 30, "name": "implicit_convolve", "args": {"op_name": "Conv", "stream": "7"}}]
    without.json: |
      [{"cat": "Node", "dur": 50, "ts": 1, "name": "c_kernel_time", "args": {"op_name": "Conv", "provider": "CUDAExecutionProvider"}}]
  rows:
    - {table: op_summary, where: {source: in/with.json}, equal: {total_us: 400}}
    - {table: diagnostics, where: {severity: warning}, count: 1, equal: {code: op-host-times, path: in/without.json}}

- name: trtexec gives one inference, with names as it writes them or as JSON
  files:
    raw.json: |
      [
        { "count" : 100 }
      , { "name" : "conv\1 + "relu"", "timeMs" : 25, "averageMs" : 0.25, "medianMs" : 0.24, "percentage" : 100 }
      , { "name" : "view", "timeMs" : 0, "averageMs" : 0, "percentage" : 0 }
      ]
    tidy.json: '[{"count": 10}, {"averageMs": 0.5, "name": "fc", "timeMs": 5}]'
  rows:
    - {table: op_summary, where: {source: /raw/}, equal: {ops: 2, total_us: 250, top_op: 'conv\1 + "relu"'}}
    - {table: op_summary, where: {source: /tidy/}, equal: {ops: 1, total_us: 500}}
    - {table: diagnostics, count: 0}

- name: idle time, gaps, streams, copies and overlap of a trace
  files:
    t.json: |
      {"schemaVersion": 1, "traceEvents": [
       {"cat": "gpu_memcpy", "name": "Memcpy HtoD", "ts": 1000, "dur": 10, "args": {"device": 0, "stream": 7, "bytes": 50000}},
       {"cat": "gpu_memcpy", "name": "Memcpy HtoD", "ts": 1010, "dur": 0, "args": {"device": 0, "stream": 7, "bytes": 8}},
       {"cat": "kernel", "name": "void gemm<1>()", "ts": 1020, "dur": 40, "args": {"device": 0, "stream": 7}},
       {"cat": "kernel", "name": "ncclDevKernel_SendRecv", "ts": 1050, "dur": 40, "args": {"device": 0, "stream": 9}},
       {"cat": "kernel", "name": "tiny", "ts": 1062, "dur": 2, "args": {"device": 0, "stream": 7}},
       {"cat": "kernel", "name": "relu", "ts": 1390, "dur": 10, "args": {"device": 0, "stream": 7}}]}
  rows:
    - table: op_summary
      equal: {total_us: 102, busy_us: 90, span_us: 400, idle_us: 310, busy_pct: 22.5,
              communication_us: 40, overlap_pct: 30}
    - {table: op_gaps, count: 2, total: {gap_us: 310, idle_pct: 100}}
    - {table: op_gaps, where: {rank: 1}, equal: {before: ncclDevKernel_SendRecv, after: relu, start_us: 90, line: 7}}
    - {table: op_streams, where: {stream: 9}, equal: {ops: 1, busy_pct: 10}}
    - {table: op_timeline, where: {work: communication}, equal: {start_us: 50, end_us: 90}}
    - {table: op_copies, equal: {count: 2, bytes: 50008, gb_s: 5, included: true}}
    - {table: metrics, where: {series: 'ops/gemm, PyTorch/time'}, equal: {dimensions: 'op=gemm, profiler=PyTorch'}}
  has: {report/index.html: [mostly idle, stream 9, 30.0% of it overlaps compute]}

- name: nsys's copies are shown beside its kernel totals
  files:
    r.txt: |
      ** CUDA GPU Kernel Summary (cuda_gpu_kern_sum):

      Total Time (ns)  Instances  Name
      ---------------  ---------  ----
                 5000          1  gemm

      ** CUDA GPU MemOps Summary (by Time) (cuda_gpu_mem_time_sum):

      Total Time (ns)  Count      Operation
      ---------------  -----  ------------------
            2,000,000      3  [CUDA memcpy HtoD]

      ** CUDA GPU MemOps Summary (by Size) (cuda_gpu_mem_size_sum):

      Total (MB)  Count      Operation
      ----------  -----  ------------------
          12.000      3  [CUDA memcpy HtoD]
  rows:
    - {table: op_summary, equal: {total_us: 5}}
    - {table: op_copies, count: 1, equal: {count: 3, total_us: 2000, gb_s: 6, included: false}}
  has: {report/index.html: Copies take another}

- name: ONNX Runtime's warm-up is neither quoted nor tracked
  files:
    p.json: |
      [{"cat": "Session", "dur": 9, "ts": 1, "name": "model_loading_uri"},
       {"cat": "Node", "dur": 900, "ts": 101, "name": "c_kernel_time", "args": {"op_name": "Conv"}},
       {"cat": "Session", "dur": 950, "ts": 100, "name": "model_run"},
       {"cat": "Node", "dur": 10, "ts": 2001, "name": "c_kernel_time", "args": {"op_name": "Conv"}},
       {"cat": "Node", "dur": 30, "ts": 2020, "name": "a_kernel_time", "args": {"op_name": "Add"}},
       {"cat": "Session", "dur": 60, "ts": 2000, "name": "model_run"},
       {"cat": "Node", "dur": 14, "ts": 3001, "name": "c_kernel_time", "args": {"op_name": "Conv"}},
       {"cat": "Node", "dur": 46, "ts": 3020, "name": "a_kernel_time", "args": {"op_name": "Add"}},
       {"cat": "Session", "dur": 70, "ts": 3000, "name": "model_run"}]
  rows:
    - {table: op_summary, equal: {total_us: 1000, inferences: 2, inference_us: 50, top_op: Add, top_pct: 76}}
    - {table: metrics, where: {metric: total_us}, equal: {name: /after warm-up$/, value: 50, samples: "[40 60]"}}
    - {table: metrics, where: {name: /^Conv/}, equal: {value: 12}}
    - {table: metrics, where: {name: /^region/}, equal: {value: 50}}
    - {table: findings, where: {rank: 1}, equal: {text: "/^After the warm-up.* 50.0.µs, 76.0% of it in Add/"}}
  has: {report/index.html: "Time by op name in the mean inference. Time: 38.0"}
