title: GNU time
command: /usr/bin/time -v -o FILE COMMAND
contains: "Command being timed:"
decimal_mark: point
context: '^(?:Command (?<problem>exited with non-zero status \d+|terminated by signal \d+)\n)?[ \t]*Command being timed: "(?<command>.*)"$'
pattern:
  - 'Elapsed \(wall clock\) time \(h:mm:ss or m:ss\): (?<elapsed>[\d:.]+)$'
  - 'User time \(seconds\): (?<user>[\d.]+)$'
  - 'System time \(seconds\): (?<system>[\d.]+)$'
  - 'Maximum resident set size \(kbytes\): (?<memory>\d+)$'
name: command
failure: it {problem}
measures:
  time: {value: elapsed}
  memory: {value: memory, unit: KiB}
  user_time: {value: user, unit: s, better: neither}
  system_time: {value: system, unit: s, better: neither}
