# Output of pytest-benchmark 3.2.
- name: its sample
  files:
    p.txt: |
      ---------------------------------------- benchmark: 2 tests ----------------------------------------
      Name (time in ns)             Min                        Max                    Mean                    StdDev                 Median                    IQR            Outliers  OPS (Kops/s)            Rounds  Iterations
      ----------------------------------------
      test_sort[100]           591.0000 (1.0)      16,126,465.0000 (1.0)        4,740.4603 (1.0)        206,474.7094 (1.0)       1,001.0000 (1.0)         190.0000 (1.0)        5;1344      210.9500 (1.0)       10578           1
      test_sort[10000]      44,145.0001 (74.70)    20,628,580.0000 (1.28)     256,686.7586 (54.15)    1,491,349.6418 (7.22)     72,822.9999 (72.75)    12,368.9999 (65.10)       15;28        3.8958 (0.02)        758           1
      ----------------------------------------

      ---------------------------------------- benchmark 'text': 1 tests ----------------------------------------
      Name (time in ns)          Min             Max        Mean       StdDev    Median       IQR  Outliers  OPS (Kops/s)  Rounds  Iterations
      ----------------------------------------
      test_join             264.9091  1,463,191.7273  1,265.6960  28,029.9030  396.0909  151.0909     22;63      790.0791   19543          11
      ----------------------------------------

      Legend:
        Outliers: 1 Standard Deviation from Mean; 1.5 IQR (InterQuartile Range) from 1st Quartile and 3rd Quartile.
        OPS: Operations Per Second, computed as 1 / Mean
      3 passed in 3.67s
  rows:
    - {table: benchmarks, where: {name: "test_sort[100]", metric: time}, count: 1, equal: {value: 1.001e-6, n: 10578}}
    - {table: benchmarks, where: {name: "test_sort[10000]", metric: time}, count: 1, equal: {value: 72.8229999e-6}}
    - {table: benchmarks, where: {name: "test_join", metric: time}, count: 1, equal: {value: 396.0909e-9}}
    - {table: benchmarks, count: 3}

- name: other columns are not misread
  files:
    p.txt: |
      Name (time in us)  Median  Mean  Max  StdDev  Min  IQR  Outliers  Rounds  Iterations
      test_join          2.0     2.1   9.0  0.5     1.0  0.1  3;4       100     1
    r.csv: "name,value\na,1\n"
  rows:
    - {table: benchmarks, where: {name: test_join}, count: 0}
    - {table: diagnostics, where: {severity: warning, path: in/p.txt}, count: 1}

# Made up, in the form that the tool prints.
- name: failed tests, groups and namesakes
  files:
    p.txt: |
      ---- benchmark: 2 tests ----
      Name (time in us)  Min  Max  Mean  StdDev  Median  IQR  Outliers  Rounds  Iterations
      test_a  1.0  99.0  5.0  0.5  2.0  0.1  3;4  100  1
      test_a  1.0  99.0  5.0  0.5  6.0  0.1  3;4  100  1

      ---- benchmark 'x': 2 tests ----
      Name (time in us)  Min  Max  Mean  StdDev  Median  IQR  Outliers  Rounds  Iterations
      test_b  1.0  99.0  5.0  0.5  3.0  0.1  3;4  100  1
      test_wrong  1.0  99.0  5.0  0.5  4.0  0.1  3;4  100  1

      ---- benchmark 'y': 2 tests ----
      Name (time in us)  Min  Max  Mean  StdDev  Median  IQR  Outliers  Rounds  Iterations
      test_b  1.0  99.0  5.0  0.5  9.0  0.1  3;4  100  1

      ==== short test summary info ====
      FAILED t.py::test_wrong - assert 1 == 2
      FAILED t.py::TestA::test_p[a b] - ValueError: invalid
  rows:
    - {table: benchmarks, where: {name: "test_a", metric: time}, count: 1, equal: {value: 2.0e-6}}
    - {table: benchmarks, where: {name: "test_a #2", metric: time}, count: 1, equal: {value: 6.0e-6}}
    - {table: benchmarks, where: {name: "test_b/group=y", metric: time}, count: 1, equal: {value: 9.0e-6}}
    - {table: benchmarks, where: {name: "test_wrong", metric: time}, count: 1, equal: {value: null, failure: "/failed/"}}
    - {table: benchmarks, where: {name: "test_p[a b]", metric: time}, count: 1, equal: {value: null, failure: "/failed/"}}
    - {table: benchmarks, count: 6}
