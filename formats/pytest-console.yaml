# The default columns. In parentheses after a number is its ratio to the best.
# A test that fails after its benchmark has a row all the same, so failures come from the summary.
title: pytest-benchmark
command: pytest --benchmark-only > FILE, with the default columns
contains: "Name (time in |BenchmarkFixture"
decimal_mark: point
start:
  - '^(?:-+ benchmark(?: [''"](?<group>.*)[''"])?: \d+ tests -+\n)?Name \(time in (?<unit>\w+)\) +(?<columns>.*)'
  - '^=+ (?<columns>short test summary) info'
where: {columns: '^Min +Max +Mean +StdDev +Median +IQR +Outliers|^short test summary'}
pattern: |
  (?x) ^(?<name>\S.*?) (?:\ \(NOW\))?
  \ + %{number:min} (?:\ \(\S+\))? \ + %{number:max} (?:\ \(\S+\))?
  \ + %{number:mean} (?:\ \(\S+\))? \ + %{number:sd} (?:\ \(\S+\))?
  \ + %{number:median} (?:\ \(\S+\))? \ + %{number} (?:\ \(\S+\))?
  \ + \d+;\d+ \ + (?: %{number} (?:\ \(\S+\))? \ + )? (?<rounds>\d+) \ + \d+ $
looks_like: '^\S.* \d+;\d+ .*\d$'
failures:
  the test failed: '^(?:FAILED|ERROR) \S+?::(?:\w+::)*(?<name>\w+(?:\[.*?\])?)(?= - |$)'
name: name
settings: group
unique: true
measures:
  failed: {metric: time, value: none, unit: s}
  time: {median: median, mean: mean, sd: sd, min: min, max: max, count: rounds, unit: unit}
