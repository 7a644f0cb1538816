# Each folder adds its files to `sources`, and names to the lists from which the registries are made.
sources = []
readers = []
analyses = []
commands = []

subdir('base')
subdir('stats')
subdir('table')
subdir('records')
subdir('costs')
subdir('input')
subdir('readers')
subdir('doc')
subdir('figure')
subdir('experiment')
subdir('analyses')
subdir('store')
subdir('compare')
subdir('draw')
subdir('plot')
subdir('output')
subdir('report')
subdir('site')
subdir('pipeline')
subdir('cli')
subdir('compat')

config = configuration_data()
config.set_quoted('BENCHFOLIO_VERSION', meson.project_version())
config.set('DECLARED_FORMATS', ', '.join(declared_formats))
foreach macro, names : {'EACH_READER': readers, 'EACH_ANALYSIS': analyses, 'EACH_COMMAND': commands}
  calls = []
  foreach name : names
    calls += 'X(@0@)'.format(name)
  endforeach
  config.set(macro + '(X)', ' '.join(calls))
endforeach
configure_file(output: 'config.h', configuration: config)

sources += import('gnome').compile_resources(
  'built_in',
  configure_file(
    input: 'built_in.xml.in',
    output: 'built_in.xml',
    configuration: {'FILES': '<file>' + '</file><file>'.join(built_in) + '</file>'},
  ),
  source_dir: meson.project_source_root(),
  c_name: 'built_in',
)

core = declare_dependency(
  link_with: static_library('core', sources, dependencies: libraries),
  include_directories: include_directories('.'),
  dependencies: libraries,
)
