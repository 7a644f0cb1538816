# task-clock is in milliseconds up to Linux 6.1, and in nanoseconds without a unit by 6.17.
# perf does not print the command's exit status. It does name a signal, on standard error.
title: perf stat
command: perf stat -o FILE COMMAND
contains: Performance counter stats for
start: '^ *Performance (?<in_table>counter) stats for (?:''(?<command>(?:.*\n(?!.* seconds time elapsed))*?.*)''|(?<process>\w+ id ''.*''))(?: \(\d+ runs\))?:$'
context: ' seconds time elapsed(?<in_table>)'
pattern:
  - '^ +%{number:elapsed}(?: \+- %{number:error})? seconds time elapsed'
  - |
    (?x) ^(?: (?<cpu>CPU\d+) | (?<cpu>[SN]\d+[\w-]*) \ +\d+ )? \ +
    (?: %{number:milliseconds} \ + (?: msec\ +task-clock | task-clock (?=\S*\ \(msec) ) (?::(?<modifier>\w+))?
      | %{number:nanoseconds} (?: \ {2,} | \ ns\ + ) task-clock (?::(?<modifier>\w+))?
      | %{number:spent} \ + (?<cost>cycles|instructions) (?::(?<modifier>\w+))? (?!\S)
      | %{number:count} \ {6,} (?<event>[^\s\#]+)
      | %{number:amount} \ (?!seconds\ ) (?<unit>\pL\S*) \ + (?<event>\pL\S*) (?=$|\ \ |\ \#) )
    (?: \ + (?<cgroup>[\w/]\S*) )?
looks_like: '^\S* +\d[^#\n]* (?:seconds time elapsed|task-clock|cycles|instructions)\b'
failures:
  'it ended with the signal {signal}': ': (?<signal>Killed|Terminated|Aborted|Interrupt|Segmentation fault|Bus error|Illegal instruction|Floating point exception)\n\s*Performance counter stats for ''(?<command>.*)''(?: \(\d+ runs\))?:$'
name: command
dimensions: [cpu]
settings: [modifier, cgroup]
identity: process
measures:
  time: {value: elapsed, error: error, unit: s}
  task-clock: {value: milliseconds, unit: ms}
  bare task-clock: {metric: task-clock, value: nanoseconds, unit: ns}
  cost: {metric: cost, value: spent, unit: cost}
  cost on one kind of core: {metric: event, value: count, better: lower, where: {event: '(?:/|^cpu-|/cpu-)(?:cycles|instructions)(?:[:/]|$)'}}
  counter: {metric: event, value: count, where: {event: '^(?!(?:.*/|cpu-|.*/cpu-)(?:cycles|instructions)(?:[:/]|$)).', in_table: .}}
  amount: {metric: event, value: amount, unit: unit, where: {in_table: .}}
