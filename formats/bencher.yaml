# The format has no units. These are Bencher's own for its built-in measures.
title: Bencher
command: any program that writes Bencher Metric Format
contains: '"value"'
head: '\A\s*\{\s*"[^"]+"\s*:\s*\{\s*"[^"]+"\s*:\s*\{(\s*"(lower_|upper_)?value"\s*:\s*(-?\d[\w.+-]*|null)\s*,?)+\s*\}'
rows: /{name}/{measure}
name: name
required: value
measures:
  time: {mean: value, unit: ns, where: {measure: ^latency$}}
  throughput: {mean: value, unit: op/s, where: {measure: ^throughput$}}
  build-time: {mean: value, unit: s, where: {measure: ^build-time$}}
  file-size: {mean: value, unit: B, where: {measure: ^file-size$}}
  other: {metric: measure, mean: value, where: {measure: '^(?!(latency|throughput|build-time|file-size)$).'}}
