# An aborted run of a given duration shows only on standard error.
title: pgbench
command: pgbench DATABASE > FILE 2>&1
contains: ["transaction type: ", "tps = |transactions actually processed"]
decimal_mark: point
start: '^transaction type: (?:<builtin: )?(?<type>.*?)>?$'
context:
  - '^scaling factor: (?<scale>\d+)$'
  - '^partition method: (?<partitioning>\w+)\npartitions: (?<partitions>\d+)$'
  - '^query mode: (?:simple|(?<mode>\w+))$'
  - '^number of clients: (?<clients>\d+)$'
  - '^number of threads: (?<threads>\d+)$'
  - '^maximum number of tries: (?<tries>\d+)$'
  - '^duration: (?<duration>\d+) s$'
  - '^number of transactions per client: (?<transactions>\d+)$'
  # These are printed among the results, or after them.
  - '^query mode(?=(?:.*\n(?!transaction type)){1,25}?.* above the (?<latency_limit>\S+) ms)'
  - '^query mode(?=(?:.*\n(?!transaction type)){1,25}?(?<pace>rate) limit schedule)'
  - '^query mode(?=(?:.*\n(?!transaction type)){1,25}?tps .*including (?<connection>reconnection))'
  - '^query mode(?=(?:.*\n(?!transaction type)){1,25}?SQL script 1: (?<script1>.*\n.*))'
  - '^query mode(?=(?:.*\n(?!transaction type)){1,200}?SQL script 2: (?<script2>.*\n.*))'
pattern:
  - '^tps = %{number:rate} \((?:without initial|excluding) connection'
  - '^tps = %{number:rate} \(including reconnection'
  - '^latency average [=:] %{number:latency} ms'
  - '^number of transactions actually processed: (?<processed>\d+)(?:/(?<planned>\d+))?(?:\nnumber of failed transactions: (?<failed>\d+).*)?(?:(?:\n.*){0,5}?\nnumber of transactions skipped: (?<skipped>\d+))?'
failures:
  the run was aborted: 'Run was aborted'
  'it ended after {processed} of {planned} transactions': '^number of transactions actually processed: (?<processed>\d+)/(?!\k<processed>$)(?<planned>\d+)$(?!(?:\n.*){0,5}?\nnumber of (?:failed transactions|transactions skipped): [1-9])'
errors: {failed: [failed, skipped], succeeded: processed, attempted: planned}
name: type
dimensions: [mode, scale, clients]
settings: [threads, duration, transactions, tries, partitioning, partitions, pace, latency_limit, connection, heading]
identity: script*
measures:
  throughput: {value: rate, unit: transactions/s}
  latency: {value: latency, unit: ms}
