fs = import('fs')

# Each folder under readers/ and analyses/ adds its files to `sources`, and its names to these
# lists, from which the registries are made.
sources = []
readers = ['own_files']
analyses = []
commands = []

foreach folder : ['base', 'stats', 'table', 'records', 'input', 'readers', 'doc', 'analyses', 'history',
                  'draw', 'plot', 'output', 'output/pdf', 'output/paper', 'report', 'cli']
  found = run_command('sh', '-c', 'ls "$0"/*.c | grep -v main.c', folder, check: false)
  sources += files(found.stdout().split())
endforeach

# Readers are asked in this order; the most general come last.
foreach kind : ['build', 'overhead', 'ops', 'collectives', 'roofline', 'benchmarks']
  if fs.exists('readers' / kind / 'meson.build')
    subdir('readers' / kind)
  endif
endforeach

# The order of the report's sections.
foreach name : ['collectives', 'ops', 'overhead', 'roofline', 'build_cost', 'benchmarks']
  if fs.exists('analyses' / name / 'meson.build')
    subdir('analyses' / name)
  endif
  if fs.exists('cli' / name + '_command.c')
    commands += name
  endif
endforeach

config = configuration_data()
config.set_quoted('BENCHFOLIO_VERSION', meson.project_version())
config.set_quoted('BENCHFOLIO_DATADIR', get_option('prefix') / datadir)
foreach macro, names : {'EACH_READER': readers, 'EACH_ANALYSIS': analyses, 'EACH_COMMAND': commands}
  calls = []
  foreach name : names
    calls += 'X(@0@)'.format(name)
  endforeach
  config.set(macro + '(X)', ' '.join(calls))
endforeach
configure_file(output: 'config.h', configuration: config)

core = declare_dependency(
  link_with: static_library('core', sources, dependencies: libraries),
  include_directories: include_directories('.'),
  dependencies: libraries,
)
