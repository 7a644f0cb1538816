# A command may have several lines. With --quiet, only the exit status shows a failure.
title: GNU time
command: /usr/bin/time -v -o FILE COMMAND
contains: "Command being timed:"
decimal_mark: point
start: 'Command being timed: "(?<command>(?:.*\n(?!.*Command being timed))*?.*)"\n(?=\s*(?:User time|Elapsed))'
pattern:
  - 'Elapsed \(wall clock\) time \(h:mm:ss or m:ss\): %{time:elapsed}$'
  - 'User time \(seconds\): %{number:user}$'
  - 'System time \(seconds\): %{number:system}$'
  - 'Maximum resident set size \(kbytes\): %{number:memory}$'
failures:
  'it {ended}': 'Command (?<ended>exited with non-zero status \d+|(?:terminated|stopped) by signal \d+)\n\s*Command being timed: "(?<command>(?:.*\n(?!.*Command being timed))*?.*)"\n(?=\s*(?:User time|Elapsed))'
  'it exited with non-zero status {status}': '^[ \t]*Exit status: (?<status>[1-9]\d*)$'
name: command
measures:
  time: {value: elapsed, unit: s}
  memory: {value: memory, unit: KiB}
  user_time: {value: user, unit: s, better: neither}
  system_time: {value: system, unit: s, better: neither}
