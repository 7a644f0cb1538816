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
