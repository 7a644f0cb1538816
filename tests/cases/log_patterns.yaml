# Users' own patterns: the terms for numbers, and the keys for runs and failures. All logs are made up.
- name: a number has an exponent, or groups of digits
  files:
    c.yaml: |
      inputs:
        tables:
          - files: "*.log"
            pattern: '^(?<name>\w+) did %{number:rate} steps'
            measures: {throughput: {value: rate, unit: op/s}}
    a.log: |
      a did 1.5e3 steps
      b did 12,345.5 steps
      c did 1 234 567 steps
      d did 9'000 steps
      e did 12,34,567 steps
      f did .5 steps
  run: report in/a.log -c in/c.yaml
  rows:
    - {table: benchmarks, where: {name: "a", metric: throughput}, count: 1, equal: {value: 1500}}
    - {table: benchmarks, where: {name: "b", metric: throughput}, count: 1, equal: {value: 12345.5}}
    - {table: benchmarks, where: {name: "c", metric: throughput}, count: 1, equal: {value: 1234567}}
    - {table: benchmarks, where: {name: "d", metric: throughput}, count: 1, equal: {value: 9000}}
    - {table: benchmarks, where: {name: "e", metric: throughput}, count: 1, equal: {value: 1234567}}
    - {table: benchmarks, where: {name: "f", metric: throughput}, count: 1, equal: {value: 0.5}}

- name: spaces set columns apart unless the pattern needs them to group
  files:
    c.yaml: |
      inputs:
        tables:
          - files: "*.log"
            pattern: '^(?<name>\w+) %{number:took}'
            measures: {time: {value: took, unit: ms}}
    a.log: |
      a 128 256
  run: report in/a.log -c in/c.yaml
  rows:
    - {table: benchmarks, where: {name: "a", metric: time}, count: 1, equal: {value: 0.128}}

- name: a time has any unit or is written as on a clock, and a quantity has any unit
  files:
    c.yaml: |
      inputs:
        tables:
          - files: "*.log"
            pattern: '^(?<name>\w+): %{time:took}, %{quantity:speed}$'
            measures: {time: {value: took}, speed: {value: speed}}
    a.log: |
      a: 1.5m, 3 GB/s
      b: 20 µs, 4GB/s
      c: 1:02.5, 5 GB/s
      d: 2m3.5s, 6 GB/s
  run: report in/a.log -c in/c.yaml
  rows:
    - {table: benchmarks, where: {name: "a", metric: time}, count: 1, equal: {value: 90}}
    - {table: benchmarks, where: {name: "b", metric: time}, count: 1, equal: {value: 20.0e-6}}
    - {table: benchmarks, where: {name: "c", metric: time}, count: 1, equal: {value: 62.5}}
    - {table: benchmarks, where: {name: "d", metric: time}, count: 1, equal: {value: 123.5}}
    - {table: benchmarks, where: {name: "b", metric: speed}, count: 1, equal: {value: 4}}

- name: a line that only its number keeps from matching gets a warning
  files:
    c.yaml: |
      inputs:
        tables:
          - files: "*.log"
            pattern: '^(?<name>\w+) took (?<time_ms>[\d.]+) ms'
    a.log: |
      a took 5 ms
      b took 1e3 ms
      c took its time
      d took nan ms
  run: report in/a.log -c in/c.yaml
  rows:
    - {table: diagnostics, where: {code: unread-line, line: 2}, count: 1}
    - {table: diagnostics, where: {code: unread-line, line: 4}, count: 1}
    - {table: diagnostics, where: {code: unread-line}, count: 2}
    - {table: benchmarks, count: 1}

- name: looks_like says which lines must be read
  files:
    c.yaml: |
      inputs:
        tables:
          - files: "*.log"
            pattern: '^(?<name>\w+) took %{time:time}'
            looks_like: took
    a.log: |
      a took 5 ms
      b/c took 6 ms
  run: report in/a.log -c in/c.yaml
  rows:
    - {table: diagnostics, where: {code: unread-line, line: 2}, count: 1}
    - {table: diagnostics, where: {code: unread-line}, count: 1}

- name: start forgets the context, and failures and errors fail a run
  files:
    c.yaml: |
      inputs:
        tables:
          - files: "*.log"
            start: '^run (?<name>\w+)'
            context: '^cache (?<cache>\w+)'
            pattern: '^took %{time:took}, lost %{number:lost} of %{number:sent}'
            failures: {'it died of {cause}': '^died of (?<cause>\w+)'}
            errors: {failed: lost, attempted: sent}
            settings: cache
            measures: {time: {value: took, unit: s}}
    a.log: |
      run a
      cache off
      took 9 s, lost 0 of 9
      run a
      took 1 s, lost 0 of 9
      run b
      died of thirst
      run c
      cache off
      took 1 s, lost 1 of 9
  run: report in/a.log -c in/c.yaml
  rows:
    - {table: benchmarks, where: {name: "a/cache=off", metric: time}, count: 1, equal: {value: 9}}
    - {table: benchmarks, where: {name: "a", metric: time}, count: 1, equal: {value: 1}}
    - {table: benchmarks, where: {name: "b", metric: time}, count: 1, equal: {value: null, failure: "/died of thirst/"}}
    - {table: benchmarks, where: {name: "c", metric: time}, count: 1, equal: {value: null, failure: "/1 of 9/"}}
    - {table: benchmarks, count: 4}

- name: a fault in a pattern is placed in what was written
  files:
    c.yaml: |
      inputs:
        tables:
          - files: "*.log"
            pattern: '%{number:a} (b'
    a.log: |
      1
  run: report in/a.log -c in/c.yaml
  exit: 2
  has: {stderr: at character 14}

- name: errors needs two counts
  files:
    c.yaml: |
      inputs:
        tables:
          - files: "*.log"
            pattern: '%{number:a}'
            errors: {failed: a}
    a.log: |
      1
  run: report in/a.log -c in/c.yaml
  exit: 2
  has: {stderr: "two of failed, succeeded and attempted"}
