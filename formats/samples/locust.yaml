# Made up, in the layout of Locust 2.
- name: its sample
  files:
    run_stats.csv: |
      Type,Name,Request Count,Failure Count,Median Response Time,Average Response Time,Min Response Time,Max Response Time,Average Content Size,Requests/s,Failures/s,50%,95%,99%,99.9%,100%
      GET,/items,4000,0,23,27.5,5.6,124.7,2.0,40.5,0.0,23,49,110,120,120
      POST,/items,40,25,15,20.6,7.6,102.8,2.0,0.4,0.25,15,40,100,100,100
      ,Aggregated,4040,25,22,27.4,5.6,124.7,2.0,40.9,0.25,22,49,110,120,120
  rows:
    - {table: benchmarks, where: {name: GET /items, metric: throughput}, count: 1, equal: {value: 40.5}}
    - {table: benchmarks, where: {name: GET /items, metric: p99}, count: 1, equal: {value: 0.11}}
    - {table: benchmarks, where: {name: POST /items, metric: throughput}, count: 1, equal: {value: null, failure: /25 of 40/}}
    - {table: benchmarks, where: {name: Aggregated, metric: latency}, count: 1, equal: {value: 0.0274}}

- name: older headers, and the files beside it
  files:
    run_stats.csv: |
      "Method","Name","# requests","# failures","Median response time","Average response time","Requests/s"
      "GET","/",100,0,12,14,9.5
    run_stats_history.csv: |
      Timestamp,User Count,Type,Name,Requests/s,Failures/s,Total Request Count,Total Average Response Time
      1798708962,2,,Aggregated,9.3,0.0,10,14.2
    run_failures.csv: |
      Method,Name,Error,Occurrences
  rows:
    - {table: benchmarks, where: {metric: throughput}, count: 1, equal: {name: GET /, value: 9.5}}
    - {table: inputs, where: {status: skipped, reason: /Locust/}, count: 2}
