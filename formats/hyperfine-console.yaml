# The warning of an ignored exit code is on standard error.
title: hyperfine
command: hyperfine COMMAND... > FILE 2>&1
contains: "Time (mean|Time (abs|terminated with non-zero exit code|terminated with a non-zero exit code"
decimal_mark: point
start: '^Benchmark #?1:'
context: '^Benchmark #?\d+: (?<command>.*)$'
pattern: '^ +Time \(\w+ \S+(?: \S+)?\): +%{time:mean}(?: ± +%{time:sd})? +\[User: %{time:user}, System: %{time:system}\](?:\n +Range \(.*\): +%{time:min} … +%{time:max} +(?<runs>\d+) runs)?'
looks_like: 'Time \((?:mean|abs) '
failures:
  it had a non-zero exit code: '^ +Time \(.*(?:\n(?!Benchmark ).*){0,12}?\n +Warning: Ignoring non-zero exit code'
  it did not finish: '^Benchmark #?\d+: .*+(?!(?:\n(?!Benchmark #?\d+: |.*Time \((?:mean|abs) ).*+)*+\n(?!Benchmark ))'
name: command
unique: true
measures:
  time: {mean: mean, sd: sd, min: min, max: max, count: runs, unit: s}
  user_time: {mean: user, better: neither}
  system_time: {mean: system, better: neither}
