title: Catch2
command: ./tests > FILE
contains: "low std dev"
decimal_mark: point
context: '^-{20,}\n(?<test_case>[^\s-].*)\n(?:  .*\n)*-{20,}\n.*[:(]\d+\)?$'
# A long name is wrapped. The three lines have the counts, the mean and the deviation.
pattern: '^(?<name>(?:[^\s-].{0,34} *\n)*\S.*?) +(?<samples>\d+) +\d+ +[\d.]+ \w+ *\n +(?<mean>[\d.]+ \w+) +(?<low>[\d.]+ \w+) +(?<high>[\d.]+ \w+) *\n +(?<sd>[\d.]+ \w+)'
suite: test_case
name: name
measures:
  time: {mean: mean, sd: sd, min: low, max: high, count: samples}
