sources += files('analysis.c', 'charts.c', 'compare.c', 'compute.c', 'conclusions.c', 'experiments.c', 'finding.c',
                 'labels.c', 'node_pairs.c', 'slow_finding.c',
                 'failures.c', 'fit.c', 'launches.c', 'links.c', 'link_maps.c', 'plausibility.c', 'grids.c', 'groups.c', 'overview.c', 'present.c', 'references.c', 'scaling.c', 'series.c',
                 'setup.c', 'tables.c', 'track.c', 'view.c')
analyses += 'collectives'
