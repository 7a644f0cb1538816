# Each file under unit/ is a GLib test program; pytest runs them with the other tests.
units = run_command('sh', '-c', 'ls unit/*.c', check: false).stdout().split()
foreach unit : units
  executable('unit-' + fs.stem(unit), unit, dependencies: core)
endforeach
