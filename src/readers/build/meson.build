sources += files('cann.c', 'ninja.c', 'ninja_builds.c')
readers += ['cann_record', 'cann_script', 'ninja_log']
