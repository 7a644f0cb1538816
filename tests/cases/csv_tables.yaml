# Several headers in one CSV, and a last row with no line end.
- name: a second header reorders the columns
  files:
    k.csv: |
      name,flops,bytes,seconds
      first,300,70,1
      Seconds,Bytes,FLOPS,Name
      2,50,900,second
      name,flops,bytes,seconds
      third,40,10,4
  rows:
    - {table: roofline_points, where: {variant: second}, equal: {flops: 900, bytes: 50}}
    - {table: roofline_points, count: 3, total: {flops: 1240, bytes: 130}}
  lacks: {stderr: "warning:"}

- name: a second header brings a column of its own
  files:
    b.csv: |
      name,value,unit
      first,3,s
      suite,name,unit,value
      io,second,ms,250
  rows:
    - {table: benchmarks, where: {name: first}, equal: {value: 3}}
    - {table: benchmarks, where: {name: second}, equal: {value: 0.25, suite: io}}

- name: a second header changes a unit
  files:
    sum.csv: |
      Total Time (ns),Instances,Name
      4000,2,first
      Total Time (us),Instances,Name
      6,3,second
  rows:
    - {table: op_summary, equal: {total_us: 10, ops: 5}}

- name: tables of other things are left out, and a later one of results counts
  files:
    b.csv: |
      name,value,unit
      first,3,s
      name,cores,vendor
      box,64,acme
      name,value,unit
      second,5,s

      host,memory,kind
      box,512,ddr
  rows:
    - {table: benchmarks, count: 2, total: {value: 8}}
    - {table: diagnostics, where: {code: csv-other-table, severity: warning}, count: 2}
  has: {stderr: ["b.csv:3: warning", "b.csv:8: warning"]}

- name: a row of words is no header
  files:
    b.csv: "name,value,unit\n\nfirst,3,s\n\nbroken,crashed,s\n\nsecond,5,s\n"
    c.csv: "name,value,unit\nthird,7,s\n\nlate,timeout,s\nfourth,11,s\n"
  rows:
    - {table: benchmarks, where: {name: /^(first|second|third|fourth)$/}, total: {value: 26}}

- name: a last row with fewer digits and no line end counts
  files:
    b.csv: "name,unit,value\na,s,1.125\nb,s,2.375\nc,s,3.625\nd,s,8"
  rows:
    - {table: benchmarks, where: {name: d}, equal: {value: 8}}
    - {table: diagnostics, where: {code: no-line-end}, equal: {severity: note, line: 5}}

- name: a last number that was cut before its point is no result
  files:
    cut.csv: "name,time_ms\nparse,123.4\nrender,4"
    whole.csv: "name,time_ms\nsort,1.5\nscan,3"
  rows:
    - {table: benchmarks, where: {name: render}, count: 0}
    - {table: benchmarks, where: {name: scan}, count: 1, equal: {value: 0.003}}
  has: {stderr: "cut.csv:3: warning: .*no line end"}
