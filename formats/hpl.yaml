# The time grows with N, so only the rate is judged. Builds for GPUs add the rate of one device in brackets.
title: HPL
command: mpirun xhpl > FILE
contains: ["HPLinpack|T/V  ", "Gflops"]
decimal_mark: point
start: '^HPLinpack \d'
pattern: '^(?<variant>W[RC]\w+) +(?<N>\d+) +(?<NB>\d+) +(?<P>\d+) +(?<Q>\d+) +%{number:seconds} +%{number:rate}(?: +\(.*\))?$'
looks_like: '^W[RC]\w+ +\d+ '
failures:
  its residual check failed: '^W[RC]\w+ +\d(?=.*(?:\n(?!W[RC]\w+ +\d).*+){1,40}?(?<=\.\. FAILED)$)'
  it did not finish: '^The following parameter values will be used:.*+(?!(?:\n(?!W[RC]\w+ +\d|HPLinpack \d).*+)*+\nW[RC])'
  it ended between two tests: '^The following parameter values will be used:(?=(?:.*+\n(?!HPLinpack \d))+?W[RC]\w+ +\d)(?!(?:.*+\n(?!HPLinpack \d))+?Finished +\d+ tests)'
  '{count} of its tests were skipped for illegal input': '^ +(?<count>[1-9]\d*) tests skipped because of illegal input'
computed: {ranks: P * Q}
name: HPL
dimensions: [ranks, N, NB, P, Q]
settings: variant
measures:
  throughput: {value: rate, unit: GFLOP/s}
  wall_time: {value: seconds, unit: s, better: neither}
