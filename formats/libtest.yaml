# The value is a median. "+/-" is the width of the range, which need not be centred on it.
title: libtest
command: cargo bench > FILE
contains: "bench: "
decimal_mark: point
pattern: '^test (?<name>\S.*?) +\.\.\. +bench: +(?<median>[\d,.]+) (?<unit>\S+/iter)(?: \(\+/- [\d,.]+\))?(?: = (?<rate>\d+) MB/s)?'
name: name
measures:
  cost: {metric: "", median: median, unit: unit}
  throughput: {median: rate, unit: MB/s}
