# This form has neither the command nor the wall time. The benchmark is named for the file.
title: perf stat
command: perf stat -x, -o FILE COMMAND
contains: ",task-clock|,cycles|,instructions|;task-clock|;cycles|;instructions"
decimal_mark: point
pattern: '^(?:(?<milliseconds>[\d.]+)[,;]msec[,;]task-clock|(?<nanoseconds>[\d.]+)[,;]{2}task-clock|(?<spent>\d+)[,;]{2}(?<cost>cycles|instructions)|(?<count>\d+)[,;]{2}(?<event>[^,;:\s]+))(?::\w+)?[,;](?:[\d.]+%[,;])?\d+[,;]\d+\.\d\d\b'
measures:
  task-clock: {value: milliseconds, unit: ms}
  bare task-clock: {metric: task-clock, value: nanoseconds, unit: ns}
  cost: {metric: cost, value: spent, unit: cost}
  counter: {metric: event, value: count}
