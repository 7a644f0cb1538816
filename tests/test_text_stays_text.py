"""Users' text stays text in every output, causes nothing to happen, and secrets stay out."""

import csv
import html.parser
import io
import json
import os
import re
import select
import shutil
import socket
from xml.etree import ElementTree

import pytest

from harness import FIXTURES, SAMPLES, Workspace, tool
from specimens import GOOD, csv_text, json_text, start, statuses, strace, values

# Each is short enough to be shown whole. EVIL must never become a name or an address.
NAMES = ["=EVIL()", "@EVIL", "<evil>&x;", '" evil="', "' evil='", "]]><evil/>", "{{>evil}}",
         r"\evil{$#^_~%", "^^5cevil", "![a](evil)", "`|*a*|_b_", "a\x07\x9b2J\u202eb", "a\n# evil",
         "%s%n%999d", "..", "a..b"]
ALL = " ".join(NAMES)
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


def write_hostile_inputs(work, factor):
    profile = list(csv.reader(io.StringIO(next((SAMPLES / "ops").glob("*.csv")).read_text())))
    work.write("in/names.json", json_text({name + "\x1b[2J": factor for name in NAMES}))
    work.write("in/units.csv", csv_text([("name", "value", "unit", "suite", "better")]
                                        + [(name, factor, name, name, "lower") for name in NAMES]))
    work.write("in/.ninja_log", "# ninja log v5\n" + "".join(
        f"0\t{900 * factor}\t1\t{name.splitlines()[0]}/a.{name[:5].split()[0]}\t{n}\n"
        for n, name in enumerate(NAMES)))
    files = [name.replace("/", "") + "\x1b.." for name in NAMES]
    for name, file in zip(NAMES, files):
        work.write(f"in/{file}.csv", csv_text([profile[0], [name, *profile[1][1:]]]))
        work.write(f"in/measurements/{file}/{file}/a.log",
                   f"=== N_P=8 N_ITER=2 ===\nT(n): {900 * factor} cycles\nQ(n) per iteration: 64\n")
        work.write(f"in/broken{file}.csv", csv_text([("name", "value", "unit"), ("a", name, "s")]))
    work.write("in/benchfolio.yaml", json.dumps({
        "report": {"title": ALL, "author": ALL, "notice": ALL,
                   "commit_url": "https://example.org/(a)'\\\"<>/{commit}",
                   "notes": {ALL: "<evil>a</evil> [b](javascript:evil) ![c](evil.png)\n\n"
                                  "d\\![e](https://example.org/e)\n\n- f\n\n```\n<evil>\n```"}},
        "roofline": {"flops": {file: "n_p" for file in files}}}))


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    work = Workspace(tmp_path_factory.mktemp("hostile"))
    common = ["report", "in", "--history", "history", "--label", f"<evil>={ALL}", "--commit", ALL]
    write_hostile_inputs(work, 1)
    work.run([*common, "--formats", "md", "--date", "2025-12-01", "--run-id", f"../{ALL}"], 3)
    write_hostile_inputs(work, 2)
    work.errors = work.run([*common, "--run-id", ALL, "--figures", "pdf,svg", "--gate", "-v",
                            "-c", "in/benchfolio.yaml",
                            "--junit", "junit.xml"], 1).stderr
    return work


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def assert_inert(page):
    for tag, attributes in page.elements:
        assert not [name for name in (tag, *attributes) if re.search("evil|^on", name)]
        assert attributes.get("src", "report.js") == "report.js"
        assert re.match(r"#|https://example.org/|[\w./-]*(#[a-z0-9-]+)?$",
                        attributes.get("href", ""))
        assert "evil" != attributes.get("href")
    assert "<evil>&x;" in page.text and not CONTROLS.search(page.text)


def test_page(hostile):
    page = Page(hostile.text("report/index.html"))
    assert_inert(page)
    assert not CONTROLS.search(hostile.text("report/index.html"))
    assert [tag for tag, _ in page.elements].count("script") == 1
    assert [name for name in NAMES if name.isprintable() and name not in page.text] == []


def test_site(hostile, work):
    shutil.copytree(hostile.report, work.folder / "site" / '"><evil>')
    work.run("site site")
    pages = [*work.folder.glob("site/*.html"), *work.folder.glob("site/results/*.html")]
    assert len(pages) > 5
    for path in pages:
        page = Page(path.read_text("utf-8"))
        assert not [e for e in page.elements if re.search("evil", " ".join([e[0], *e[1]]))]
        assert "<evil>" in page.text


def test_no_file_holds_a_control_character(hostile, work):
    shutil.copytree(hostile.report, work.folder / "site/night")
    work.run(["site", "site", "--history", hostile.folder / "history"])
    files = {**work.snapshot("site"), "junit.xml": hostile.text("junit.xml").encode()}
    assert [name for name, content in files.items()
            if not re.search(r"\.(pdf|woff2?|[ot]tf)$", name)
            and CONTROLS.search(content.decode())] == []
    assert "a\x07\x9b2J" in json.dumps(json.loads(files["night/results.json"])).encode().decode(
        "unicode_escape")
    for name, content in files.items():
        assert not name.startswith("results/") or b"\\u009b" not in content or ".csv" in name


def test_svg(hostile):
    inline = re.findall("<svg.*?</svg>", hostile.text("report/index.html"), re.DOTALL)
    files = [path.read_text("utf-8") for path in hostile.report.glob("figures/*.svg")]
    assert inline and files
    for picture in inline + files:
        for element in ElementTree.fromstring(picture).iter():
            assert not re.search("evil|script", " ".join([element.tag, *element.attrib]))


def test_pdf(hostile):
    tool("qpdf", "--check", hostile.report / "report.pdf")
    objects = tool("qpdf", "--json", hostile.report / "report.pdf")
    assert set(re.findall(r'"/S": "/(URI|Launch|JavaScript|GoToR)"', objects)) == {"URI"}
    for address in re.findall(r'"/URI": "(?:u:)?(.*)"', objects):
        assert re.fullmatch(r"(https://example\.org|data)/[\w%./~-]*(#[a-z0-9-]+)?", address)
    assert "<evil>&x;" in hostile.pdf_text()


def test_csv(hostile):
    cells = [cell for path in hostile.report.glob("data/**/*.csv")
             for row in csv.reader(io.StringIO(path.read_text("utf-8"))) for cell in row]
    assert "'=EVIL()" in cells and not CONTROLS.search("".join(cells))
    assert not [cell for cell in cells if re.match(r"[=@\t\r]|[-+](?![\d.]+(e[-+]\d+)?$)", cell)]


def test_history_export(hostile, work):
    exported = hostile.run("history export history").stdout
    assert "\\u001b" in exported and not CONTROLS.search(exported)
    work.write("runs.csv", exported)
    work.run("history import copy runs.csv")
    assert work.run("history export copy").stdout == exported
    assert b"\\033" in next(iter(work.snapshot("copy").values()))


def test_markdown(hostile):
    text = hostile.text("report/summary.md")
    live = re.sub(r"\\.", "", text)
    assert "&lt;evil&gt;&amp;x;" in text and not CONTROLS.search(text)
    assert not re.search(r"<|`|!\[|\]\((?!https://example.org/)|@EVIL|^# evil|\$", live, re.M)
    for table in re.findall(r"(?:^\|.*\n)+", live, re.M):
        assert len({line.count("|") for line in table.splitlines()}) == 1


def test_junit(hostile):
    names = [case.get("name") for case in ElementTree.parse(hostile.folder / "junit.xml").iter()]
    assert any("]]><evil/>" in name for name in names if name)


@pytest.mark.unsanitized
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_latex(hostile, work):
    tables = "".join(f"\\input{{report/tables/{path.name}}}\\clearpage\n"
                     for path in sorted(hostile.report.glob("tables/*.tex")))
    shutil.copytree(hostile.report, work.report)
    work.write("paper.tex", r"""\documentclass{article}\usepackage{graphicx,booktabs}
        \newcommand{\benchfoliopath}{report/}\input{report/numbers}\extrafloats{200}
        \begin{document}%s\input{report/figures}\end{document}""" % tables)
    tool("pdflatex", "-no-shell-escape", "-halt-on-error", "paper.tex", cwd=work.folder)
    assert r"\evil{$#" in work.pdf_text("paper.pdf")


def test_file_names(hostile):
    assert set(os.listdir(hostile.folder)) == {"in", "report", "history", "junit.xml"}
    names = [*hostile.snapshot(), *hostile.snapshot("history")]
    assert sum(name.startswith("data/classic/ops_") for name in names) == len(NAMES)
    assert [name for name in names if not re.fullmatch(r"(\w[\w.-]*/?)+", name, re.ASCII)] == [
        ".benchfolio"]


@pytest.mark.parametrize("command", ["benchmarks in", "ops in", "roofline in", "build-cost in",
                                     "inspect in", "history list history"])
def test_terminal(hostile, command):
    result = hostile.run(command, status=None)
    assert re.search(r"<evil>|!\[a\]", result.stdout)
    assert not CONTROLS.search(result.stdout + result.stderr + hostile.errors)
    assert not re.search("^# evil", result.stdout + result.stderr + hostile.errors, re.M)


@pytest.fixture
def baited(work):
    """Inputs that point at a file outside them and at a server of the test's own."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = "http://127.0.0.1:%d/a" % server.getsockname()[1]
        private = work.write("private/key.md", "hunter2")
        root = ('<Catch2TestRun name="&e;" xmlns:xi="http://www.w3.org/2001/XInclude">%s'
                '</Catch2TestRun>')
        doctypes = {"file": f'[<!ENTITY e SYSTEM "file://{private}">]',
                    "network": f'SYSTEM "{address}"', "inner": '[<!ENTITY e "x">]'}
        for name, doctype in doctypes.items():
            work.write(f"in/{name}.xml", f'<?xml version="1.0"?>\n<!DOCTYPE a {doctype}>\n'
                       + root % "&e;")
        work.write("in/include.xml", root.replace("&e;", "a") % f'<xi:include href="{address}"/>')
        work.write("in/flopcounts/a.py",
                   "open('ran', 'w')\ndef total(n_iter, n_p, n_obs): return 1\n")
        work.write("in/measurements/a/x86/a.log", "=== N_P=8 N_ITER=2 ===\nT(n): 900 cycles\n")
        work.write("in/benchfolio.yaml", f"report:\n  notes: {{Note: '![a]({address})'}}\n")
        (work.folder / "in/link.md").symlink_to(private)
        yield work
        assert select.select([server], [], [], 0)[0] == [] and not (work.folder / "ran").exists()


def test_entities_are_refused(baited):
    baited.run(status=3)
    refused = [row["path"] for row in baited.table("diagnostics") if row["code"] == "xml-doctype"]
    assert sorted(refused) == ["in/file.xml", "in/inner.xml", "in/network.xml"]
    assert not any(b"hunter2" in content for content in baited.snapshot().values())
    assert "<img" not in baited.text("report/index.html")


@pytest.mark.unsanitized
def test_no_program_socket_or_other_file_is_opened(baited):
    wrapper = strace("-o", "trace", "-e", "trace=%network,execve,?open,openat")
    assert start(baited, "report in", wrapper).wait(120) == 3
    trace = baited.text("trace")
    assert re.findall(r"^\d+ +(?!open)(\w+)\(", trace, re.M) == ["execve"]
    assert "key.md" not in trace and "link.md" not in trace
    written = re.findall(r'"(.*)", O_(?:WRONLY|RDWR)', trace)
    assert written and all(p.startswith(f"{baited.folder}/.benchfolio-draft") for p in written)


@pytest.mark.parametrize("note", ["../private/key.md", "link.md", "{folder}/private/key.md"])
def test_configuration_reads_nothing_outside_its_folder(baited, note):
    note = note.format(folder=baited.folder)
    baited.write("in/benchfolio.yaml", f"report:\n  notes:\n    A: {note}\n")
    assert "in/benchfolio.yaml:3: error" in baited.run(status=2).stderr


def test_secrets_reach_no_output(work):
    commands = ["API_TOKEN=hunter2 ./a", "b --password hunter2",
                "c https://me:hunter2@example.org/x", "d -H 'Authorization: Bearer hunter2'"]
    work.write("in/hyperfine.json", json.dumps({"results": [
        {"command": command, "mean": 1, "stddev": 0, "times": [1, 1], "exit_codes": [0, 0]}
        for command in commands]}))
    work.write("in/nccl.json", json.dumps({
        "version": 1, "args": ["./all_reduce_perf", "--token=hunter2"], "env": ["KEY=hunter2"],
        "nccl_version": 22105, "config": {"nthreads": 1, "ngpus": 2}, "results": [
            {"size": 4000, "count": 1000, "type": "float", "redop": "sum",
             "out_of_place": {"time": 4, "alg_bw": 1, "bus_bw": 1, "nwrong": 0}}]}))
    work.write("in/google.json", json_text({"g": 1}).replace(
        '"num_cpus"', '"executable": "./g", "deploy_key": "hunter2", "num_cpus"'))
    work.write("in/go.txt", "+ export KEY=hunter2\ntoken: hunter2\nBenchmarkA-8 \t 10\t 15 ns/op\n")
    work.write("in/ert.json", (FIXTURES / "roofline/ert.json").read_text().replace(
        '"HOSTNAME"', '"TOKEN": "hunter2", "HOSTNAME"'))
    work.write("in/.env", "KEY=hunter2\n")
    work.write("in/good.csv", GOOD)
    result = work.run("report in -v --history report/history --junit report/j.xml --figures svg",
                      env={"KEY": "hunter2"})
    assert list(statuses(work).values()).count("read") == 6 and len(values(work)) == 7
    assert "hunter2" not in result.stderr + work.pdf_text()
    for secret in b"hunter2", bytes(work.folder):
        assert [name for name, content in work.snapshot().items() if secret in content] == []
