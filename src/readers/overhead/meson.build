sources += files('baselines.c', 'bpftool.c', 'config.c', 'metrics.c', 'run_folder.c')
readers += ['profinfer_config', 'profinfer_metrics', 'bpftool_programs', 'untraced_speeds']
