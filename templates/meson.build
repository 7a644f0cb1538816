# Copied beside the program, so that it runs from the build folder too.
foreach name : [
  'all-rows.html',
  'cell.html',
  'compare.js',
  'figure.html',
  'footer.html',
  'header.html',
  'latest.html',
  'node.html',
  'page.html',
  'pdf-footer.xml',
  'pdf-header.xml',
  'pdf-title.xml',
  'report.css',
  'report.js',
  'site-links.html',
  'site.css',
  'site.html',
  'site.js',
  'table.html',
  'text.html',
  'theme.yaml',
]
  configure_file(input: name, output: name, copy: true, install_dir: datadir / 'templates')
endforeach
