# task-clock is in milliseconds up to Linux 6.1, and in nanoseconds without a unit by 6.17.
title: perf stat
command: perf stat -o FILE COMMAND
contains: Performance counter stats for
context: '^ *Performance counter stats for ''(?<command>.*)''(?: \(\d+ runs\))?:$'
pattern:
  - '^ +(?<elapsed>[\d.,]+)(?: \+- (?<error>[\d.,]+))? seconds time elapsed'
  - '^ +(?<milliseconds>[\d.,]+) +(?:msec task-clock|task-clock(?::\w+)? \(msec\))'
  - '^ +(?<nanoseconds>[\d.,]+) +task-clock(?!\S* \(msec)'
  - '^ +(?<spent>[\d.,]+) +(?<cost>cycles|instructions)(?::\w+)?(?=\s)'
  - '^ +(?<count>[\d.,]+) {6}(?!(?:task-clock|cycles|instructions)[:\s])(?<event>\S+)'
name: command
measures:
  time: {value: elapsed, error: error, unit: s}
  task-clock: {value: milliseconds, unit: ms}
  bare task-clock: {metric: task-clock, value: nanoseconds, unit: ns}
  cost: {metric: cost, value: spent, unit: cost}
  counter: {metric: event, value: count}
