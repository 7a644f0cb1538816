sources += files('analysis.c', 'baseline_setting.c', 'baselines.c', 'charts.c', 'compute.c',
                 'flags.c', 'grids.c', 'grouping.c', 'present.c', 'probes.c', 'summary.c', 'view.c', 'checks.c',
                 'tables.c')
analyses += 'overhead'
