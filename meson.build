project(
  'benchfolio',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-ffp-contract=off', # the same digits on every processor
  cc.get_supported_arguments(
    '-Wshadow',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wstrict-prototypes',
    '-Wvla',
    '-Wno-format-nonliteral',
    '-Wno-missing-field-initializers', # tables leave optional fields out
    '-Wno-unused-parameter', # callbacks
  ),
  language: 'c',
)

libraries = [cc.find_library('csv', has_headers: 'csv.h'), cc.find_library('m'), dependency('threads')]
foreach name : [
  'cairo', 'fontconfig', 'gsl', 'json-c', 'libxml-2.0', 'md4c', 'nettle', 'pangocairo', 'pangoft2',
  'yaml-0.1', 'zlib',
]
  libraries += dependency(name, include_type: 'system')
endforeach
libraries += dependency('glib-2.0', version: '>=2.68', include_type: 'system')

datadir = get_option('datadir') / 'benchfolio'

subdir('templates')
subdir('fonts')
subdir('src')

benchfolio = executable('benchfolio', 'src/cli/main.c', dependencies: core, install: true)

executable('gate-simulation', 'tools/bench/gate_simulation.c', dependencies: core)

subdir('tests')
