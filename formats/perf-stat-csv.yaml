# This form has neither the command, nor its wall time, nor its failure. The benchmark is named for the file.
title: perf stat
command: perf stat -x, -o FILE COMMAND
contains: ",task-clock|,cycles|,instructions|;task-clock|;cycles|;instructions|\ttask-clock|\tcycles|\tinstructions|/cycles|/instructions"
pattern: |
  (?x) ^(?: (?<cpu>CPU\d+) [,;\t] | (?<cpu>[SN]\d+[\w-]*) [,;\t]\d+[,;\t] )?
  (?: %{number:milliseconds} [,;\t]msec[,;\t] task-clock
    | %{number:nanoseconds} [,;\t](?:ns)?[,;\t] task-clock
    | %{number:spent} [,;\t]{2} (?<cost>cycles|instructions)
    | (?: %{number:count} [,;\t]{2} | %{number:amount} [,;\t] (?<unit>\pL+) [,;\t] )
      (?<event> \w+/[^/\s]*/\w* | \pL[^,;\s]*? ) )
  (?::(?<modifier>[ukhIGHpPSDWeb]+))?
  [,;\t] (?:(?<cgroup>[\pL/][^,;\s]*)[,;\t])? (?:\d+[.,]\d+%[,;\t])? \d+ [,;\t] \d+[.,]\d\d\b
looks_like:
  - '^[^<\n]*\d[,;\t]\w*[,;\t]\pL[^,;\s]*[,;\t].*\d[,;\t]\d+[.,]\d\d[,;\t]'
  - '^[^<\n]*\d[^<\n]*[,;\t] *(?:task-clock|cycles|instructions)[:,;\t]'
dimensions: [cpu]
settings: [modifier, cgroup]
measures:
  task-clock: {value: milliseconds, unit: ms}
  bare task-clock: {metric: task-clock, value: nanoseconds, unit: ns}
  cost: {metric: cost, value: spent, unit: cost}
  cost on one kind of core: {metric: event, value: count, better: lower, where: {event: '(?:/|^cpu-|/cpu-)(?:cycles|instructions)(?:[:/]|$)'}}
  counter: {metric: event, value: count, where: {event: '^(?!(?:.*/|cpu-|.*/cpu-)(?:cycles|instructions)(?:[:/]|$)).'}}
  amount: {metric: event, value: amount, unit: unit}
