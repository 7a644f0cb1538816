# The look of the page, the PDF and the charts. A theme of your own may hold only the keys that it
# changes. Colours are "#rrggbb", in quotes. Coloured text is adjusted until it meets WCAG AA.

font: Inter # bundled; any installed family works
page_size: a4 # or letter
# logo: logo.png # a PNG file beside this one

light: # also the PDF's
  ink: "#1b1f27"
  muted: "#5b6472"
  quiet: "#a3aab5" # axes, single runs
  hairline: "#e3e6eb"
  panel: "#f5f6f8"
  paper: "#ffffff"
  link: "#0067a3"
  good: "#067647"
  bad: "#b42318"
  warning: "#b54708"
  series: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6f4e9c", "#7a6a1f"]

dark:
  ink: "#e7eaef"
  muted: "#a2abb9"
  quiet: "#667080"
  hairline: "#2b313b"
  panel: "#1d222a"
  paper: "#14171c"
  link: "#6cb8ea"
  good: "#53c992"
  bad: "#f88d83"
  warning: "#f0ad5e"
  series: ["#4aa8e0", "#f0823c", "#2fc49b", "#dd94bd", "#f0b73c", "#9ad3f3", "#ae91d9", "#c2b260"]
