# Each file under unit/ is a GLib test program; pytest runs them with the other tests.
units = run_command('sh', '-c', 'ls unit/*.c', check: false).stdout().split()
foreach unit : units
  test_programs += executable('unit-' + fs.stem(unit), unit, dependencies: core)
endforeach

if fs.exists('fuzz/meson.build')
  subdir('fuzz')
endif
