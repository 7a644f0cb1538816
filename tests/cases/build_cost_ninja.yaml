- name: the last build is reported, and called small
  files: &two_builds
    b/.ninja_log: |
      # ninja log v5
      0	2000	1700000002000000000	lib/a.c.o	a1
      0	4000	1700000004000000000	lib/b.cpp.o	b1
      4000	5000	1700000005000000000	lib/libx.so.1.2	c1
      5000	5500	1700000005500000000	app	d1
      5000	5500	1700000005500000000	app.map	d1
      5500	5600	1700000005600000000	doc/a.html	e1
      0	3000	1700000103000000000	lib/a.c.o	a1
      3000	3500	1700000103500000000	app	d1
      3000	3500	1700000103500000000	app.map	d1
  rows:
    - {table: build_summary, count: 1, equal: {steps: 2, sum_s: 3.5, busy_s: 3.5, incremental: true}}
    - {table: metrics, count: 1, equal: {name: ninja build, value: 3.5}}
  has:
    stderr: "small incremental one: it ran 2 of the log's 5 steps"
  lacks:
    stderr: compacted

- name: the largest build, with weighted times and totals
  files: *two_builds
  run: report in --strict --set build_cost.build=largest
  rows:
    - {table: build_summary, equal: {steps: 5, sum_s: 7.6, busy_s: 5.6, lanes: 2, serial_s: 3.6}}
    - {table: build_cost, where: {unit: lib/b.cpp.o}, equal: {weighted_s: 3, file_type: .cpp.o}}
    - {table: build_totals, where: {by: directory, name: lib}, equal: {duration_s: 7, weighted_s: 5}}
    - {table: build_totals, where: {by: file type, name: .so}, equal: {duration_s: 1}}
    - {table: build_parallelism, where: {time_s: 0}, equal: {running: 2}}

- name: every output's latest time has no timeline
  files: *two_builds
  run: report in --set build_cost.build=latest
  rows:
    - {table: build_summary, equal: {steps: 5, sum_s: 8.6, busy_s: null, parallelism: null}}
  lacks:
    report/index.html: Timeline of

- name: a slower rebuild shows no fall, but makes an output again
  files:
    b/.ninja_log: |
      # ninja log v6
      0	100	1700000000000000000	a.o	a1
      0	300	1700000050000000000	a.o	a1
  rows:
    - {table: build_summary, equal: {steps: 1, sum_s: 0.3}}

- name: a compacted log gives durations and no timeline
  files:
    b/.ninja_log: |
      # ninja log v5
      900	1000	1700000001000000000	app	c1
      0	400	1700000000400000000	a.o	a1
      0	900	1700000000900000000	b.o	b1
      0	200	1700000000200000000	c.o	d1
  rows:
    - {table: build_summary, equal: {steps: 4, sum_s: 1.6, busy_s: null, build: latest}}
    - {table: diagnostics, where: {code: ninja-compacted, severity: warning}, count: 1}
  lacks:
    report/index.html: Timeline of

- name: a compacted log that keeps the first build's order
  files:
    b/.ninja_log: |
      # ninja log v7
      0	100	1700000000000000000	a.o	a1
      0	150	1700000500000000000	b.o	b1
      100	300	1700000000100000000	c.o	c1
      300	400	1700000000300000000	d.o	d1
      150	250	1700000500150000000	app	e1
  rows:
    - {table: build_summary, equal: {steps: 5, busy_s: null}}

- name: a build after the compacted part is found even without a fall
  files:
    b/.ninja_log: |
      # ninja log v5
      900	1000	1700000001000000000	app	c1
      0	900	1700000000900000000	b.o	b1
      0	400	1700000000400000000	a.o	a1
      0	500	1700000060500000000	new.o	e1
      0	800	1700000060800000000	b.o	b1
      800	950	1700000060950000000	app	c1
  rows:
    - {table: build_summary, equal: {steps: 3, sum_s: 1.45, busy_s: 0.95}}
  has:
    stderr: its first 3 steps

- name: builds of different targets and a copy with an old mtime are no compaction
  files:
    b/.ninja_log: |
      # ninja log v5
      0	900	1700000000900000000	a.o	a1
      0	100	1699991000000000000	copied.h	b1
      0	300	1700000060300000000	b.o	c1
      300	400	1700000060400000000	test	d1
  run: report in --strict
  rows:
    - {table: build_summary, equal: {steps: 3, busy_s: 0.4}}

- name: absolute outputs do not reach the report
  files:
    b/.ninja_log: |
      # ninja log v5
      0	100	0	/home/ada/build/gen.h	a1
      0	100	0	gen.h	a1
      0	200	0	/home/ada/stamp	b1
      0	300	0	C:\Users\ada\build\x\y.obj	c1
  rows:
    - {table: build_cost, count: 3, equal: {unit: "/^(gen.h|…/stamp|…/x/y.obj)$/"}}
  lacks:
    report/results.json: '\bada\b'

- name: bad and cut lines are named
  files:
    .ninja_log: "# ninja log v7\n0\t100\t0\ta.o\t0123456789abcdef\n300\t200\t0\tb.o\tb1\n0\t1e99\t0\tc.o\tc1\n0\t100\t0\ta.d\t0123456789abcde"
  rows:
    - {table: build_summary, equal: {steps: 1, sum_s: 0.1}}
    - {table: inputs, equal: {status: partial}}
  has:
    stderr: [":3: warning: .* no usable times", ":4: warning", ":5: warning: this line is cut short"]

- name: an unknown version is an error, and an empty log is passed over
  files:
    b/.ninja_log: |
      # ninja log v5
      0	100	0	a.o	a1
    c/.ninja_log: |
      # ninja log v8
      0	100	0	a.o	a1
    d/.ninja_log: |
      # ninja log v6
  exit: 3
  rows:
    - {table: build_summary, count: 1}
    - {table: inputs, where: {path: in/d/.ninja_log}, equal: {status: skipped}}
  has:
    stderr: "c/.ninja_log:1: error: only versions 5 to 7"

- name: a baseline log is the one that the gate compares with
  files:
    now/y/.ninja_log: |
      # ninja log v5
      0	1000	0	a.o	a1
      0	5000	0	b.o	b1
    old/y/.ninja_log: |
      # ninja log v5
      0	1000	0	a.o	a1
      0	2000	0	b.o	b1
    old/x/.ninja_log: |
      # ninja log v5
      0	9000	0	other.o	a1
  run: report in/now --baseline in/old
  has:
    report/report.pdf: 'b.o +2.00 s +5.00 s +\+3.00 s'

- name: mtimes part two builds that share no output and show no fall
  files:
    .ninja_log: |
      # ninja log v5
      2	1000	1700000001001000000	a.o	a1
      3	4000	1700000064001000000	b.o	b1
      4000	4500	1700000064501000000	app	c1
  rows: [{table: build_summary, equal: {steps: 2, sum_s: 4.497}}]

- name: a step that keeps an old mtime is no build of its own
  files:
    .ninja_log: |
      # ninja log v5
      2	40	1600000000001000000	copied.h	h1
      2	3000	1700000003001000000	b.o	b1
      2	50	1600000000001000000	copied.h	h1
      3	4000	1700000064001000000	b.o	b1
  rows: [{table: build_summary, equal: {steps: 2, sum_s: 4.045}}]
