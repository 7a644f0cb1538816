sources += files('activity.c', 'copies.c', 'gaps.c', 'schedule.c', 'timeline.c', 'present_activity.c', 'advice.c', 'analysis.c', 'charts.c', 'compute.c', 'devices.c',
                 'grids.c', 'groups.c', 'matmuls.c', 'merge.c', 'names.c', 'passes.c', 'present.c',
                 'profile.c', 'regions.c', 'select.c', 'sequence.c', 'tables.c', 'times.c',
                 'totals.c', 'view.c')
analyses += 'ops'
