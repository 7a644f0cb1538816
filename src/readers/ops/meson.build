sources += files('ascend.c', 'cells.c', 'events.c', 'gpu_table.c', 'nsys.c', 'nsys_output.c',
                 'nsys_tables.c', 'onnxruntime.c', 'pytorch.c', 'pytorch_host.c', 'rocprof.c',
                 'tenstorrent.c', 'tenstorrent_matmul.c', 'trtexec.c')
readers += ['tenstorrent', 'nsys_output', 'nsys_trace', 'nsys_summary', 'rocprof_trace',
            'rocprof_stats', 'ascend', 'pytorch', 'onnxruntime', 'trtexec']
