# This form has neither the command nor the wall time. The benchmark is named for the file.
title: perf stat
command: perf stat -j -o FILE COMMAND
contains: '"counter-value"'
decimal_mark: point
pattern:
  - '^\{"counter-value" : "(?<milliseconds>[\d.]+)", "unit" : "msec", "event" : "task-clock'
  - '^\{"counter-value" : "(?<nanoseconds>[\d.]+)", "unit" : "(?:ns)?", "event" : "task-clock'
  - '^\{"counter-value" : "(?<spent>[\d.]+)", "unit" : "", "event" : "(?<cost>cycles|instructions)[:"]'
  - '^\{"counter-value" : "(?<count>[\d.]+)", "unit" : "", "event" : "(?!(?:task-clock|cycles|instructions)[:"])(?<event>[^"]+)'
measures:
  task-clock: {value: milliseconds, unit: ms}
  bare task-clock: {metric: task-clock, value: nanoseconds, unit: ns}
  cost: {metric: cost, value: spent, unit: cost}
  counter: {metric: event, value: count}
