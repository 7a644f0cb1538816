# All of these profiles are made up.
- name: perf script weighs samples by their period, and keeps events apart
  files:
    app.perf: |
      # captured on: Thu Jan  1 00:00:00 2026
      io pool 2  310/312 [001]  50.000100:    3000000 cpu-clock:ppp:
      	            1a10 Set<int (*)(char), 2>::find+0x10 (/opt/app 2/bin/app)
      	            1b20 walk+0x8 (/opt/app 2/bin/app)
      	            1b40 walk+0x28 (/opt/app 2/bin/app)
      	            1c00 main+0x4 (/opt/app 2/bin/app (deleted))

      io pool 2  310/312 [001]  50.003100:    1000000 cpu-clock:ppp:
      	            1b24 walk+0xc (/opt/app 2/bin/app)
      	            1b20 walk+0x8 (/opt/app 2/bin/app)
      	            1b40 walk+0x28 (/opt/app 2/bin/app)
      	            1c00 main+0x4 (/opt/app 2/bin/app (deleted))

      app  310/310 [000]  50.003200:          7 page-faults/period=7/:
      	            1b24 walk+0xc (/opt/app 2/bin/app)
      	            1b20 walk+0x8 (/opt/app 2/bin/app)
      	            1b40 walk+0x28 (/opt/app 2/bin/app)
      	            1c00 main+0x4 (/opt/app 2/bin/app (deleted))

      app  310/310 [000]  50.004000:    2000000 cpu-clock:ppp:
      	            9f00 [unknown] (/usr/lib/libz.so.1)
      	            1d00 _ZN5codec4packEi+0x1 (inlined)
      	            1d00 main+0x90 (/opt/app 2/bin/app)
  run: report in --strict
  rows:
    - {table: profile_functions, where: {event: cpu-clock}, count: 5, total: {self: 0.006}}
    - {table: profile_functions, where: {function: "Set<int (*)(char), 2>::find"}, equal: {self: 0.003, unit: s}}
    - {table: profile_functions, where: {event: cpu-clock, function: walk}, equal: {self: 0.001, total: 0.004}}
    - {table: profile_functions, where: {function: "[libz.so.1]"}, equal: {self: 0.002}}
    - {table: profile_functions, where: {function: "codec::pack(int)"}, equal: {self: 0, total: 0.002}}
    - {table: profile_functions, where: {event: page-faults, function: main}, equal: {total: 7, unit: faults}}
    - {table: metrics, where: {series: profile/app/cpu-clock}, equal: {value: 0.006, better: lower}}
    - {table: findings, where: {analysis: profile}, equal: {text: "/^Set<.*find itself accounts for 50.0% of the 6.00.ms of CPU time in app.perf/"}}
  has:
    report/index.html: ["only 3 samples", "33.3% of the cost is in code without symbols", "is main › walk › Set"]

- name: perf script without stacks or periods, with records and source lines
  files:
    flat.perf: |
      swapper     0     0.000000: PERF_RECORD_MMAP -1/0: [0xff00(0x100) @ 0xff00]: x [kernel.kallsyms]_text
                   app    41    9.000001: cycles:u:      55aa10 mix+0x1 (/bin/app)
        mix.c:12
                   app    41    9.000002: cycles:u:      55aa18 mix+0x9 (/bin/app)
        mix.c:14
                   app    41    9.000003: cycles:u:      55aa19 mix+0xa (/bin/app)
        mix.c:14
                   app    41    9.000004: cycles:u:      55ab00 main+0x2 (/bin/app)
        main.c:3
  run: report in --strict
  rows:
    - {table: profile_functions, where: {function: mix}, equal: {self: 3, total: 3, unit: samples, line: "mix.c:14"}}

- name: perf script that is cut short is an error
  files:
    app.perf: "app 1 1.000001: 5 cycles:\n\t  10 f (/bin/app)\n\t  20 main (/bin/app)\n\napp 1 1.000002: 5 cycles:\n\t  10 f (/bi"
  exit: 3
  has: {stderr: "app.perf:6: error: the file ends within a sample"}

- name: a line that perf does not write is located, also after callers that were passed over
  files:
    app.perf: "a 1 1.000001: 5 cycles:\n\t10 f (/a)\n\t20 m (/a)\n\na 1 1.000002: 5 cycles:\n\t10 g (/a)\n\t20 m (/a)\n\nSegmentation fault\n"
  rows:
    - {table: profile_functions, where: {function: m}, equal: {total: 10}}
  has: {stderr: "app.perf:9: warning: this line neither opens"}

- name: samples that a line of spaces ends are all counted, also when they recur
  files:
    app.perf: "a 1 1.0001: 5 cycles:\n\t10 f (/a)\n\t20 m (/a)\n \na 1 1.0002: 5 cycles:\n\t10 g (/a)\n\na 1 1.0001: 5 cycles:\n\t10 f (/a)\n\t20 m (/a)\n \na 1 1.0002: 5 cycles:\n\t10 g (/a)\n\n"
  rows:
    - {table: profile_functions, where: {function: g}, equal: {self: 10}}

- name: perf's binary file gets the command that converts it
  files: {perf.data: "PERFILE2h\0\0\0", a.folded: "main;f 1\n"}
  has: {stderr: "perf script -i perf.data"}

- name: folded stacks lose lines, directories, threads and marks
  files:
    app.folded: |
      thread (0x7F01): worker;run (/srv/v1/app.py:3);load (/srv/v1/app.py:10) 2.5
      thread (0x7F02);run (/srv/v1/app.py:4);load (/srv/v1/app.py:11) 4
      run (/srv/v1/app.py:4);load (/srv/v1/db/__init__.py:2);sys_read_[k] 1
      Block<[u8; 32]>::mix::h0123456789abcdef;JS:*tick /home/ada/ui/main.js:10:4 2
      org/app/Cache.get;Main$$Lambda$7/0x0000000800c0b000.run 1
       3
  run: report in --strict
  rows:
    - {table: profile_functions, total: {self: 13.5}}
    - {table: profile_functions, where: {function: org/app/Cache.get}, equal: {total: 1}}
    - {table: profile_functions, where: {function: Main$$Lambda.run}, equal: {self: 1}}
    - {table: profile_functions, where: {function: load (app.py)}, equal: {self: 6.5, line: "app.py:11"}}
    - {table: profile_functions, where: {function: run (app.py)}, equal: {self: 0, total: 7.5}}
    - {table: profile_functions, where: {function: load (db/__init__.py)}, equal: {total: 1}}
    - {table: profile_functions, where: {function: sys_read}, equal: {self: 1}}
    - {table: profile_functions, where: {function: "Block<[u8; 32]>::mix"}, equal: {total: 2}}
    - {table: profile_functions, where: {function: tick main.js}, equal: {self: 2}}
    - {table: profile_functions, where: {function: (no stack)}, equal: {self: 3}}
    - {table: profile_functions, where: {function: /thread/}, count: 0}

- name: of two counts the second is read
  files: {diff.folded: "main;a 10 30\nmain;b 5 0\n"}
  rows:
    - {table: profile_functions, where: {function: main}, equal: {total: 30}}

- name: a folded stack without a count is located
  files: {a.folded: "main;a 10\nmain;b\nmain;c -4\n"}
  has: {stderr: ["a.folded:2: warning", "a.folded:3: warning"]}

- name: text that only looks folded is no profile
  files:
    stacks.txt: "main;a 1\nmain;a;b 2\n"
    header.txt: "tool;stage;remark\ngcc;link;try 1\ngcc;compile;try 2\n"
    numbers.txt: "gcc;1,5;try 1\ngcc;2,5;try 2\n"
    grid.txt: "gcc;link;try 1\ngcc;compile;try 2\nicc;link;try 1\n"
    shell.log: "cd a; sleep 1\ncd a; make; exit 0\n"
    scrape.txt: "hits{type=\"a;b\"} 4\nhits{type=\"a;c\"} 5\n"
    trace.txt: "  app-41 [000] d..3 12.000001: sched_switch: prev_pid=41\n  app-41 [000] d..3 12.000002: sched_wakeup: pid=7\n"
    notes.txt: "events: launch party\nversion: 2\n"
  rows:
    - {table: profile_totals, count: 1, equal: {source: in/stacks.txt}}

- name: callgrind's calls give totals, and a function that is entered again counts once
  files:
    app.callgrind: |
      # callgrind format
      creator: callgrind-3.22.0
      positions: instr line
      events: Ir Dr
      summary: 1003 70

      ob=(1) /opt/app
      fl=(1) /src/main.c
      fn=(1) main
      0x10 5 100 10
      cfi=(2) /src/tree.c
      cfn=(2) walk
      calls=1 0x80 20
      +4 +1 700 60
      cfn=(4) copy
      calls=2 0x90 40
      +4 * 200

      fl=(2)
      fn=(2)
      0x80 20 150 20
      jcnd=1/2 +8 +3
      * *
      cfn=(3) walk'2
      calls=2 0x80 20
      +2 +1 550 40

      fn=(3)
      0x80 20 50 40
      +8 +3 400
      cfn=(3)
      calls=6 0x80 20
      -6 -2 900 90
      cfn=(4)
      calls=1 0x90 40
      * * 100

      fn=(4)
      0x90 40 100
      fi=(3) /usr/include/string.h
      +1 77 200

      totals: 1000 70
  run: report in --strict
  rows:
    - {table: profile_functions, where: {event: Ir, function: main}, equal: {self: 100, total: 1000, unit: instructions}}
    - {table: profile_functions, where: {event: Ir, function: walk}, equal: {self: 600, total: 700, calls: 9, line: "tree.c:23"}}
    - {table: profile_functions, where: {event: Ir, function: copy}, equal: {self: 300, total: 300, line: "string.h:77"}}
    - {table: profile_functions, where: {event: Dr, function: walk}, equal: {self: 60, total: 60, unit: reads}}
    - {table: cost_frames, where: {frame: copy, depth: 2}, equal: {total: 200}}
    - {table: cost_frames, where: {frame: copy, depth: 3}, equal: {total: 100}}
    - {table: metrics, count: 1, equal: {series: profile/app/Ir, value: 1000}}

- name: a cycle of calls costs no more than its members
  files:
    app.callgrind: |
      events: Time_(10ns) Memory_(bytes)
      fn=main
      1 500 8
      cfn=even
      calls=1 2
      1 300 16
      fn=even
      2 200 16
      cfn=odd
      calls=50 3
      2 7000 0
      fn=odd
      3 100
      cfn=even
      calls=50 2
      3 6900 0
  rows:
    - {table: profile_functions, where: {event: Time, function: even}, equal: {self: 2.0e-6, total: 3.0e-6, unit: s}}
    - {table: profile_functions, where: {event: Time, function: main}, equal: {total: 8.0e-6}}
    - {table: profile_functions, where: {event: Memory, function: main}, equal: {total: 24, unit: B}}

- name: code without symbols counts once where it is entered twice, and clones are their function
  files:
    app.callgrind: |
      events: Ir
      ob=/lib/libx.so
      fn=main
      1 600
      cfn=0x10
      calls=1 0
      1 400
      cfn=pack.isra.0
      calls=1 0
      1 0
      fn=0x10
      0 100
      cfn=pack
      calls=1 0
      0 300
      fn=pack
      0 100
      cfn=0x20
      calls=1 0
      0 200
      fn=0x20
      0 200
  rows:
    - {table: profile_functions, count: 3}
    - {table: profile_functions, where: {function: "[libx.so]"}, equal: {self: 300, total: 400}}
    - {table: profile_functions, where: {function: pack}, equal: {total: 300, calls: 2}}

- name: the files of one process's threads add up, and other processes are named by their commands
  files:
    callgrind.out.71-01: "pid: 71\ncmd: ./app\nthread: 1\nevents: Ir\nfn=f\n1 10\n"
    callgrind.out.71-02: "pid: 71\ncmd: ./app\nthread: 2\nevents: Ir\nfn=f\n1 30\n"
    callgrind.out.75: "pid: 75\ncmd: /bin/gzip -9\nevents: Ir\nfn=f\n1 5\n"
  rows:
    - {table: metrics, count: 2}
    - {table: metrics, where: {name: app}, equal: {value: 40}}
    - {table: metrics, where: {name: gzip -9}, equal: {value: 5}}

- name: damaged callgrind files are located errors
  files:
    cut.callgrind: "creator: callgrind-3.22.0\nevents: Ir\nsummary: 9\nfn=f\n1 5\n"
    sum.callgrind: "creator: callgrind-3.22.0\nevents: Ir\nfn=f\n1 5\ntotals: 9\n"
    name.callgrind: "events: Ir\nfn=(4)\n1 5\n"
    cost.callgrind: "events: Ir\nfn=f\n1 5\n2 5x\n"
  exit: 3
  has:
    stderr:
      - "cut.callgrind:5: error: the file ends before its totals"
      - "sum.callgrind:5: error: the costs add up to 5, but the file's totals say 9"
      - "name.callgrind:2: error: this line uses a number"
      - "cost.callgrind:4: error: this line is not a position"

- name: names lose process ids and times, but not sizes
  files:
    a/callgrind.out.4000: "events: Ir\nfn=f\n1 5\n"
    b/CPU.20260101.093000.4711.0.001.folded: "f 1\n"
    c/server-31337.folded: "f 1\n"
    d/sort-4096.folded: "f 1\n"
    e/sort-1234.folded: "f 1\n"
    e/sort-5678.folded: "f 2\n"
  rows:
    - {table: metrics, count: 6}
    - {table: metrics, where: {name: "/^(callgrind|CPU|server|sort-4096|sort-1234.*|sort-5678.*)$/"}, count: 6}

- name: speedscope's threads add up, whatever their kind and unit
  files:
    app.speedscope.json: |
      {"$schema": "https://www.speedscope.app/file-format-schema.json",
       "shared": {"frames": [{"name": "run", "file": "/srv/app.py", "line": 1},
                             {"name": "load", "file": "/srv/app.py", "line": 8},
                             {"name": "load", "file": "/srv/app.py", "line": 9}]},
       "profiles": [
        {"type": "sampled", "unit": "seconds", "samples": [[0, 1], [0, 2], [0]], "weights": [1, 2, 0.5]},
        {"type": "evented", "unit": "milliseconds", "events": [
          {"type": "O", "frame": 0, "at": 100}, {"type": "O", "frame": 1, "at": 350},
          {"type": "C", "frame": 1, "at": 850}, {"type": "C", "frame": 0, "at": 1100},
          {"type": "O", "frame": 0, "at": 5000}, {"type": "C", "frame": 0, "at": 6000}]}]}
  rows:
    - {table: profile_functions, where: {function: load (app.py)}, equal: {self: 3.5, unit: s, line: "app.py:9"}}
    - {table: profile_functions, where: {function: run (app.py)}, equal: {self: 2, total: 5.5}}

- name: V8's samples last until the next in time, and idling is no cost
  files:
    app.cpuprofile: |
      {"nodes": [
        {"id": 1, "callFrame": {"functionName": "(root)"}, "children": [2, 3, 5]},
        {"id": 2, "callFrame": {"functionName": "(idle)"}},
        {"id": 3, "callFrame": {"functionName": "", "url": "file:///srv/app.js"}, "children": [4]},
        {"id": 4, "callFrame": {"functionName": "draw", "url": "https://example.org/ui.js?v=2"},
         "positionTicks": [{"line": 4, "ticks": 1}, {"line": 6, "ticks": 3}]},
        {"id": 5, "callFrame": {"functionName": "(garbage collector)"}}],
       "startTime": 1000, "endTime": 11000,
       "samples": [4, 2, 3, 5], "timeDeltas": [500, 5000, -1000, 4500]}
    old.cpuprofile: |
      {"head": {"functionName": "(root)", "id": 1, "hitCount": 0, "children": [
        {"functionName": "tick", "url": "", "id": 2, "hitCount": 3, "children": []},
        {"functionName": "(idle)", "url": "", "id": 3, "hitCount": 1, "children": []}]},
       "startTime": 10, "endTime": 12}
  rows:
    - {table: profile_functions, where: {function: draw (ui.js)}, equal: {self: 0.004, line: "ui.js:6", line_pct: 75}}
    - {table: profile_functions, where: {function: (anonymous) (app.js)}, equal: {self: 0.001, total: 0.005}}
    - {table: profile_functions, where: {function: (garbage collector)}, equal: {self: 0.001}}
    - {table: profile_functions, where: {function: tick}, equal: {self: 1.5}}
    - {table: profile_functions, count: 4}

- name: damaged profiles in JSON say where
  files:
    a.speedscope.json: '{"shared": {"frames": [{"name": "f"}]}, "profiles": [{"type": "sampled", "samples": [[0], [1]], "weights": [1, 1]}]}'
    b.speedscope.json: '{"shared": {"frames": [{"name": "f"}]}, "profiles": [{"type": "evented", "events": [{"type": "C", "frame": 0, "at": 1}]}]}'
    c.cpuprofile: '{"nodes": [{"id": 1, "callFrame": {"functionName": "f"}, "children": [1]}]}'
    d.cpuprofile: '{"nodes": [{"id": 1, "callFrame": {"functionName": "f"}}], "samples": [1, 2], "timeDeltas": [1, 1]}'
  exit: 3
  has:
    stderr:
      - 'a.speedscope.json: error: profiles\[0\].samples\[1\] names a frame'
      - 'b.speedscope.json: error: profiles\[0\].events\[0\] neither opens'
      - 'c.cpuprofile: error: the parents of nodes\[0\] form a circle'
      - 'd.cpuprofile: error: samples\[1\] is not the id'
