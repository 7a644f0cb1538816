# md.log, or what mdrun prints to standard error. The wall time depends on the number of steps, so only the rate is judged.
# Energy minimisation has no rate.
title: GROMACS
command: gmx mdrun -g FILE
contains: ["GROMACS|G  R  O  M  A  C  S", "Started mdrun|starting mdrun|(ns/day)|gmx mdrun, version"]
decimal_mark: point
start: '^ *:-\) +GROMACS - \S+ mdrun'
context:
  - '^Running on (?<nodes>\d+) nodes? with'
  - '^Using (?<ranks>\d+) MPI (?:process|thread)'
  - '^Using (?<threads>\d+) OpenMP thread'
  - '^There are: (?<atoms>\d+) Atoms'
  - '^ +dt += (?<dt>\S+)$'
  - '^ +Time: +%{number} +%{number:seconds} '
pattern: '^ +\(ns/day\).*\nPerformance: +%{number:rate} '
looks_like: '^Performance: +\S+ +\S+$'
failures:
  '{error}': '^Fatal error:\n(?<error>.+)'
  it did not finish: '^[Ss]tart(?:ed|ing) mdrun (?!.*(?:\n(?!Performance:|Fatal error:|[Ss]tart(?:ed|ing) mdrun ).*+)*+\n(?:Performance|Fatal error):)'
name: mdrun
dimensions: [atoms, nodes, ranks, threads]
settings: dt
measures:
  throughput: {value: rate, unit: ns/day, better: higher}
  wall_time: {value: seconds, unit: s, better: neither}
