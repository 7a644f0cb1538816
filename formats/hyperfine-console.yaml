title: hyperfine
command: hyperfine COMMAND... > FILE
contains: "Time (mean|Time (abs"
decimal_mark: point
context: '^Benchmark #?\d+: (?<command>.*)$'
pattern: '^ +Time \(\w+ \S+(?: \S+)?\): +(?<mean>[\d.]+ \S+)(?: ± +(?<sd>[\d.]+ \S+))? +\[User: (?<user>[\d.]+ \S+), System: (?<system>[\d.]+ [^\]]+)\](?:\n +Range \(.*\): +(?<min>[\d.]+ \S+) … +(?<max>[\d.]+ \S+) +(?<runs>\d+) runs)?(?:\s+Warning: Ignoring (?<problem>non-zero exit code))?'
name: command
failure: it had a {problem}
measures:
  time: {mean: mean, sd: sd, min: min, max: max, count: runs}
  user_time: {mean: user, better: neither}
  system_time: {mean: system, better: neither}
