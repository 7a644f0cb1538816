# The default columns. In parentheses after a number is its ratio to the best.
title: pytest-benchmark
command: pytest --benchmark-only > FILE, with the default columns
contains: "Name (time in "
decimal_mark: point
context: '^Name \(time in (?<unit>\w+)\) +(?<columns>.*)'
where: {columns: '^Min +Max +Mean +StdDev +Median +IQR +Outliers'}
pattern: '^(?<name>\S.*?)(?: \(NOW\))? +(?<min>[\d,.]+)(?: \(\S+\))? +(?<max>[\d,.]+)(?: \(\S+\))? +(?<mean>[\d,.]+)(?: \(\S+\))? +(?<sd>[\d,.]+)(?: \(\S+\))? +(?<median>[\d,.]+)(?: \(\S+\))? +[\d,.]+(?: \(\S+\))? +\d+;\d+ +(?:[\d,.]+(?: \(\S+\))? +)?(?<rounds>\d+) +\d+ *$'
name: name
measures:
  time: {median: median, mean: mean, sd: sd, min: min, max: max, count: rounds, unit: unit}
