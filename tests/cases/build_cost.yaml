- name: the last record of a rebuilt kernel counts
  files:
    binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [Add_1] duration [99] size [10] start_time [0] end_time [99]
      Build [socA] op_name [add] index [0] bin_file [Add_1] duration [4] size [20] start_time [200] end_time [204]
    binary/socA/gen/add-1.txt: |
      Build [socA] op_name [add] index [1] bin_file [Add_2] duration [6e0] size [30] start_time [202] end_time [208]
  rows:
    - {table: build_cost, where: {unit: "add,2-0"}, count: 1, equal: {duration_s: 4, size_bytes: 20}}
    - {table: build_summary, count: 1, equal: {steps: 2, sum_s: 10, busy_s: 8, parallelism: 1.25}}
