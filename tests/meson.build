# Each is a GLib test program; pytest runs them with the other tests.
foreach name : [
  'benchmarks',
  'build_cost_partition',
  'input',
  'mustache',
  'numbers',
  'overhead_simulation',
  'plot',
  'roofline_formula',
  'stats',
  'steps',
]
  test_programs += executable('unit-' + name, 'unit' / name + '.c', dependencies: core)
endforeach

subdir('fuzz')
