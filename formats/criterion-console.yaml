# The estimate is a fitted slope, so it differs a little from the median in target/criterion.
# Panics, and the names of the programs, are on standard error.
title: criterion
command: cargo bench > FILE 2>&1
contains: "time:   [|: Warming up for "
decimal_mark: point
start: '^ +Running (?<program>.*)-[0-9a-f]{16}'
pattern: '^(?<name>\S.*?)\s+time: +\[%{time:low} %{time:estimate} %{time:high}\]'
looks_like: 'time: +\[[^\]%]*\]'
failures:
  it panicked: '^Benchmarking (?<name>.*?)(?:: (?:Warming up for|Collecting \d+ samples) .*?)?\s*thread ''main''.* panicked at'
name: name
identity: program
measures:
  time: {mean: estimate, min: low, max: high, unit: s}
