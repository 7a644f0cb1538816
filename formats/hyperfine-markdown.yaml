title: hyperfine
command: hyperfine --export-markdown FILE COMMAND...
contains: ["Command ", "Mean [", "Relative"]
name: Command
measures:
  time: {mean: Mean*, min: Min*, max: Max*}
