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

  # Panels with their own measures. Each replaces some of the figure's keys, and shares the axes
  # that it inherits. `y2` adds a second axis.
  resources:
    data: scaling.csv
    x: {column: workers, scale: log}
    by: engine
    mark: line
    columns: 3
    panels:
      - {title: Time, y: {column: time_s, scale: log}, ideal: {series: Ours}}
      - {title: Cost, y: {column: time_s * workers, label: Worker time (min)}}
      - title: Ours under load
        data: load.csv
        where: {engine: Ours}
        by: null
        x: {column: throughput_kqps, label: Throughput (k queries/s)}
        y: p99_ms
        y2: {column: 100 * throughput_kqps / 43.4, label: Busy (%)}
    width: full

  # Layers. Every run of every query is a dot on its box.
  runs:
    data: queries.csv
    x: engine
    y: {column: time_ms, scale: log}
    layers:
      - {mark: box}
      - {mark: point, summary: none}

  # Several columns. Two in `x` are nested categories. Labels take the unit that suits each.
  nested:
    data: queries.csv
    where: {query: [Scan, Join, Sort], engine: [Baseline, Compiled, Ours]}
    mark: bar
    horizontal: true
    x: [query, engine]
    y: time_ms
    labels: {unit: auto}

  # Colour and dash. Of two columns in `by`, the first gives the colour, and the second the dash
  # and marker.
  variants:
    data: formats.csv
    where: {engine: [Compiled, Ours]}
    mark: line
    x: {column: threads, ticks: [1, 4, 8, 12, 16]}
    y: bandwidth_gb_s
    by: [engine, format]
    legend: true

  # Histogram. `bins` is their number, or their edges. On a log axis they are equally wide there.
  histogram:
    data: requests.csv
    where: {engine: [Baseline, Ours]}
    mark: histogram
    x: {column: latency_ms, scale: log}
    by: engine
    bins: 40

  # Violins. The width is the density of the values.
  violins:
    data: requests.csv
    mark: violin
    x: engine
    y: {column: latency_ms, scale: log}

  # Areas and a note. Areas lie on one another.
  areas:
    data: merge.csv
    mark: area
    x: {column: since_start_s, label: Time since the start}
    y: {column: [cache_gib, buffers_gib, other_gib], label: Memory}
    notes: [{x: 42, y: 8.9, text: A merge starts}]

  # Steps. Each value holds until the next.
  workers:
    data: merge.csv
    mark: step
    x: {column: since_start_s, label: Time since the start}
    y: workers

  # Two-sided colours. They part at `center`.
  gains:
    data: tuning.csv
    mark: heatmap
    x: batch_size
    y: prefetch_depth
    color: {column: bandwidth_gb_s, center: 25}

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
