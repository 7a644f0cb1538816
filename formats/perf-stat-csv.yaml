# This form has neither the command, nor its wall time, nor its failure. The benchmark is named for the file.
title: perf stat
command: perf stat -x, -o FILE COMMAND
contains: ",task-clock|,cycles|,instructions|;task-clock|;cycles|;instructions|/cycles|/instructions"
pattern: |
  (?x) ^(?: (?<cpu>CPU\d+) [,;] | (?<cpu>[SN]\d+[\w-]*) [,;]\d+[,;] )?
  (?: %{number:milliseconds} [,;]msec[,;] task-clock
    | %{number:nanoseconds} [,;](?:ns)?[,;] task-clock
    | %{number:spent} [,;]{2} (?<cost>cycles|instructions)
    | (?: %{number:count} [,;]{2} | %{number:amount} [,;] (?<unit>\pL+) [,;] )
      (?<event> \w+/[^/\s]*/\w* | \pL[^,;\s]*? ) )
  (?::(?<modifier>[ukhIGHpPSDWeb]+))?
  [,;] (?:(?<cgroup>[\pL/][^,;\s]*)[,;])? (?:\d+[.,]\d+%[,;])? \d+ [,;] \d+[.,]\d\d\b
looks_like: '^[^<\n]*\d[,;]\w*[,;]\pL[^,;\s]*[,;].*\d[,;]\d+[.,]\d\d[,;]'
dimensions: [cpu]
settings: [modifier, cgroup]
measures:
  task-clock: {value: milliseconds, unit: ms}
  bare task-clock: {metric: task-clock, value: nanoseconds, unit: ns}
  cost: {metric: cost, value: spent, unit: cost}
  cost on one kind of core: {metric: event, value: count, better: lower, where: {event: '(?:/|^cpu-|/cpu-)(?:cycles|instructions)(?:[:/]|$)'}}
  counter: {metric: event, value: count, where: {event: '^(?!(?:.*/|cpu-|.*/cpu-)(?:cycles|instructions)(?:[:/]|$)).'}}
  amount: {metric: event, value: amount, unit: unit}
