# The name is the document's path, without its query. Percentiles are whole milliseconds, so 0 is left out.
# ab calls every answer failed whose length differs from the first one's; those are only shown.
title: ApacheBench
command: ab -n REQUESTS -c CONCURRENCY URL > FILE 2>&1
contains: ["This is ApacheBench|Concurrency Level:", "Benchmarking |Requests per second:"]
decimal_mark: point
start:
  - '^This is ApacheBench.*'
  - '^(?:Server Software:.*\nServer Hostname: +(?<host>\S+)\nServer Port: +(?<port>\d+)\n(?:(?:SSL/)?TLS.*\n|Server Temp Key.*\n)*\n)?Document Path: +(?<address>(?<route>[^?\s]*)\S*)'
context:
  - '^(?:Copyright .*Twiss|Licensed to |Benchmarking \S+ .*\(be patient\)|(?:Completed|Finished) \d+ requests).*'
  - '^Concurrency Level: +(?<concurrency>\d+)(?=(?:(?:\n.*){1,8}?\n(?<keep_alive>Keep-Alive) requests)?)(?=(?:(?:\n.*){1,10}?\nTotal (?<sends>body sent|POSTed|PUT))?)'
  - '^(?:Transfer rate: |Total: +\d| +\d+% +\d|(?:WARNING|ERROR): The median| +These results are| +deviation apart).*'
pattern:
  - '^Complete requests: +(?<requests>\d+)\nFailed requests: +\d+(?:\n +\(Connect: (?<connect>\d+), (?:Receive: (?<receive>\d+), )?Length: (?<lengths>\d+), Exceptions: (?<exceptions>\d+)\))?(?:\nWrite errors: +(?<write>\d+))?(?:\nNon-2xx responses: +(?<refused>\d+))?'
  - '^Requests per second: +%{number:rate} \['
  - '^Time per request: +%{number:mean} \[ms\] \(mean\)'
  - '^ +50% +(?<p50>[1-9]\d*)$'
  - '^ +99% +(?<p99>[1-9]\d*)$'
failures:
  'it ended with {error}': '(?:^|\.\.\.?)(?<error>apr_\w+(?:\(\))?: .*|Test aborted after \d+ failures)(?:\n+Total of \d+ requests completed)?'
  its results are cut short: '^Concurrency Level:(?!(?:.*\n){1,16}?Requests per second: +\S+ \[)'
errors: {failed: [connect, receive, exceptions, write, refused], attempted: requests}
name: route
dimensions: [concurrency]
settings: [keep_alive, sends, caption]
identity: [host, port, address]
measures:
  throughput: {value: rate, unit: req/s}
  latency: {value: mean, unit: ms}
  p50: {value: p50, unit: ms}
  p99: {value: p99, unit: ms}
  other_lengths: {value: lengths, better: neither}
