title: vitest
command: vitest bench --outputJson FILE
contains: ['"filepath"', '"groups"', '"hz"']
rows: /files/*/groups/*/benchmarks/*
context: {group: /files/*/groups/*/fullName}
name: "{group} > {name}"
measures:
  time: {median: median, mean: mean, sd: sd, min: min, max: max, count: sampleCount, unit: ms}
