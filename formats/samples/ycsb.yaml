# Made up, in the layout of YCSB 0.17.
- name: its sample
  files:
    y.txt: |
      Command line: -db site.ycsb.BasicDB -s -P workloads/workloada -p password=medlar -threads 8 -t
      YCSB Client 0.17.0
      2026-03-01 10:00:10:001 10 sec: 1000 operations; 100 current ops/sec;
      [OVERALL], RunTime(ms), 8000
      [OVERALL], Throughput(ops/sec), 125.0
      [TOTAL_GC_TIME], Time(ms), 28
      [READ], Operations, 600
      [READ], AverageLatency(us), 1300.5
      [READ], 99thPercentileLatency(us), 5291
      [READ], Return=OK, 600
      [CLEANUP], Operations, 8
      [CLEANUP], AverageLatency(us), 2.5
      [UPDATE], Operations, 400
      [UPDATE], AverageLatency(us), 1.5E7
      [UPDATE], Return=OK, 400
  lacks: {report/results.json: medlar}
  rows:
    - {table: benchmarks, where: {name: YCSB/workload=workloada/threads=8, metric: throughput}, count: 1, equal: {value: 125}}
    - {table: benchmarks, where: {metric: read_p99}, count: 1, equal: {value: 0.005291}}
    - {table: benchmarks, where: {metric: update_latency}, count: 1, equal: {value: 15}}

- name: loading is not the run, errors add up, and a run without a summary failed
  files:
    y.txt: |
      [OVERALL], RunTime(ms), 1000
      [OVERALL], Throughput(ops/sec), 100.0
      [INSERT], Return=OK, 100
      [OVERALL], RunTime(ms), 1000
      [OVERALL], Throughput(ops/sec), 200.0
      [READ], Return=OK, 90
      [READ], Return=NOT_FOUND, 10
      [UPDATE], Return=OK, 95
      [UPDATE], Return=ERROR, 5
    cut.txt: |
      Command line: -P workloads/workloadb -load
      [OVERALL], RunTime(ms), 1000
      [OVERALL], Throughput(ops/sec), 70.0
      Command line: -P workloads/workloadb -t
      Starting test.
  rows:
    - {table: benchmarks, where: {name: YCSB}, count: 1, equal: {value: 100}}
    - {table: benchmarks, where: {name: "YCSB #2"}, count: 1, equal: {value: null, failure: /15 of 200/}}
    - {table: benchmarks, where: {name: YCSB/workload=workloadb/phase=load}, count: 1, equal: {value: 70}}
    - {table: benchmarks, where: {name: YCSB/workload=workloadb}, count: 1, equal: {failure: /did not finish/}}
