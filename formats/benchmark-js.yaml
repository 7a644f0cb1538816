# A benchmark that throws prints "NAME: " and then, for most errors, nothing. Only that space tells
# it from a heading, unless every line is padded. Suites have no names, so namesakes are told apart
# by the line above them.
title: Benchmark.js
command: node bench.js > FILE
contains: " sampled)"
decimal_mark: point
keep_spaces: true
context: '^ *(?!.* ops/sec|.*: $(?!\n.*sampled\) $)|(?i:\W*(?:fastest|slowest|done|finished|run|round|trial)\b))(?<heading>\S.*)'
pattern: '^ *(?<name>\S.*?) x %{number:rate} ops/sec \S+% \((?<runs>\d+) runs? sampled\)'
looks_like: ' x \S+ ops/sec'
failures:
  it threw: '^ *(?<name>\S.*):(?: $(?!(?:\n.*){1,3}?sampled\) $)|\n(?=Fastest is))'
  'it threw {error}': '^(?! *at ) *(?<name>\S.*?): (?:name: )?(?<error>\w*Error)\b'
name: name
identity: heading
measures:
  throughput: {mean: rate, count: runs, unit: op/s}
