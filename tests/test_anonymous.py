"""--anonymous: no part of an input's path reaches an output, and no number changes."""

import json
import re
import shutil

import pytest

from harness import SAMPLES, Workspace

SECRET = re.compile(rb"(?i)quince")
LAYOUT = r"nccl|binary|gen|ascend.*|measurements|config.*|metrics\.json|bpftool.*|\..*"
SWEEP = "name,value,unit\nsort/1,{0},s\nsort/2,2,s\nsort/4,4,s\nfile-1,{0},s\n"


def copy_with_secret_names(source, target):
    """Names stay where a format's layout needs them, or they say what was measured."""
    target.mkdir(parents=True)
    for path in source.iterdir():
        needed = re.fullmatch(LAYOUT, path.name) or {"gen", "measurements"} & set(path.parts[-4:-1])
        copy = target / (path.name if needed else f"quince_{path.name}")
        if path.is_file():
            shutil.copy(path, copy)
        elif path.name != "history":
            copy_with_secret_names(path, copy)


@pytest.fixture(scope="module")
def secret(tmp_path_factory):
    work = Workspace(tmp_path_factory.mktemp("anonymous"))
    for twin in ("quince_a", "quince_b"):
        copy_with_secret_names(SAMPLES, work.folder / "quince" / twin)
    for name in ("quince_gone.csv", "quince_one.csv", "quince_two.quinc", "quince_x/sort.csv"):
        work.write(f"quince/{name}", SWEEP.format(1))
    work.write("quince/quince_v/quince_m/a.log", "=== N_P=8 N_ITER=2 ===\nT(n): 900 cycles\n")
    work.write("quince/quince_empty.csv", "")
    (work.folder / "quince/quince_link").symlink_to("nowhere")
    work.run("report quince --formats json --history history --run-id 1 --date 2025-12-01 -o old")
    shutil.copytree(work.folder / "quince", work.folder / "quince_before", symlinks=True)
    (work.folder / "quince/quince_gone.csv").unlink()
    work.write("quince/quince_one.csv", SWEEP.format(9))
    return work


@pytest.mark.parametrize("inputs", [
    "quince --figures svg", "quince --baseline quince_before", "quince --baseline old",
    "quince --history history --no-record", "old/results.json", "--history history"])
def test_no_name_reaches_any_output(secret, inputs):
    secret.run(f"report {inputs} --anonymous --formats html,csv,json,md --junit j.xml")
    for name, content in {**secret.snapshot(), "j.xml": secret.text("j.xml").encode()}.items():
        assert not SECRET.search(name.encode() + content), name
        assert "\u2010".encode() not in content and b".quinc" not in content, name


def numbers(work, report):
    columns = ("analysis", "unit", "current", "baseline", "verdict")
    return sorted([row[column] for column in columns] for row in work.table("changes", report))


@pytest.mark.parametrize("past", ["--baseline quince_before", "--baseline old",
                                  "--history history --no-record"])
def test_results_and_verdicts_are_the_same(secret, past):
    secret.run(f"report quince {past} --formats csv -o plain")
    secret.run(f"report quince {past} --formats csv -o masked --anonymous")
    assert numbers(secret, "masked") == numbers(secret, "plain")
    assert sum(row["current"] == "9" and row["baseline"] == "1"
               for row in secret.table("changes", "masked")) == 2


def test_history_and_terminal_get_the_real_names(secret):
    secret.run("report quince --formats md --history real --run-id 2")
    errors = secret.run("report quince --formats md --history masked-run --run-id 2 --anonymous")
    real, masked = (sorted(secret.run(f"history export {folder}").stdout.splitlines())
                    for folder in ("real", "masked-run"))
    assert masked == real and "time@quince_one" in "".join(real)
    assert "quince/quince_empty.csv: warning" in errors.stderr


def test_columns_taken_from_a_path_get_aliases(work):
    for name in ("quince_a/t2.csv", "quince_b/t2.csv", "quince_odd.csv"):
        work.write(f"in/{name}", "kernel,time_ms\nsort,1\n")
    work.write("c.yaml", "inputs:\n  tables:\n    - files: '*.csv'\n"
               "      path: '(?<site>quince_.)/t(?<threads>[0-9]+)'\n")
    work.run("report in -c c.yaml --anonymous --formats html,csv,json,md")
    assert [name for name, content in work.snapshot().items() if SECRET.search(content)] == []
    assert sum("threads=2" in row["dimensions"] for row in work.table("benchmarks")) == 2


FIGURES = """figures:
  ratio: {data: "quince_?.csv", mark: bar, x: threads, y: time_ms, by: file,
          relative_to: {file: quince_b}}
  listed: {data: benchmarks, mark: table, x: name, y: value, by: source,
           where: {source: [quince/quince_a.csv, quince/quince_gone.csv]}}
numbers:
  Best: {data: quince_a.csv, column: time_ms, take: min}
"""


def test_declared_figures_and_the_site_get_aliases(work):
    work.write("quince/quince_a.csv", "threads,time_ms\n1,4\nmany,oops\n")
    work.write("quince/quince_b.csv", "threads,time_ms\n1,12\n")
    work.write("c.yaml", FIGURES)
    work.run("report quince -c c.yaml --anonymous --figures svg --site site -o report")
    for name, content in [*work.snapshot().items(), *work.snapshot("site").items()]:
        assert not SECRET.search(name.encode() + content), name
        assert name.endswith(".pdf") or "\u2010".encode() not in content, name
    ratios = {row["series"]: row["y"] for row in work.table("figures/ratio") if row["y"]}
    assert ratios["file-1"] == "3"


def test_globs_match_the_real_names(work):
    for name in ("ours", "theirs"):
        work.write(f"in/{name}.log", (SAMPLES / "collectives/nccl.log").read_text())
    work.run("report in --anonymous --formats csv --set collectives.reference=theirs*")
    assert {(row["reference"], row["candidate"]) for row in work.table("collective_speedups")} == {
        ("file-2", "file-1")}


# Every private name below holds "quince". Times are 1, 2, 4 and 8 ms, so none can be averaged away.
RUNS = [("quince-a.lab.example", "base", 8), ("quince-a.lab.example", "ours", 4),
        ("quince-b.lab.example", "base", 2), ("quince-b.lab.example", "ours", 1)]


def leaks(work, folder="report"):
    found = [name for name, content in work.snapshot(folder).items()
             if SECRET.search(name.encode() + content)]
    pdfs = (work.folder / folder).rglob("*.pdf")
    return found + [path.name for path in pdfs if "quince" in work.pdf_text(path).lower()]


def table_with(header, rows=RUNS):
    return f"{header},system,nodes,time_ms\n" + "".join(f"{a},{b},4,{t}\n" for a, b, t in rows)


@pytest.mark.parametrize("header", [
    "host", "Host Name", "hostName", "src_host", "host2", "node", "nodelist", "machine", "server",
    "user", "user_id", "run_by", "author", "git_commit", "commit message", "branch"])
def test_a_private_column_gets_aliases_and_a_count_stays(work, header):
    work.write("in/a.csv", table_with(header))
    work.run("report in --anonymous --formats html,csv,json,md --figures svg")
    assert leaks(work) == []
    rows = work.table("benchmarks")
    assert sorted(float(row["value"]) for row in rows) == [0.001, 0.002, 0.004, 0.008]
    assert len({row["name"] for row in rows}) == 4
    assert all("nodes=4" in row["dimensions"] for row in rows)


@pytest.mark.parametrize("header, values, are_kept", [
    ("hash", ("crc32", "sha256"), True), ("hash", ("4f1c9ab", "77e02d1"), False),
    ("commit", ("1234567", "77e02d1"), False), ("version", ("1.2.3.4", "1.2.3.5"), True),
    ("version", ("v1-3-g4f1c9ab", "v1-4-g77e02d1"), False), ("clients", ("10k", "20k"), True),
    ("peer", ("192.0.2.1", "192.0.2.11"), False), ("to", ("192.0.2.1", "192.0.2.11"), False),
    ("contact", ("ann@lab.example", "bo@lab.example"), False), ("node", ("0", "1"), True),
    ("commit_message", ("fix " * 60 + "it", "mend it"), False),
    ("at", ("a.cs.example.edu:80", "b.cs.example.edu:80"), False),
    ("class", ("org.example.io", "a.tar.gz"), True),
    ("page", ("https://a.example/x", "https://b.example/x"), False)])
def test_a_value_is_private_by_its_header_and_its_shape(work, header, values, are_kept):
    work.write("in/a.csv", f"name,{header},time_ms\nsort,{values[0]},1\nsort,{values[1]},2\n")
    work.write("c.yaml", f"inputs:\n  tables: [{{name: name, dimensions: [{header}]}}]\n")
    work.run("report in -c c.yaml --anonymous --formats csv,json")
    assert len({row["series"] for row in work.table("metrics")}) == 2
    assert [f"={value}" in work.text("report/results.json") for value in values] == [are_kept] * 2
    assert are_kept or not any(value in work.text("report/results.json") for value in values)


def test_names_that_are_short_or_like_an_alias_or_a_word_of_the_report(work):
    work.write("in/a.csv", "name,user,time_s\n" + "".join(
        f"a_star,{user},{n + 1}\n" for n, user in enumerate(["a", "s", "lower", "user-1"])))
    work.run("report in --anonymous --formats csv")
    assert {(row["name"], row["unit"], row["better"]) for row in work.table("benchmarks")} == {
        (f"a_star/user=user-{n}", "s", "lower") for n in range(1, 5)}


FORMS = {
    "lines.jsonl": '{"env": {"hostname": "quince1"}, "kernel": "a", "time_ms": 1}\n'
                   '{"env": {"hostname": "quince2"}, "kernel": "a", "time_ms": 2}\n',
    "table.md": "| Node | Time (ms) |\n|---|---|\n| quince3 | 1 |\n| quince4 | 2 |\n",
    "keyed.json": '{"quince5": {"time_ms": 1}, "quince6": {"time_ms": 2}}',
    "solve.log": "as quince7\nsolved on quince8 in 3 ms\nsolved on quince9 in 4 ms\n",
    "named.csv": "host,kernel,time_ms\nquince10,b,1\nquince10,c,2\n",
    "bad.csv": "name,value,unit\nd,1,s\ne,quince11,s\n",
    "go.txt": "BenchmarkPing/host=quince12-8 \t 10\t 15 ns/op\n",
    "scan.json": '{"results": [{"command": "ping quince13", "mean": 1, "stddev": 0, "times": [1],'
                 ' "parameters": {"server": "quince13"}}]}',
}
ENTRIES = r"""inputs:
  tables:
    - {files: keyed.json, rows: "/{machine}", value: time_ms}
    - {files: named.csv, name: "{kernel} on {host}", value: time_ms}
    - {files: solve.log, context: '^as (?<user>\w+)',
       pattern: 'on (?<node>\w+) in (?<time_ms>\d+)'}
"""


@pytest.fixture(scope="module")
def forms(tmp_path_factory):
    """A host of the first night is gone on the second."""
    work = Workspace(tmp_path_factory.mktemp("forms"))
    for name, content in FORMS.items():
        work.write(f"in/{name}", content)
    work.write("c.yaml", ENTRIES)
    work.write("in/gone.csv", table_with("host"))
    for night in (1, 2):
        work.run(f"in -c c.yaml --history history --date 2025-12-0{night} --formats json -o old")
    (work.folder / "in/gone.csv").unlink()
    return work


@pytest.mark.parametrize("inputs", [
    "in --figures pdf,svg", "in --history history --no-record", "in --baseline old"])
def test_no_form_of_table_gives_its_private_names_away(forms, inputs):
    forms.run(f"report {inputs} -c c.yaml --anonymous --junit report/j.xml")
    assert leaks(forms) == []
    assert len({row["name"] for row in forms.table("benchmarks")}) == 13


@pytest.mark.parametrize("inputs", ["old/results.json", "--history history"])
def test_stored_dimensions_give_no_private_name_away(work, inputs):
    for night in (1, 2, 3):
        work.write("in/a.csv", table_with("host", [(a, b, t * night) for a, b, t in RUNS]))
        work.run(f"in --history history --date 2025-12-0{night} --formats json -o old")
    work.run(f"report {inputs} --anonymous")
    assert leaks(work) == [] and "host-2" in work.text("report/index.html")


NAMED_IN_SETTINGS = """
report:
  styles: {quince-a.lab.example: 3}
  notes: {summary: Measured on quince-a.lab.example.}
  figures: {all: {series: ["quince-b*"]}}
benchmarks: {compare: host, reference: quince-b.lab.example}
figures:
  ratio: {data: a.csv, mark: bar, x: system, y: time_ms, by: host, caption: On quince-a.lab.example,
          relative_to: {host: quince-a.lab.example}, rename: {quince-b.lab.example: Large}}
  all: {data: benchmarks, mark: bar, x: system, y: value, by: host}
numbers:
  Slow: {data: a.csv, column: time_ms, where: {host: quince-a.lab.example, system: base}}
"""


def test_settings_may_name_the_real_values(work):
    work.write("in/a.csv", table_with("host"))
    work.write("c.yaml", NAMED_IN_SETTINGS)
    assert "warning" not in work.run("in -c c.yaml --anonymous --figures svg,pdf").stderr
    assert leaks(work) == []
    assert [(row["series"], row["y"]) for row in work.table("figures/ratio")] == [
        ("host-2", "4")] * 2
    assert "Large" in work.pdf_text("report/figures/ratio.pdf")
    assert re.findall(r"host-\d", work.pdf_text("report/figures/all.pdf")) in ([], ["host-2"])
    assert [row["value"] for row in work.table("numbers")] == ["8"]
    assert [float(row["geomean"]) for row in work.table("benchmark_speedups")] == [0.25]


@pytest.mark.parametrize("flags", ["--anonymous -y time_ms",
                                   "--set report.anonymous=true --data benchmarks -y value"])
def test_plot_is_anonymous_too(work, flags):
    work.write("quince.csv", table_with("host"))
    work.run(f"plot quince.csv --mark bar -x system --by host {flags} -o out/a.csv "
             "--where host=quince-b.lab.example")
    assert leaks(work, "out") == [] and work.text("out/a.csv").count("host-2") == 2


def test_hosts_within_names_stay_apart(work):
    work.write("in/a.csv", "name,value,unit\nping quince.cs.example.edu,1,s\n"
               "ping quince2.cs.example.edu,2,s\nping 10.0.0.7,3,s\n")
    work.run("report in --anonymous --formats csv")
    assert {row["name"] for row in work.table("benchmarks")} == {
        f"ping host-{n}" for n in (1, 2, 3)}


def test_a_commit_of_digits_alone_is_no_number_of_a_figure(work):
    work.write("a.csv", "commit,time_ms\n7654321,1\n")
    work.run("plot a.csv --mark bar -x commit -y time_ms --anonymous -o out/a.csv")
    assert work.text("out/a.csv").splitlines()[1].split(",")[2:4] == ["commit-1", "1"]


def test_paths_in_a_figure_stay_apart(work):
    work.write("a.csv", "input,time_ms\n/home/quince/a/x,1\n/home/quince/b/x,3\n")
    work.run("plot a.csv --mark bar -x input -y time_ms --anonymous -o out/a.csv")
    assert leaks(work, "out") == [] and len(work.text("out/a.csv").splitlines()) == 3


def test_a_site_is_anonymous_or_says_that_it_cannot_be(work):
    work.write("in/a.csv", table_with("host"))
    work.write("c.yaml", "report: {anonymous: true, author: Quince,\n"
                         "         commit_url: 'https://quince.example/{commit}'}\n")
    work.run("in --site named --commit quince --label runner=quince")
    before = work.snapshot("named")
    for command in ("site named", "in --site named"):
        assert "has real names" in work.run(f"{command} -c c.yaml", 2).stderr
    assert work.snapshot("named") == before
    (stored,) = work.folder.glob("named/reports/*/results.json")
    work.run(f"report {stored} -c c.yaml --site site --label setup=1")
    work.run("site site -c c.yaml")
    (page,) = work.folder.glob("site/reports/*/index.html")
    assert leaks(work, "site") == [] and "host-2" in page.read_text("utf-8")


def test_aliases_of_separate_reports_are_not_lined_up(work):
    rows = {"quince": "sort,quince,10\n", "medlar": "sort,medlar,90\n"}
    for name, hosts in ("both", ["medlar", "quince"]), ("one", ["quince"]):
        work.write("in/a.csv", "case,host,time_ms\n" + "".join(map(rows.get, hosts)))
        work.write("in/b.csv", "name,value,unit\nplain,1,s\n")
        work.run(f"in --anonymous --formats json -o {name} --set "
                 "'inputs.tables=[{files: a.csv, dimensions: [case, host]}]'")
    assert "alias" in work.run("one/results.json --baseline both --formats csv").stderr
    assert sorted(row["verdict"] for row in work.table("changes")) == ["new", "unchanged"]


def test_a_name_that_only_looks_like_an_alias_is_compared(work):
    work.write("in/a.csv", "name,value,unit\nrun-100,7,s\n")
    work.run("in --anonymous --formats json -o base")
    work.write("in/a.csv", "name,value,unit\nrun-100,70,s\n")
    work.run("in --baseline base --gate --formats csv", 1)


def test_labels_that_share_a_setup_number_stay_apart(work):
    for time, compiler in enumerate(["quince", "medlar"], 1):
        work.write("in/a.csv", f"name,value,unit\nparse,{time},s\n")
        work.run(f"in --formats json -o {compiler} --label setup=1 --label cc={compiler}")
    work.run("quince/results.json medlar/results.json --anonymous --formats json")
    jobs = json.loads(work.text("report/results.json"))["jobs"]
    assert len({job["run"]["labels"]["labels"] for job in jobs}) == 2


def test_an_anonymous_site_takes_no_machine_for_another(work):
    for number, (machine, time) in enumerate([("quince", 1), ("medlar", 3)], 1):
        work.write("in/a.csv", f"name,value,unit\nparse,{time},s\n")
        command = (f"in --anonymous --formats json --site site --label runner={machine} "
                   f"--date 2025-01-0{number}")
        assert "--label setup=N" in work.run(command, 2).stderr
        work.run(f"{command} --label setup={number}")
    page = work.text("site/index.html")
    assert "got worse" not in page and "2 machines" in page and "setup-2" in page
    assert leaks(work, "site") == []
