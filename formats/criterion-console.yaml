# The estimate is a fitted slope, so it differs a little from the median in target/criterion.
title: criterion
command: cargo bench > FILE
contains: "time:   ["
decimal_mark: point
pattern: '^(?<name>\S.*?)\s+time: +\[(?<low>[\d.]+ \S*s) (?<estimate>[\d.]+ \S*s) (?<high>[\d.]+ \S*s)\]'
name: name
measures:
  time: {mean: estimate, min: low, max: high}
