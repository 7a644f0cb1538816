# The row "Aggregated" is all requests together. The file does not say how many users there were.
title: Locust
command: locust --headless --csv NAME, which writes NAME_stats.csv
contains: ["Requests/s", "Request Count|# requests"]
head: '(?<!Total )Request Count|# requests'
name: "{Type|Method} {Name}"
errors: {failed: "Failure Count|# failures", attempted: "Request Count|# requests"}
measures:
  throughput: {value: Requests/s, unit: req/s}
  latency: {value: Average Response Time, unit: ms}
  p50: {value: Median Response Time, unit: ms}
  p99: {value: "99%", unit: ms}
