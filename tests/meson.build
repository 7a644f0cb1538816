# Each is a GLib test program; pytest runs them with the other tests.
foreach name : [
  'benchmarks',
  'build_cost_partition',
  'fonts',
  'input',
  'mustache',
  'numbers',
  'overhead_simulation',
  'painter',
  'plot',
  'roofline_formula',
  'stats',
  'steps',
]
  program = executable('unit-' + name, 'unit' / name + '.c', dependencies: core)
  test_programs += program
  test('unit-' + name, program, protocol: 'tap', suite: 'unit', timeout: 0)
endforeach

subdir('fuzz')
