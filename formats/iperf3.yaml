title: iperf3
command: iperf3 --client HOST --json > FILE
contains: ['"connected"', '"iperf ']
rows: /end
context:
  protocol: /start/test_start/protocol
  streams: /start/test_start/num_streams
  reverse: /start/test_start/reverse
  error: /error
name: protocol
dimensions: [streams, reverse]
failure: error
measures:
  throughput: {value: sum_received.bits_per_second|sum.bits_per_second, unit: bit/s}
  jitter: {value: sum.jitter_ms, unit: ms}
  lost: {value: sum.lost_percent, unit: "%"}
  retransmits: {value: sum_sent.retransmits}
