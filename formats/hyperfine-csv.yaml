# This form has no exit codes, so a failure under --ignore-failure does not show.
title: hyperfine
command: hyperfine --export-csv FILE COMMAND...
contains: [command, mean, stddev, median, user, system]
name: command
settings: parameter_*
unique: true
measures:
  time: {median: median, mean: mean, sd: stddev, min: min, max: max, unit: s}
  user_time: {mean: user, unit: s, better: neither}
  system_time: {mean: system, unit: s, better: neither}
