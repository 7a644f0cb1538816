- name: the command line wins over the file, and the file over the defaults
  files: &times
    a.csv: "name,value,unit\nparse,1,s\nscan,2,s\n"
    benchfolio.yaml: "report:\n  title: From the file\n  author: The team\n"
  run: in --title "From the flag" --commit abc --label os=linux --date 2026-03-04
  has: {report/index.html: ["<h1>From the flag", "4 March 2026\\s+· The team\\s+· commit abc\\s+· os linux"]}

- name: an unknown key names its line and the nearest one
  files: {a.csv: "name,value\na,1\n", benchfolio.yaml: "report:\n  title: x\nops:\n  skip_frist: 1\n"}
  exit: 2
  has: {stderr: "^in/benchfolio.yaml:4: error: .*did you mean 'ops.skip_first'"}
  absent: report

- name: broken YAML names its line
  files: {a.csv: "name,value\na,1\n", benchfolio.yaml: "report:\n  title: a: b\n"}
  exit: 2
  has: {stderr: "^in/benchfolio.yaml:2: error"}

- name: a bad value says what is allowed
  files: *times
  run: in --set changes.alpha=2 --formats html,doc
  exit: 2
  has: {stderr: ["changes.alpha: must be a number from", "not 'doc'"]}

- name: an unknown flag names the nearest one
  run: report in --histroy h
  exit: 2
  has: {stderr: "did you mean '--history'"}

- name: a PATH that does not exist writes nothing
  files: *times
  run: in absent
  exit: 2
  has: {stderr: "^absent: error: No such file"}
  absent: report

- name: only the formats asked for are written or linked
  files: *times
  run: in --formats html
  lacks: {report/index.html: ["report.pdf", "\\.csv\"", "results.json"]}
  absent: [report/report.pdf, report/results.json, report/data/benchmarks.csv,
           report/data/metrics.csv, report/data/inputs.csv]

- name: a configuration deeper down is not applied in silence
  files: {a.csv: "name,value,unit\na,1,s\n", sub/benchfolio.yaml: "report: {title: x}\n"}
  run: in --strict
  exit: 3
  has: {stderr: "in/sub/benchfolio.yaml: warning: these settings are not applied"}

- name: the file that init writes is valid, and changes nothing
  files: *times
  before: init
  run: in -c benchfolio.yaml --strict
  has: {benchfolio.yaml: "# skip_first:", report/index.html: "<h1>Performance report"}

- name: inspect says which reader takes which file
  files: {a.csv: "name,value,unit\na,1,s\n", notes.txt: "Nothing here.\n"}
  run: inspect in
  has: {stdout: ["^read +in/a.csv +benchmark-csv +1$", "^skipped +in/notes.txt .*no reader"]}

- name: sections are chosen and ordered
  files: {a.csv: "name,value,unit\na,1,s\n", benchfolio.yaml: "report:\n  sections: [inputs, Our plans, benchmarks]\n  notes: {Our plans: Later.}\n"}
  has:
    report/index.html: "(?s)<h2>Inputs and method.*<h2>Our plans.*<h2>Benchmarks"
    report/report.pdf: "(?s)\\nInputs and method\\n.*\\nOur plans\\n.*\\nBenchmarks\\n"
  lacks: {report/index.html: "data-files", report/report.pdf: "Appendix"}

- name: an unknown section is an error
  files: *times
  run: in --set report.sections=[rooflnie]
  exit: 2
  has: {stderr: "did you mean 'roofline'"}

- name: notes are Markdown in both outputs, and raw HTML stays text
  files:
    a.csv: "name,value,unit\na,1,s\n"
    benchfolio.yaml: "report:\n  notes: {benchmarks: why.md, summary: Read **this** first.}\n"
    why.md: |
      ## Why

      See [the plan](https://example.org/a?b=1&c=2) &amp; [not this](javascript:alert(1)). <script>x</script>

      1. first
      2. second

      | Knob | Value |
      |---|--:|
      | threads | 4 |

          make bench
  has:
    report/index.html:
      - '<span class="strong">this</span>'
      - '<h3 id="[^"]+">Why</h3>'
      - 'href="https://example.org/a\?b=1&amp;c=2">the plan</a> &amp; not this\. &lt;script&gt;'
      - '<ol>\s+<li>first</li>'
      - '<td class="number[^>]*>4</td>'
      - '>make bench</pre>'
    report/report.pdf: ["Read this first", "<script>x</script>", "2\\. +second", "threads +4"]
  lacks: {report/index.html: "javascript:"}

- name: a note cannot come from outside the configuration's folder
  files: {a.csv: "name,value\na,1\n", ../secret.md: "hidden\n", benchfolio.yaml: "report:\n  notes: {summary: ../secret.md}\n"}
  exit: 2
  has: {stderr: "benchfolio.yaml:2: error: .*within this configuration's folder"}

- name: a fault in a template names its file and line
  files: {a.csv: "name,value,unit\na,1,s\n", ../look/footer.html: "one\n{{#open}}\n"}
  run: in --templates look
  exit: 2
  has: {stderr: "^look/footer.html:2: error: .*not closed"}
  absent: report

- name: a fault in the theme names its line
  files: {a.csv: "name,value,unit\na,1,s\n", ../look/theme.yaml: "page_size: a4\nlight: {ink: red}\n"}
  run: in --templates look
  exit: 2
  has: {stderr: "^look/theme.yaml:2: error: light: ink needs a colour"}

- name: a commit address with a token in it is refused, and the token is not shown
  files: *times
  run: in --set report.commit_url=https://me:hunter2@example.org/
  exit: 2
  has: {stderr: "must not hold a user name or password"}
  lacks: {stderr: hunter2}
