sources += files('cann.c')
readers += ['cann_record', 'cann_script']
