# The export has no types, so only k6's own times are known there. The phases of a request are
# too short to gate, and are left out.
title: k6
command: k6 run --summary-export FILE, or the data of handleSummary as JSON
contains: ['"metrics"', '"iteration_duration"|"http_req_duration"', '"med"']
rows: /metrics/{name}
where: {name: '^(?!http_req_(blocked|connecting|tls_handshaking|sending|receiving)).'}
name: name
measures:
  time: {median: values.med, mean: values.avg, min: values.min, max: values.max, unit: ms, where: {contains: ^time$}}
  p95: {value: values.p(95), unit: ms, where: {contains: ^time$}}
  exported time: {metric: time, median: med, mean: avg, min: min, max: max, unit: ms, where: {name: '^\w+_(duration|waiting)\b'}}
  exported p95: {metric: p95, value: p(95), unit: ms, where: {name: '^\w+_(duration|waiting)\b'}}
  throughput: {value: values.rate|rate, unit: op/s, where: {name: ^(http_reqs|iterations)$}}
  share: {value: values.rate|value, better: lower, where: {name: ^http_req_failed$}}
