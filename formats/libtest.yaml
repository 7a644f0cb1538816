# The value is a median. "+/-" is the width of the range, which need not be centred on it.
# `cargo test` also prints FAILED, but a run of benchmarks passes no tests.
title: libtest
command: cargo bench > FILE 2>&1
contains: "bench: |error: bench failed"
decimal_mark: point
start: '^ +Running (?<program>.*)-[0-9a-f]{16}'
pattern: '^test (?<name>\S.*?) +\.\.\.(?:.*\n(?!test )){0,20}? *bench: +(?:%{number:time} ns/iter|%{number:cost} (?<unit>\S+/iter))(?: \(\+/- %{number}\))?(?: = %{number:rate} MB/s)?'
looks_like: 'bench: +\S+ \S+/iter'
failures:
  it panicked: '^test (?<name>\S.*?) +\.\.\.(?: FAILED$(?!(?:\n(?!test result:).*+)*+\ntest result: \w+\. [1-9])|\s*thread ''main''.* panicked at)'
  'it ended with {signal}': 'process didn''t exit successfully: `\S*?(?<name>\w+)-[0-9a-f]{16} .*--bench` \((?<signal>signal: \d+)'
name: name
identity: program
measures:
  time: {median: time, unit: ns}
  cost: {metric: "", median: cost, unit: unit}
  throughput: {median: rate, unit: MB/s}
