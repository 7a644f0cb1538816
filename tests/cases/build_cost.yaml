- name: the last record of a rebuilt kernel counts
  files:
    binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [99] size [10] start_time [0] end_time [99]
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [4] size [20] start_time [200] end_time [204]
    binary/socA/gen/add-1.txt: |
      Build [socA] op_name [add] index [1] bin_file [K_1] duration [6e0] size [30] start_time [202] end_time [208]
  rows:
    - {table: build_cost, where: {unit: "add,2-0"}, count: 1, equal: {duration_s: 4, size_bytes: 20}}
    - {table: build_summary, count: 1, equal: {steps: 2, sum_s: 10, busy_s: 8, parallelism: 1.25, rebuilt: 1}}

- name: scripts give N, and one without a record is reported
  files:
    binary/socA/gen/add_apt-0.txt: |
      Build [socA] op_name [add_apt] index [0] bin_file [K_1] duration [5] size [10] start_time [0] end_time [5]
    binary/socA/gen/Op-add_apt-0.sh: "#!/bin/bash\n"
    binary/socA/gen/Op-add_apt-1.sh: "#!/bin/bash\n"
    binary/socA/gen/add_apt-1.txt.bak: |
      Build [socA] op_name [add_apt] index [1] bin_file [K_1] duration [7] size [10] start_time [0] end_time [7]
    binary/socB/bin/add.json: "{}"
  rows:
    - {table: build_cost, count: 1, equal: {unit: "add,2-0"}}
    - {table: build_summary, count: 1, equal: {unbuilt: 1}}
    - {table: diagnostics, where: {code: kernel-not-built}, equal: {message: "/add,2-1/"}}

- name: without scripts N comes from the records, and further fields are accepted
  files:
    binary/socA/gen/add-2.txt: |
      Build [socA] op_name [add] index [2] bin_file [-] duration [5] size [10] start_time [0] end_time [5] backend [dsl] phase [kernel]
    binary/socA/gen/mul-1.txt: |
      Build [socA] op_name [mul] index [1] bin_file [-] duration [3] size [10] start_time [0] end_time [3] backend [dsl] group [4-1] phase [kernel]
    timing/mul-prepare.txt: |
      Build [socA] op_name [mul] index [1] bin_file [-] duration [2] size [0] start_time [10] end_time [12] group [4-1] phase [prepare]
  rows:
    - {table: build_cost, where: {unit: "add,3-2"}, count: 1}
    - {table: build_cost, where: {unit: "mul,4-1"}, count: 1, equal: {duration_s: 5, size_bytes: 10}}

- name: an operator and its _apt twin are one operator, and no unit is named twice
  files:
    binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [5] size [10] start_time [0] end_time [5]
    binary/socA/gen/add_apt-0.txt: |
      Build [socA] op_name [add_apt] index [0] bin_file [K_1] duration [7] size [20] start_time [0] end_time [7]
  rows:
    - {table: build_cost, count: 1, equal: {unit: "add,1-0", duration_s: 12, size_bytes: 30}}
    - {table: build_summary, equal: {steps: 2, units: 1}}

- name: a failed compile costs time, has no size and fails its tracked result
  files:
    binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [5.9] size [] start_time [0] end_time [5.9]
    binary/socA/gen/mul-0.txt: |
      Build [socA] op_name [mul] index [0] bin_file [K_1] duration [2] size [10] start_time [0] end_time [2]
  rows:
    - {table: build_cost, where: {unit: "add,1-0"}, equal: {size_bytes: null, failed: true}}
    - {table: build_summary, equal: {steps: 2, failed: 1, sum_s: 7.9}}
    - {table: metrics, where: {name: "add, socA"}, equal: {failed: true}}
    - {table: metrics, where: {name: "mul, socA"}, equal: {failed: false, value: 2}}
  has:
    stderr: "add-0.txt:1: warning: 1 kernel of socA failed to compile"
    report/data/classic/ops_cost_socA.csv: '^"add,1-0",5,,socA$'

- name: exclude and merge match with or without _apt
  files:
    binary/socA/gen/add_apt-0.txt: |
      Build [socA] op_name [add_apt] index [0] bin_file [K_1] duration [1] size [10] start_time [0] end_time [1]
    binary/socA/gen/sub-0.txt: |
      Build [socA] op_name [sub] index [0] bin_file [K_1] duration [1] size [10] start_time [0] end_time [1]
    binary/socA/gen/mul_apt-0.txt: |
      Build [socA] op_name [mul_apt] index [0] bin_file [K_1] duration [0.7] size [10] start_time [0] end_time [0.7]
    binary/socA/gen/mul_apt-1.txt: |
      Build [socA] op_name [mul_apt] index [1] bin_file [K_1] duration [2.5] size [20] start_time [0] end_time [2.5]
  run: report in --set build_cost.exclude=[add,sub_apt] --set build_cost.merge=m?l
  rows:
    - {table: build_cost, count: 1, equal: {unit: "mul,1-0", duration_s: 3.2, size_bytes: 30}}
    - {table: build_summary, equal: {steps: 2, excluded: 2, sum_s: 3.2}}

- name: units sort naturally, but as text in the classic file
  files:
    binary/socA/gen/add-2.txt: |
      Build [socA] op_name [add] index [2] bin_file [K_1] duration [1] size [10] start_time [0] end_time [1]
    binary/socA/gen/add-10.txt: |
      Build [socA] op_name [add] index [10] bin_file [K_1] duration [1] size [10] start_time [0] end_time [1]
  has:
    report/data/build_cost.csv: 'add,11-2".*\n.*add,11-10"'
    report/data/classic/ops_cost_socA.csv: '\Aop_name,duration,size,soc\n"add,11-10",1,10,socA\n"add,11-2"'

- name: a record that is cut or makes no sense is reported and costs only itself
  files:
    binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [5] size [10] start_time [0] end_time [5]
    binary/socA/gen/cut-0.txt: "Build [socA] op_name [cut] index [0] bin_file [K] duration [12] size [34]"
    binary/socA/gen/stub-0.txt: "Build [so"
    binary/socA/gen/minus-0.txt: |
      Build [socA] op_name [minus] index [0] bin_file [K_1] duration [-1] size [10] start_time [5] end_time [4]
    binary/socA/gen/huge-0.txt: |
      Build [socA] op_name [huge] index [99999999999999999999] bin_file [K_1] duration [1] size [10] start_time [5] end_time [6]
    binary/socA/gen/again-0.txt: |
      Build [socA] op_name [again] index [0] duration [9Build [socA] op_name [again] index [0] bin_file [K_1] duration [2] size [10] start_time [0] end_time [2]
  exit: 3
  rows:
    - {table: build_cost, count: 2, total: {duration_s: 7}}
    - {table: inputs, where: {status: failed}, count: 4}
  has:
    stderr: ["cut-0.txt:1: warning: this line is cut short", "minus-0.txt:1: .* no usable duration"]

- name: a record without times gives no busy time
  files:
    binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [5] size [10] start_time [0] end_time [5]
    binary/socA/gen/add-1.txt: |
      Build [socA] op_name [add] index [1] bin_file [K] duration [2] size [3] start_time [] end_time []
  rows:
    - {table: build_summary, equal: {sum_s: 7, busy_s: null, parallelism: null}}
    - {table: diagnostics, where: {code: kernel-without-times}}

- name: the pause before a rebuild is cut from the timeline
  files:
    binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [5] size [10] start_time [100] end_time [105]
    binary/socA/gen/add-1.txt: |
      Build [socA] op_name [add] index [1] bin_file [K_1] duration [3] size [10] start_time [90105] end_time [90108]
  rows:
    - {table: build_summary, equal: {busy_s: 8, paused_s: 90000}}
    - {table: build_timeline, where: {unit: "add,2-1"}, equal: {lane: 1, start_s: 5, end_s: 8}}

- name: two builds of a SoC stay apart, and the shares of two workers join
  files:
    debug/binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [5] size [10] start_time [0] end_time [5]
    release/binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [7] size [10] start_time [0] end_time [7]
    w1/binary/socB/gen/add-0.txt: |
      Build [socB] op_name [add] index [0] bin_file [K_1] duration [1] size [10] start_time [0] end_time [1]
    w2/binary/socB/gen/add-1.txt: |
      Build [socB] op_name [add] index [1] bin_file [K_1] duration [2] size [10] start_time [0] end_time [2]
  rows:
    - {table: build_summary, where: {target: socA (debug)}, equal: {sum_s: 5}}
    - {table: build_summary, where: {target: socA (release)}, equal: {sum_s: 7}}
    - {table: build_summary, where: {target: socB}, equal: {sum_s: 3, units: 2}}

- name: groups, their bound and the finishing times
  files: &five
    binary/socA/gen/a-0.txt: |
      Build [socA] op_name [a] index [0] bin_file [K_1] duration [3] size [1] start_time [0] end_time [3]
    binary/socA/gen/b-0.txt: |
      Build [socA] op_name [b] index [0] bin_file [K_1] duration [3] size [1] start_time [0] end_time [3]
    binary/socA/gen/c-0.txt: |
      Build [socA] op_name [c] index [0] bin_file [K_1] duration [2] size [1] start_time [0] end_time [2]
    binary/socA/gen/d-0.txt: |
      Build [socA] op_name [d] index [0] bin_file [K_1] duration [2] size [1] start_time [0] end_time [2]
    binary/socA/gen/e-0.txt: |
      Build [socA] op_name [e] index [0] bin_file [K_1] duration [2] size [1] start_time [0] end_time [2]
  run: report in --set build_cost.groups=2
  rows:
    - {table: build_groups, count: 2, equal: {duration_s: 6, lower_bound_s: 6}, total: {units: 5}}
    - {table: build_scaling, where: {workers: 3}, equal: {finish_s: 5, lower_bound_s: 4}}
    - {table: build_scaling, where: {workers: 5}, equal: {finish_s: 3, at_limit: true}}
    - {table: build_summary, equal: {units_80: 4}}
  has:
    report/data/classic/operator_groups_socA.yaml: '\Aoperator_group_1:\n  - a,1-0\n  - b,1-0\noperator_group_2:'

- name: --out-dir writes the files, with an empty list for a worker too many
  files: *five
  run: build-cost in --groups 6 --out-dir ci/lists
  has:
    ci/lists/operator_groups_socA.yaml: '^operator_group_6: \[\]$'
    ci/lists/ops_cost_socA.csv: '^"e,1-0",2,1,socA$'

- name: without --out-dir the groups are printed
  files: *five
  run: build-cost in --groups 2
  has:
    stdout: ['Of\sits\s5\sunits,\s4\stake\s80%', '^operator_group_2:\n  - c,1-0$']

- name: the baseline table names what changed
  files:
    now/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [9] size [1] start_time [0] end_time [9]
    now/new-0.txt: |
      Build [socA] op_name [new] index [0] bin_file [K_1] duration [1] size [1] start_time [0] end_time [1]
    old/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [4] size [1] start_time [0] end_time [4]
    old/gone-0.txt: |
      Build [socA] op_name [gone] index [0] bin_file [K_1] duration [2] size [1] start_time [0] end_time [2]
  run: report in/now --baseline in/old
  has:
    report/report.pdf:
      - 'add +4.00 s +9.00 s +\+5.00 s\s+gone +2.00 s +– +−2.00 s .*\s+new +– +1.00 s'
      - 'Total +6.00 s +10.0 s +\+4.00 s'

- name: prose and other projects' scripts are not claimed
  files:
    binary/socA/gen/add-0.txt: |
      Build [socA] op_name [add] index [0] bin_file [K_1] duration [5] size [10] start_time [0] end_time [5]
    notes.txt: "A record reads\nBuild [soc] op_name [op] index [i]\n"
    gen/make-docs-2.sh: "echo\n"
  rows:
    - {table: inputs, where: {status: skipped}, count: 2}
