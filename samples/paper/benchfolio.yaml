# The evaluation of a made-up query engine. docs/gallery.md is made from this file: the comment
# above each figure is its heading and its description there.

report:
  title: Evaluation
  notice: Sample data. Every measurement is made up.
  notes:
    summary: Ours is {{MeanSpeedup}} as fast as the baseline, and up to {{BestSpeedup}}.

benchmarks:
  compare: engine # in the tables that every report has

figures:
  # Speed-up bars. Each bar is the median of five runs, divided into the baseline's median for the
  # same query. Error bars span the quartiles.
  speedup:
    data: queries.csv
    mark: bar
    x: query
    y: time_ms
    by: engine
    relative_to: {engine: Baseline}
    total: geomean
    width: full
    height: 4cm
    caption: Speed-up over the baseline. The geometric mean of ours is {{MeanSpeedup}}.

  # Scaling. Each engine is set against its own time with one worker. `ratio: efficiency` would
  # divide the speed-up by the number of workers.
  scaling:
    data: scaling.csv
    mark: line
    x: {column: workers, scale: log}
    y: {column: time_s, scale: log}
    by: engine
    relative_to: {workers: 1}
    ideal: true

  # Cumulative distribution. The file has a row for each request.
  latency:
    data: requests.csv
    mark: cdf
    x: {column: latency_ms, scale: log}
    by: engine

  # Latency under load. Lines are cut at `max`, and a rule marks the target.
  load:
    data: load.csv
    mark: line
    x: {column: throughput_kqps, label: Throughput (k queries/s)}
    y: {column: p99_ms, label: p99 latency, unit: ms, max: 60}
    by: engine
    rules: [{y: 25, label: Target}]

  # Stacked breakdown. Each column in `y` is a series, and panels of bars are groups on one axis.
  stages:
    data: stages.csv
    mark: stacked
    x: engine
    y: [plan_ms, read_ms, execute_ms, other_ms]
    panel: query

  # Heat map. The values are written in the cells where they fit.
  tuning:
    data: tuning.csv
    mark: heatmap
    x: batch_size
    y: prefetch_depth
    color: bandwidth_gb_s

  # Box plot. A name keeps its colour in all figures, also as a category.
  spread:
    data: requests.csv
    mark: box
    x: engine
    y: {column: latency_ms, scale: log}

  # Scatter plot. Both axes can be logarithmic, and `unit` converts the ticks.
  memory:
    data: memory.csv
    mark: point
    x: {column: memory_mib, unit: GiB}
    y: time_ms
    by: engine

  # Panels. They share their axes and one legend.
  formats:
    data: formats.csv
    mark: line
    x: threads
    y: bandwidth_gb_s
    by: engine
    panel: format
    width: full

  # Table. The best value of each row is in bold. `where` chooses the engines and their order.
  times:
    data: queries.csv
    mark: table
    x: query
    y: time_ms
    by: engine
    where: {engine: [Baseline, Compiled, Ours]}

numbers:
  MeanSpeedup: {figure: speedup, where: {series: Ours, x: Geomean}}
  BestSpeedup: {figure: speedup, where: {series: Ours}, take: max}
  TailLatency: {data: requests.csv, where: {engine: Ours}, column: latency_ms, take: p99}
