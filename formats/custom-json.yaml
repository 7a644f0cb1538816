# The workflow, not the file, says whether smaller is better, so only times and rates are gated.
title: github-action-benchmark
command: any program that writes JSON for the tools customSmallerIsBetter and customBiggerIsBetter
contains: ['"name"', '"unit"', '"value"']
head: '\A\s*\[\s*\{(\s*"(name|unit|value|range|extra)"\s*:\s*("(\\.|[^"\\])*+"|[\w.+-]+)\s*,?)+\s*\}'
rows: ""
name: name
identity: extra
required: value
measures:
  size: {metric: "", value: value, error: range, unit: unit, better: neither, where: {unit: '(?i)^([kmgt]i?)?b$|bytes?$'}}
  other: {metric: "", value: value, error: range, unit: unit, where: {unit: '^$|(?i)^(?!([kmgt]i?)?b$|.*bytes?$).'}}
