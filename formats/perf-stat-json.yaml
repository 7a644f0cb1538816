# This form has neither the command, nor its wall time, nor its failure. The benchmark is named for the file.
title: perf stat
command: perf stat -j -o FILE COMMAND
contains: '"counter-value"'
pattern: |
  (?x) ^\{ (?: "(?:cpu|core|die|socket|node)"\ :\ "(?<cpu>[^"]+)",\ (?:"(?:aggregate-number|counters)"\ :\ \d+,\ )? )?
  "counter-value"\ :\ "
  (?: %{number:milliseconds} ",\ "unit"\ :\ "msec",\ "event"\ :\ "task-clock (?::(?<modifier>\w+))?
    | %{number:nanoseconds} ",\ "unit"\ :\ "(?:ns)?",\ "event"\ :\ "task-clock (?::(?<modifier>\w+))?
    | %{number:spent} ",\ "unit"\ :\ "",\ "event"\ :\ "(?<cost>cycles|instructions) (?::(?<modifier>\w+))?
    | (?: %{number:count} ",\ "unit"\ :\ " | %{number:amount} ",\ "unit"\ :\ "(?<unit>[^"]+) ) ",\ "event"\ :\ "(?<event>[^"]+) )
  " (?: ,\ "cgroup"\ :\ "(?<cgroup>[^"]*) )?
looks_like: '"counter-value" *: *"?\d'
dimensions: [cpu]
settings: [modifier, cgroup]
measures:
  task-clock: {value: milliseconds, unit: ms}
  bare task-clock: {metric: task-clock, value: nanoseconds, unit: ns}
  cost: {metric: cost, value: spent, unit: cost}
  cost on one kind of core: {metric: event, value: count, better: lower, where: {event: '(?:/|^cpu-|/cpu-)(?:cycles|instructions)(?:[:/]|$)'}}
  counter: {metric: event, value: count, where: {event: '^(?!(?:.*/|cpu-|.*/cpu-)(?:cycles|instructions)(?:[:/]|$)).'}}
  amount: {metric: event, value: amount, unit: unit}
