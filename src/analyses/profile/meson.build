sources += files(
  'analysis.c',
  'compute.c',
  'names.c',
  'present.c',
)
analyses += 'profile'
