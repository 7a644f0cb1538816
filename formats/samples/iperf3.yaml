# Made-up values.
- name: its sample
  files:
    i.json: |
      {"start": {"connected": [{"remote_host": "quince.example"}], "version": "iperf 3.12",
                 "test_start": {"protocol": "TCP", "num_streams": 4, "reverse": 0}},
       "intervals": [],
       "end": {"sum_sent": {"bits_per_second": 9.6e9, "retransmits": 6},
               "sum_received": {"bits_per_second": 8.0e9}}}
  rows:
    - {table: benchmarks, where: {name: "TCP/streams=4/reverse=0", metric: throughput}, count: 1, equal: {value: 1.0e+9, unit: B/s}}
    - {table: benchmarks, where: {name: "TCP/streams=4/reverse=0", metric: retransmits}, count: 1, equal: {value: 6}}
  lacks: {report/index.html: quince}
