sources += files('analysis.c', 'compute.c', 'present.c', 'tables.c')
analyses += 'build_cost'
