# Long names are wrapped. A generator runs a test case again, under the same heading.
# A look at the end of the line comes first, so that other lines cost little.
title: Catch2
command: ./tests > FILE
contains: ["benchmark name ", "low std dev|iterations          mean"]
decimal_mark: point
start: '^Randomness seeded to|is a Catch2? v\S+ host application'
context:
  - '^-{20,}\n(?<test_case>[^\s-].*(?:\n[^\s-].*)*)\n(?<section>(?: .*\n)*)-{20,}\n(?:[^\s.].*\n)*?.*[:(]\d+\)?$'
  - '^benchmark name +samples +iterations +(?<last_column>\w+)'
pattern:
  # The three lines have the counts, the mean and the deviation.
  - '^(?<name>(?:[^\s-].{0,34}+\n){0,9}(?=.*+(?<=\d .s|\d [smh]))\S.*?) +(?<samples>\d+) +\d+ +%{time}\n +%{time:mean} +%{time:low} +%{time:high}\n +%{time:sd}'
  # With --benchmark-no-analysis, one line has all.
  - '^(?<name>(?:[^\s-].{0,39}+\n){0,9}(?=.*+(?<=\d .s|\d [smh]))\S.*?) +(?<samples>\d+) +\d+ +%{time:last}$(?!\n +\d)'
looks_like: '^\S.* \d+ +\d+ +\d\S* \w+$'
failures:
  'it threw: {message}': '^(?<name>(?:[^\s-].{0,34}+\n){0,9}(?=(?:[^B\n]*+B)+?enchmark failed)\S.*?) +Benchmark failed \((?<message>.*?)\)?$'
  it did not finish: '^(?<=-{20}\n|\n\n)(?<name>(?:[^\s-].{0,34}+\n){0,9}?[^\s-].{0,34}?)(?: +\d+ +\d+ +%{time})?\n(?=.*: FAILED:\n(?:.*\n){0,3}due to a fatal)'
  it was cut short: '^(?<name>(?:[^\s-].{0,39}+\n){0,9}(?=.*+\n*+\z)\S.*?) +\d+ +\d+ +%{time}\n*\z'
suite: test_case
name: name
settings: section
unique: true
measures:
  time: {mean: mean, sd: sd, min: low, max: high, count: samples, unit: s}
  unanalysed: {metric: time, mean: last, count: samples, unit: s, where: {last_column: ^mean$}}
