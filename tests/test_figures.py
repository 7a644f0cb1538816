"""Declared figures, tables and numbers. Expected values come from NumPy, SciPy or arithmetic."""

import random
import math
import re
import sys

import numpy as np
import pytest
from scipy import stats

from harness import ENVIRONMENT, PROGRAM, ROOT, tool

RUNS = {
    ("Base", "sort"): [100, 104, 96, 120, 101], ("Base", "join"): [40, 42, 41, 39, 38],
    ("New", "sort"): [25, 26, 31, 24, 22], ("New", "join"): [80, 82, 79, 85, 90],
}
TIMES = "system,task,rep,time_ms\n" + "".join(
    f"{system},{task},{rep},{time}\n"
    for (system, task), times in RUNS.items() for rep, time in enumerate(times))
BARS = "data: t.csv, mark: bar, x: task, y: time_ms, by: system"
SCALING = "nodes,time_s\n1,600\n2,320\n4,200\n8,150\n"


def declare(work, table, figure, more="", status=0, flags=""):
    """Makes the report with the figure `f` over t.csv, and returns its messages."""
    work.write("in/t.csv", table)
    work.write("in/benchfolio.yaml", f"figures:\n  f: {{{figure}}}\n{more}")
    return work.run(f"report in --figures pdf {flags}", status).stderr


def points(work, *keys, column="y"):
    found = {tuple(row[key] for key in keys): float(row[column]) if row[column] else None
             for row in work.table("figures/f")}
    return {key[0] if len(keys) == 1 else key: value for key, value in found.items()}


def drawn_text(work, name="report/figures/f.pdf"):
    return work.pdf_text(name).replace("\u00a0", " ")


def caption(work):
    return re.search(r"\\caption\{(.*)\}", work.text("report/figures/f.tex"))[1]


@pytest.mark.parametrize("summary, function", [
    ("median", np.median), ("mean", np.mean), ("min", min), ("max", max), ("sum", sum),
    ("geomean", stats.gmean), ("p90", lambda times: np.percentile(times, 90))])
def test_summaries(work, summary, function):
    declare(work, TIMES, f"{BARS}, summary: {summary}")
    assert points(work, "series", "x") == pytest.approx({k: function(v) for k, v in RUNS.items()})


@pytest.mark.parametrize("spread, function", [
    ("quartiles", lambda v: np.percentile(v, [25, 75])),
    ("range", lambda v: (min(v), max(v))),
    ("sd", lambda v: np.mean(v) + np.std(v, ddof=1) * np.array([-1, 1])),
    ("ci", lambda v: stats.t.interval(0.95, len(v) - 1, np.mean(v), stats.sem(v))),
    ("none", lambda v: (None, None))])
def test_error_bars(work, spread, function):
    declare(work, TIMES, f"{BARS}, summary: mean, spread: {spread}")
    for end, column in enumerate(("low", "high")):
        assert points(work, "series", "x", column=column) == pytest.approx(
            {key: function(times)[end] for key, times in RUNS.items()})


def test_a_speedup_is_above_one_when_better_in_either_direction(work):
    figure = f"{BARS}, relative_to: {{system: Base}}, total: geomean"
    declare(work, TIMES, figure)
    assert points(work, "x") == pytest.approx(
        {"sort": 101 / 25, "join": 40 / 82, "Geomean": (101 / 25 * 40 / 82) ** 0.5})
    # The first quartile of Base is 100, and the third of Ours 26.
    assert points(work, "x", column="low")["sort"] == pytest.approx(
        101 / 25 * (1 - math.hypot(1 / 101, 1 / 26)))
    declare(work, TIMES.replace("time_ms", "mops"), figure.replace("time_ms", "mops"))
    assert points(work, "x")["sort"] == pytest.approx(25 / 101)
    declare(work, TIMES, f"{figure}, ratio: normalized")
    assert points(work, "x")["sort"] == pytest.approx(25 / 101)


def test_one_of_several_columns_as_the_reference(work):
    declare(work, "task,old_s,new_ms,gpu_ms\np,1,500,100\nq,2,250,4000\n",
            "data: t.csv, mark: bar, x: task, y: [new_ms, old_s, gpu_ms], total: geomean,"
            "relative_to: {series: old_s}")
    assert points(work, "series", "x") == pytest.approx({
        ("new", "p"): 2, ("new", "q"): 8, ("new", "Geomean"): 4,
        ("gpu", "p"): 10, ("gpu", "q"): 0.5, ("gpu", "Geomean"): 5 ** 0.5})
    assert "Speed-up over old" in drawn_text(work)


def test_a_formula_takes_headers_as_they_are_written(work):
    declare(work, "n,ops/s,Mean Time (s),Time (s)\n1,30,100,2\n",
            "data: t.csv, mark: bar, x: n, y: ops/s * Time (s) + Mean Time (s)")
    assert points(work, "x") == {"1": 160}


def test_the_long_form_gives_its_unit_and_never_mixes_two(work):
    figure = "data: t.csv, mark: bar, x: name, y: value"
    declare(work, "name,value,unit\na,900,ms\nb,300,ms\n", f"{figure}, relative_to: {{name: a}}")
    assert points(work, "x") == {"a": 1, "b": 3}
    declare(work, "name,value,unit\na,900,ms\nb,3,s\n", figure)
    assert points(work, "x") == {"a": 900, "b": 3000}
    assert "several units: ms and MB" in declare(
        work, "name,value,unit\na,900,ms\nb,3,MB\n", figure, status=2)


def test_efficiency(work):
    declare(work, SCALING, "data: t.csv, mark: line, x: nodes, y: time_s, ideal: true,"
                           "relative_to: {nodes: 2}, ratio: efficiency")
    assert points(work, "x") == pytest.approx(
        {"1": 640 / 6, "2": 100, "4": 80, "8": 100 * 640 / 1200})
    assert "ideal" in drawn_text(work) and "100%" in drawn_text(work)


def test_a_missing_cell_is_a_gap_and_stays_out_of_the_geometric_mean(work):
    table = "system,task,time_ms\nA,p,8\nA,q,8\nA,r,8\nB,p,4\nB,q,OOM\nB,r,1\nC,p,2\nC,q,2\n"
    messages = declare(work, table, f"{BARS}, relative_to: {{system: A}}, total: geomean")
    assert points(work, "series", "x") == pytest.approx({
        ("B", "p"): 2, ("B", "q"): None, ("B", "r"): 8, ("B", "Geomean"): 4,
        ("C", "p"): 4, ("C", "q"): 4, ("C", "Geomean"): 4})
    assert "of B leaves out q" in caption(work) and "of C leaves out r" in caption(work)
    assert "'OOM'" in messages and "OOM" in drawn_text(work)


def test_a_stack_is_set_against_the_references_whole(work):
    declare(work, "system,cpu_ms,io_s\nA,300,0.1\nB,100,0.06\n",
            "data: t.csv, mark: stacked, x: system, y: [cpu_ms, io_s], relative_to: {system: A},"
            "labels: true")
    assert points(work, "x", "series") == pytest.approx(
        {("A", "cpu"): 0.75, ("A", "io"): 0.25, ("B", "cpu"): 0.25, ("B", "io"): 0.15})
    assert "0.400×" in drawn_text(work)


def test_where_chooses_and_orders_and_formulas_derive(work):
    declare(work, "n,flop,time_s\n1,10,2\n2,30,3\n3,80,4\n",
            "data: t.csv, mark: bar, x: n, y: flop / time_s, where: {n: [3, 1]}")
    assert list(points(work, "x").items()) == [("3", 20), ("1", 5)]


def test_files_are_joined_in_the_first_ones_unit(work):
    work.write("in/u.csv", "task,time\nsort,2 s\n")
    declare(work, "task,time\nsort,500 ms\n", "data: '*.csv', mark: bar, x: file, y: time")
    assert points(work, "x") == {"t": 500, "u": 2000}


def test_distributions(work):
    values = [round(random.Random(i).lognormvariate(3, 1), 1) for i in range(500)]
    table = "system,latency_us\n" + "".join(f"A,{value}\n" for value in values)
    declare(work, table, "data: t.csv, mark: cdf, x: latency_us")
    assert {float(x): y for x, y in points(work, "x").items()} == pytest.approx(
        {x: np.mean(np.array(values) <= x) for x in values})
    declare(work, table, "data: t.csv, mark: box, x: system, y: latency_us")
    assert [points(work, "x", column=column)["A"] for column in ("low", "y", "high")] == (
        pytest.approx(np.percentile(values, [25, 50, 75])))


@pytest.mark.unsanitized
def test_a_million_points_in_a_cdf_make_a_small_figure(work):
    work.write("t.csv", "latency_us\n" + "\n".join(map(str, range(1, 1_000_001))))
    work.run("plot t.csv --mark cdf -x latency_us -o f.pdf")
    assert (work.folder / "f.pdf").stat().st_size < 50_000


def test_a_bar_beyond_max_is_cut_and_has_its_value(work):
    declare(work, "task,gain\na,2\nb,-1\nc,4711\n",
            "data: t.csv, mark: bar, x: task, y: {column: gain, max: 3}")
    assert "4,711" in drawn_text(work) and "−1" in drawn_text(work)
    assert points(work, "x") == {"a": 2, "b": -1, "c": 4711}


@pytest.mark.parametrize("y, title, tick", [
    ("time_s", "Time (s)", "600"),
    ("{column: time_s, scale: log}", "Time (s)", "300"),
    ("{column: time_s, unit: min}", "Time (min)", "10"),
    ("{column: time_s, label: Wall time (ms)}", "Wall time (ms)", "600,000")])
def test_all_ticks_are_in_the_unit_of_the_title(work, y, title, tick):
    declare(work, SCALING, f"data: t.csv, mark: line, x: nodes, y: {y}")
    words = drawn_text(work).replace(title, "", 1).split()
    assert tick in words and [word for word in words if word.isalpha()] == ["Nodes"]
    assert points(work, "x")["1"] == 600


@pytest.mark.parametrize("limits", ["min: 1000", "max: 0.6", "max: 600000"])
def test_limits_that_hide_the_data_get_a_warning(work, limits):
    messages = declare(work, SCALING,
                       f"data: t.csv, mark: line, x: nodes, y: {{column: time_s, {limits}}}")
    assert "invisible: it runs from 150 to 600, and limits are in s" in messages


def test_wide_ranges_get_a_log_axis_and_numbered_series_a_noun(work):
    table = "n,threads,time_ms\n" + "".join(
        f"{n},{threads},{n / threads}\n" for n in (10, 100, 1000, 10000) for threads in (1, 8))
    declare(work, table, "data: t.csv, mark: line, x: n, y: time_ms, by: threads")
    assert re.search(r"\n +10 +100 +1,000 +10,000\n", drawn_text(work))
    assert "1 thread\n" in drawn_text(work) and "8 threads" in drawn_text(work)


def test_dates_are_placed_by_their_distance(work):
    table = "day,time_s\n2025-01-01,1\n2025-01-02,2\n2025-06-30,3\n"
    declare(work, table, "data: t.csv, mark: line, x: day, y: time_s")
    assert "Mar 2025" in drawn_text(work) and points(work, "x")["2025-06-30"] == 3


def test_sizes_and_layout_warnings(work):
    table = "task,time_ms\n" + "".join(f"a rather long name {i},{i + 1}\n" for i in range(40))
    figure = "data: t.csv, mark: bar, x: task, y: time_ms, width: 3in, height: "
    assert "warning" not in declare(work, table, figure + "7in")
    assert "216 x 504 pts" in tool("pdfinfo", work.report / "figures/f.pdf")
    assert "more than the height given" in declare(work, table, figure + "1in")
    assert "no warnings" in work.text("report/summary.md")


def test_a_table_has_its_best_cells_in_bold(work):
    declare(work, TIMES, BARS.replace("bar", "table") + ", rename: {New: Ours}, caption: Times.")
    assert re.findall(r"    (.* & .*) \\\\", work.text("report/tables/f.tex")) == [
        "Task & Base (ms) & Ours (ms)", r"sort & 101 & \textbf{25.0}",
        r"join & \textbf{40.0} & 82.0"]


def test_a_table_with_spreads_failures_and_decimals(work):
    declare(work, "system,task,time_ms\nA,p,1000\nA,p,3000\nB,p,OOM\n",
            "data: t.csv, mark: table, x: task, y: {column: time_ms, unit: s}, by: system,"
            "summary: mean, spread: sd, decimals: 1")
    assert r"p & 2.0 \ensuremath{\pm} 1.4 & OOM" in work.text("report/tables/f.tex")


def test_a_failed_repeat_leaves_no_value_beside_given_error_bars(work):
    declare(work, "system,time_ms,lo,hi\nA,1,0.5,2\nB,2,1,3\nB,timeout,1,3\n",
            "data: t.csv, mark: bar, x: system, y: time_ms, low: lo, high: hi")
    assert [(row["y"], row["low"], row["high"]) for row in work.table("figures/f")] == [
        ("1", "0.5", "2"), ("", "", "")]


def test_each_column_of_a_list_shows_its_failures(work):
    declare(work, "task,a_ms,b_ms\np,1,OOM\n", "data: t.csv, mark: table, x: task, y: [a_ms, b_ms]")
    assert "p & 1.00 & OOM" in work.text("report/tables/f.tex")


def test_a_name_keeps_its_colour_and_can_be_pinned(work):
    def colours(name):
        return re.findall(r"rgb\([^)]*\)", work.text(f"report/figures/{name}.svg"))

    only_new = f"  g: {{{BARS}, where: {{system: New}}}}\n"
    table = TIMES.replace("Base", "Old")
    declare(work, table, BARS, only_new, flags="--figures svg")
    assert set(colours("g")) < set(colours("f"))
    vermilion = re.compile(r"rgb\(83\.5\d*%, ?36\.8\d*%, ?0%\)")  # the second colour, #D55E00
    assert any(map(vermilion.match, colours("g")))
    pinned = only_new + "report: {styles: {New: '#ff0000'}}"
    declare(work, table, BARS, pinned, flags="--figures svg")
    assert all("rgb(100%,0%,0%)" in "".join(colours(name)).replace(" ", "") for name in "fg")


def test_a_result_table_with_its_dimensions(work):
    declare(work, TIMES, "data: benchmarks, mark: bar, x: task, y: value, by: system")
    assert points(work, "series", "x") == pytest.approx(
        {key: np.median(times) / 1000 for key, times in RUNS.items()})


def test_a_drawn_file_gets_no_automatic_charts(work):
    declare(work, TIMES, BARS)
    assert [path.name for path in (work.report / "figures").glob("*.pdf")] == ["f.pdf"]


@pytest.mark.parametrize("line, message", [
    ("y: tme_ms", "no column 'tme_ms'; the nearest is 'time_ms'.*system, task, rep, time_ms"),
    ("y: time_ms / reps", "no column 'reps'; the nearest is 'rep'"),
    ("y: system", "holds text such as 'Base'"),
    ("mark: bars", "the nearest is 'bar'"),
    ("pannel: system", "unknown key 'pannel'; the nearest is 'panel'"),
    ("where: {system: Nwe}", "no row has 'Nwe'.*Base and New"),
    ("relative_to: {system: base}", "no row has 'base'"),
    ("data: times.csv", "no table that was read matches 'times.csv'"),
    ("ideal: true", "the mark bar takes no key ideal"),
    ("summary: average", "summary cannot be 'average'"),
    ("height: 4", "height must be a length"),
    ("caption: '{{Best}}'", "there is no number {{Best}}")])
def test_a_mistake_names_its_line(work, line, message):
    sound = [part for part in BARS.split(", ") if part.split(":")[0] != line.split(":")[0]]
    work.write("in/t.csv", TIMES)
    work.write("in/benchfolio.yaml", "\n    ".join(["figures:\n  f:", *sound, line]))
    messages = work.run("report in", 2).stderr
    assert re.search(rf"benchfolio.yaml:{len(sound) + 3}: .*{message}", messages, re.DOTALL)
    assert not work.report.exists()


def test_a_forgotten_key_is_a_warning(work):
    assert "rows that differ in 'system'" in declare(work, TIMES, BARS.replace(", by: system", ""))
    assert "rows that differ in 'system'" in declare(
        work, TIMES, "data: benchmarks, mark: bar, x: task, y: value")


NUMBERS = """numbers:
  Best: {figure: f, take: max}
  Mean: {figure: f, where: {x: Geomean}, decimals: 1}
  Bound: {figure: f, where: {x: sort}, column: low}
  Slowest: {data: t.csv, column: time_ms, take: max, unit: s}
  Runs: {data: t.csv, where: {system: New}, take: count}
  Saved: {formula: 100 * (1 - 1 / Best), unit: "%", decimals: 0}
report: {notes: {summary: "Up to {{Best}}."}}
"""
SPEEDUP = f"{BARS}, relative_to: {{system: Base}}, total: geomean"


def test_numbers(work):
    declare(work, TIMES, f"{SPEEDUP}, caption: 'It saves {{{{Saved}}}}.'", NUMBERS)
    assert {row["name"]: row["text"].replace("\u00a0", " ") for row in work.table("numbers")} == {
        "Best": "4.04×", "Mean": "1.4×", "Bound": "3.88×", "Slowest": "0.120 s", "Runs": "10",
        "Saved": "75%"}
    assert r"\newcommand{\bfBestValue}{4.04}" in work.text("report/numbers.tex")
    assert caption(work) == r"It saves 75\%." and "Up to 4.04×." in work.text("report/index.html")


def test_a_number_that_loses_its_data_is_an_error(work):
    messages = declare(work, TIMES.replace("sort", "scan"), SPEEDUP, NUMBERS, status=2)
    assert "benchfolio.yaml:6: " in messages and "no row has 'sort'" in messages
    one_of_two = "numbers: {Most: {figure: f, where: {x: [sort, scan]}, take: max}}"
    assert "no row has 'scan'" in declare(work, TIMES, SPEEDUP, one_of_two, 2)
    assert "2 values match" in declare(work, TIMES, SPEEDUP, "numbers: {One: {figure: f}}", 2)


def test_latex_from_the_inputs_own_configuration_is_limited(work):
    declare(work, TIMES, rf"{BARS}, latex_caption: '$n^2$~\cite{{a}}'")
    assert caption(work) == r"$n^2$~\cite{a}" and "cite" not in work.text("report/index.html")
    assert r"may not use \input" in declare(work, TIMES, rf"{BARS}, latex_caption: '\input{{a}}'",
                                            status=2)
    work.run("report in -c in/benchfolio.yaml --figures pdf")
    assert caption(work) == r"\input{a}"


def test_an_anonymous_report_has_the_figures(work):
    declare(work, TIMES, SPEEDUP, NUMBERS, flags="--anonymous")
    assert points(work, "x")["sort"] == pytest.approx(101 / 25)
    assert not any(re.search(rb"\bt\.csv", content) for content in work.snapshot().values())


@pytest.mark.parametrize("name, start", [
    ("f.pdf", b"%PDF"), ("f.svg", b"<?xml"), ("f.png", b"\x89PNG"), ("f.csv", b"panel,series")])
def test_plot_makes_one_file_and_needs_no_configuration(work, name, start):
    work.write("t.csv", TIMES)
    work.run(f"plot t.csv --mark bar -x task -y time_ms --by system -o {name}")
    assert (work.folder / name).read_bytes().startswith(start)
    assert {path.name for path in work.folder.iterdir()} == {"t.csv", name}


def test_plot_explains_a_mistake_and_spares_its_input(work):
    work.write("t.csv", TIMES)
    assert "nearest is 'task'" in work.run("plot t.csv --mark bar -x tsk -y time_ms", 2).stderr
    work.run("plot t.csv --mark bar -x task -y time_ms -o t.csv", 2)
    assert work.snapshot(".") == {"t.csv": TIMES.encode()}


def test_the_gallery_is_current_and_shows_every_mark(work):
    def picture_sizes(docs):
        return {path.name: path.read_bytes()[16:24] for path in (docs / "gallery").iterdir()}

    tool(sys.executable, ROOT / "tools/update_gallery.py", PROGRAM, work.folder, env=ENVIRONMENT)
    page = (ROOT / "docs/gallery.md").read_text("utf-8")
    assert work.text("gallery.md") == page, "run tools/update_gallery.py"
    assert picture_sizes(work.folder) == picture_sizes(ROOT / "docs")
    marks = re.search(r"--mark (\S+)", work.run("plot --help").stdout)[1].split("|")
    assert set(re.findall(r"mark: (\w+)", page)) == set(marks)


def test_the_manuals_examples_run(work):
    page = (ROOT / "docs/figures.md").read_text("utf-8")
    work.write("shown.yaml", "".join(re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)))
    work.run(["report", ROOT / "samples/paper/queries.csv", "-c", "shown.yaml", "--strict"])
    keys = re.search(r"the keys are (.*)", declare(work, TIMES, "nope: 1", status=2))[1]
    assert [key for key in re.split(", | and ", keys) if f"`{key}`" not in page] == []
