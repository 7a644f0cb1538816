# Made up, in the layouts of Python 3.11 and IPython 8. A statement that raises prints no result.
- name: its sample
  files:
    t.txt: |
      list: 5000 loops, best of 5: 41.2 usec per loop
      tuple: 1 loop, best of 5: 1.5 sec per loop
      set: 1.21 µs ± 12.1 ns per loop (mean ± std. dev. of 7 runs, 1,000,000 loops each)
  rows:
    - {table: benchmarks, where: {name: timeit/label=list}, count: 1, equal: {value: 0.0000412}}
    - {table: benchmarks, where: {name: timeit/label=tuple}, count: 1, equal: {value: 1.5}}
    - {table: benchmarks, where: {name: timeit/label=set}, count: 1, equal: {value: 0.00000121, n: 7, cv_pct: 1}}

- name: the line above a result names it
  files:
    t.txt: |
      sorted
      5000 loops, best of 5: 40 usec per loop
      heap
      2000 loops, best of 5: 1e+03 nsec per loop
  rows:
    - {table: benchmarks, where: {name: timeit/caption=sorted}, count: 1, equal: {value: 0.00004}}
    - {table: benchmarks, where: {name: timeit/caption=heap}, count: 1, equal: {value: 0.000001}}
