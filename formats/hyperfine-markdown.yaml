# This form has no exit codes, so a failure under --ignore-failure does not show.
title: hyperfine
command: hyperfine --export-markdown FILE COMMAND...
contains: ["Command ", "Mean [", "Relative"]
name: Command
unique: true
measures:
  time: {mean: Mean*, min: Min*, max: Max*}
