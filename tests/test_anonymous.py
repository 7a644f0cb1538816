"""--anonymous: no part of an input's path reaches an output, and no number changes."""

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
