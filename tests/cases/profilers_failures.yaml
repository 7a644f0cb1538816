# Failed runs and local numbers in the files of profilers. The files are made up, in each tool's layout.
- name: an error that ncu reports is a failed run, and the kernels before it count
  files:
    k.csv: |
      ==ERROR== The application returned an error code (1).
      "ID","Kernel Name","gpu__time_duration.sum","dram__bytes.sum","sm__ops_path_tensor_src_fp16.sum"
      "","","ns","byte",""
      "0","gemm","1000","500000","4000000"
  rows:
    - {table: roofline_points, equal: {gflop_s: 4000}}
    - {table: metrics, where: {failed: true}, count: 1, equal: {name: Nsight Compute run}}

- name: a measurement log has one decimal mark, and a crash within a block is a failed run
  files:
    measurements/plain/x86/a.log: |
      === N_P=10 N_ITER=1 ===
      T(n): 700,250
      === N_P=20 N_ITER=1 ===
      T(n): 1400,5
      === N_P=40 N_ITER=1 ===
      Segmentation fault (core dumped)
    flops.csv: "variant,n,flops\nplain,10,100\nplain,20,200\n"
  rows:
    - {table: roofline_points, count: 2, total: {cycles: 2100.75}}
    - {table: metrics, where: {failed: true}, count: 1, equal: {metric: run}}

- name: nsys's printed reports have one decimal mark
  files:
    stats.txt: |
      ** CUDA GPU Kernel Summary (cuda_gpu_kern_sum):

      Time (%)  Total Time (ns)  Instances  Name
      --------  ---------------  ---------  ----
         100,0            5.000          1  gemm

      ** CUDA GPU MemOps Summary (by Time) (cuda_gpu_mem_time_sum):

      Total Time (ns)  Count      Operation
      ---------------  -----  ------------------
            2.000.000      3  [CUDA memcpy HtoD]

      ** CUDA GPU MemOps Summary (by Size) (cuda_gpu_mem_size_sum):

      Total (MB)  Count      Operation
      ----------  -----  ------------------
          12,000      3  [CUDA memcpy HtoD]
  rows:
    - {table: op_summary, equal: {total_us: 5}}
    - {table: op_copies, count: 1, equal: {total_us: 2000, gb_s: 6}}
