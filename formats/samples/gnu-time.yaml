# Output of GNU time 1.9; the second block is made up.
- name: its sample
  files:
    t.txt: |2
      	Command being timed: "sleep 0.3"
      	User time (seconds): 0.00
      	System time (seconds): 0.00
      	Percent of CPU this job got: 0%
      	Elapsed (wall clock) time (h:mm:ss or m:ss): 0:00.33
      	Maximum resident set size (kbytes): 1572
      	Major (requiring I/O) page faults: 0
      	Minor (reclaiming a frame) page faults: 97
      	Voluntary context switches: 2
      	Involuntary context switches: 1
      	Signals delivered: 0
      	Page size (bytes): 4096
      	Exit status: 0
      Command exited with non-zero status 2
      	Command being timed: "make --token=hunter2 all"
      	Elapsed (wall clock) time (h:mm:ss or m:ss): 1:02:03
      	Exit status: 2
      	Command being timed: "make docs"
      	Elapsed (wall clock) time (h:mm:ss or m:ss): 2:03.50
      	Exit status: 0
  rows:
    - {table: benchmarks, where: {name: "sleep 0.3", metric: time}, count: 1, equal: {value: 0.33}}
    - {table: benchmarks, where: {name: "sleep 0.3", metric: memory}, count: 1, equal: {value: 1609728, unit: B}}
    - {table: benchmarks, where: {name: "make docs", metric: time}, count: 1, equal: {value: 123.5}}
    - {table: benchmarks, where: {name: /token/, metric: time}, equal: {value: null, failure: /status 2/}}
  lacks: {report/index.html: hunter2, report/data/benchmarks.csv: hunter2}

# Made up, in the form that the tool prints.
- name: a command of several lines, --quiet and a signal
  files:
    t.txt: |2
      	Command being timed: "make"
      	Elapsed (wall clock) time (h:mm:ss or m:ss): 0:02.00
      	Exit status: 0
      	Command being timed: "sh -c ls
      exit"
      	Elapsed (wall clock) time (h:mm:ss or m:ss): 0:09.00
      	Exit status: 3
      working...Command terminated by signal 9
      	Command being timed: "./big"
      	Elapsed (wall clock) time (h:mm:ss or m:ss): 0:01.00
      	Exit status: 0
  rows:
    - {table: benchmarks, where: {name: "make", metric: time}, count: 1, equal: {value: 2}}
    - {table: benchmarks, where: {name: "sh -c ls exit", metric: time}, count: 1, equal: {value: null, failure: "/status 3/"}}
    - {table: benchmarks, where: {name: "./big", metric: time}, count: 1, equal: {value: null, failure: "/signal 9/"}}
