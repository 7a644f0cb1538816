# A benchmark that threw is listed without numbers.
title: vitest
command: vitest bench --outputJson FILE
contains: ['"filepath"', '"groups"', '"hz"|"rme"']
rows: /files/*/groups/*/benchmarks/*
context: {group: /files/*/groups/*/fullName}
name: "{group} > {name}"
unique: true
required: mean
measures:
  time: {median: median, mean: mean, sd: sd, min: min, max: max, count: sampleCount, unit: ms}
