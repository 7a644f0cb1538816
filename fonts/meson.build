# Copied beside the program, so that it runs from the build folder too.
foreach name : [
  'Inter-Regular.otf',
  'Inter-SemiBold.otf',
  'LICENSE',
]
  configure_file(input: name, output: name, copy: true, install_dir: datadir / 'fonts')
endforeach
