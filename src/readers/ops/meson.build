sources += files('ascend.c', 'events.c', 'gpu_table.c', 'nsys.c', 'pytorch.c', 'rocprof.c',
                 'tenstorrent.c', 'tenstorrent_matmul.c')
readers += ['tenstorrent', 'nsys_trace', 'nsys_summary', 'rocprof_trace', 'rocprof_stats', 'ascend',
            'pytorch']
