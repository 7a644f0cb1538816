sources += files('ert.c', 'flop_module.c', 'kernel_csv.c', 'likwid.c', 'measurement_log.c')
readers += ['measurement_log', 'likwid', 'ert', 'kernel_csv', 'flop_csv', 'flop_module']
