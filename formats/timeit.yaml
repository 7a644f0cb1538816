# Python's and IPython's. Neither names the statement, so the text before or above a result does, and no two are repeats.
title: timeit
command: python -m timeit STATEMENT > FILE
contains: [" per loop", ", best of |(mean ± std. dev."]
decimal_mark: point
start: '^(?:(?<label>.*?\S):? +)??(?=\d+ loops?, best of|[\d.]+ \S+ ± [\d.]+ \S+ per loop).*'
context: '^(?:The slowest run took|.*UserWarning: The test results).*'
pattern:
  - '\b\d+ loops?, best of \d+: %{time:best} per loop$'
  - '(?<![\d.])%{time:mean} ± %{time:sd} per loop \(mean ± std\. dev\. of (?<runs>\d+) runs?'
name: timeit
settings: [label, caption]
identity: (start)
measures:
  time: {value: best, mean: mean, sd: sd, count: runs}
