title: pgbench
command: pgbench DATABASE > FILE
contains: ["transaction type: ", "tps = "]
decimal_mark: point
context:
  - '^transaction type: (?:<builtin: )?(?<type>.*?)>?$'
  - '^scaling factor: (?<scale>\d+)$'
  - '^query mode: (?:simple|(?<mode>\w+))$'
  - '^number of clients: (?<clients>\d+)$'
pattern:
  - '^tps = (?<rate>[\d.]+) \((?:without initial|excluding) connection'
  - '^tps = (?<rate>[\d.]+) \(including reconnection'
  - '^latency average [=:] (?<latency>[\d.]+) ms'
  - '^pgbench: \w+: (?<problem>Run was aborted)'
name: type
dimensions: [mode, scale, clients]
failure: problem
measures:
  throughput: {value: rate, unit: transactions/s}
  latency: {value: latency, unit: ms}
