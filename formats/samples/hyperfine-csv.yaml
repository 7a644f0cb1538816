# Output of hyperfine 1.15.
- name: its sample
  files:
    h.csv: |
      command,mean,stddev,median,user,system,min,max
      sleep 0.02,0.025183743600000003,0.002412863270291191,0.025991479,0.001496,0,0.021808368,0.0279958
      sleep 0.05,0.05539223,0.004030598595868734,0.053769877,0.0006226,0.0010666,0.051731085,0.062145803000000006
  rows:
    - {table: benchmarks, where: {name: "sleep 0.02", metric: time}, count: 1, equal: {value: 0.025991479, low: 0.021808368}}
    - {table: benchmarks, where: {name: "sleep 0.05", metric: user_time}, count: 1, equal: {value: 0.0006226}}

# Made up, in the form that the tool prints.
- name: commands of one name are not repeats
  files:
    h.csv: |
      command,mean,stddev,median,user,system,min,max,parameter_n
      same,1,0,1,0,0,1,1,10
      same,2,0,2,0,0,2,2,20
      same,7,0,7,0,0,7,7,20
  rows:
    - {table: benchmarks, where: {name: "same/n=10", metric: time}, count: 1, equal: {value: 1}}
    - {table: benchmarks, where: {name: "same/n=20", metric: time}, count: 1, equal: {value: 2}}
    - {table: benchmarks, where: {name: "same/n=20 #2", metric: time}, count: 1, equal: {value: 7}}
