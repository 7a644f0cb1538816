"""Panels, layers, second axes and the marks for distributions. Expected values come from NumPy,
SciPy or arithmetic."""

import html
import re

import numpy as np
import pytest
from scipy import stats

from harness import tool
from test_figures import BARS, RUNS, SCALING, TIMES, caption, declare, drawn_text, points

LOAD = "load,time_ms,wait_s,memory_mb\n1,20,0.004,300\n2,35,0.009,450\n4,90,0.05,700\n"
OVER_LOAD = "data: t.csv, x: load"


def words(work):
    """Each word of the drawn figure, with the middle of its box."""
    page = tool("pdftotext", "-bbox", work.folder / "report/figures/f.pdf", "-")
    pattern = r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<'
    return [(html.unescape(text), (float(left) + float(right)) / 2, (float(top) + float(foot)) / 2)
            for left, top, right, foot, text in re.findall(pattern, page)]


def places(work, word):
    return [(x, y) for text, x, y in words(work) if text == word]


def test_lists_of_columns_make_nested_categories_and_series(work):
    declare(work, TIMES, "data: t.csv, mark: bar, x: [system, task], y: time_ms, "
                         "rename: {sort: Sorting}")
    assert points(work, "x") == {f"{system}, {task}": np.median(times)
                                 for (system, task), times in RUNS.items()}
    assert len(places(work, "Sorting")) == 2 and len(places(work, "Base")) == 1
    assert places(work, "Base")[0][1] > places(work, "Sorting")[0][1]
    declare(work, TIMES, "data: t.csv, mark: line, x: rep, y: time_ms, by: [system, task]")
    assert points(work, "series", "x")["New, join", "3"] == 85


def test_values_renamed_alike_are_one_and_pooling_them_is_said(work):
    table = "build,threads,time_ms\nserial,1,8\nthreaded,4,3\nother,4,5\n"
    figure = "data: t.csv, mark: bar, x: build, y: time_ms, by: threads, rename: {serial: Ours, %s}"
    assert "warning" not in declare(work, table, figure % "threaded: Ours")
    assert points(work, "x", "series") == {("Ours", "1"): 8, ("Ours", "4"): 3, ("other", "4"): 5}
    assert "rows that differ in 'build'" in declare(work, table, figure % "threaded: other")


def test_panels_share_only_the_axes_that_they_inherit(work):
    panels = "panels: [{title: A, y: time_ms}, {title: B, y: memory_mb, mark: point}]"
    declare(work, LOAD, f"{OVER_LOAD}, mark: line, columns: 1, {panels}",
            "numbers:\n  Most: {figure: f, where: {panel: A}, take: max, unit: s}\n")
    assert points(work, "panel", "x")["B", "4"] == 700
    assert {row["unit"] for row in work.table("figures/f")} == {"ms", "MB"}
    assert float(work.table("numbers")[0]["value"]) == pytest.approx(0.09)
    assert places(work, "A")[0][1] < places(work, "B")[0][1]
    assert len(places(work, "Load")) == 1 and len(places(work, "(MB)")) == 1


@pytest.mark.parametrize("shared, zeros", [("true", 1), ("false", 2)])
def test_an_axis_that_is_not_shared_is_labelled_in_each_panel(work, shared, zeros):
    declare(work, TIMES, "data: t.csv, mark: bar, x: task, panel: system, columns: 2, "
                         f"y: {{column: time_ms, shared: {shared}}}")
    assert len(places(work, "0")) == zeros


def test_panels_leave_out_the_categories_that_they_lack(work):
    declare(work, "set,name,time_ms\nA,one,1\nA,two,2\nB,two,3\nB,three,4\n",
            "data: t.csv, mark: point, x: name, y: time_ms, panel: set, columns: 2")
    assert [len(places(work, name)) for name in ("one", "two", "three")] == [1, 2, 1]


def test_layers_convert_to_one_axis_and_keep_their_units_in_the_csv(work):
    declare(work, LOAD, f"{OVER_LOAD}, labels: true, "
                        "layers: [{mark: bar, y: time_ms}, {mark: line, y: wait_s}]")
    assert points(work, "layer", "x")["2", "4"] == 0.05
    assert "50.0" in drawn_text(work) and "Time (ms)" in drawn_text(work)


def test_an_inherited_key_need_suit_only_one_layer(work):
    declare(work, TIMES, "data: t.csv, x: task, y: time_ms, by: system, summary: mean, "
                         "layers: [{mark: box}, {mark: point}]")
    found = points(work, "layer", "series", "x")
    assert found["1", "Base", "sort"] == np.median(RUNS["Base", "sort"])
    assert found["2", "Base", "sort"] == pytest.approx(np.mean(RUNS["Base", "sort"]))
    assert "Each point is the mean of 5" in caption(work)


def test_a_second_axis_has_its_ticks_on_the_grid_of_the_first(work):
    declare(work, LOAD, f"{OVER_LOAD}, mark: bar, y: time_ms, y2: memory_mb")
    assert points(work, "series", "x")["Memory", "2"] == 450
    numbers = [(x, round(y)) for text, x, y in words(work) if text.isdigit()]
    left, right = ({y for x, y in numbers if near(x)}
                   for near in (lambda x: x < 30, lambda x: x > 222))
    assert left == right and len(left) >= 3


@pytest.mark.parametrize("bins, edges", [("3", 3), ("[20, 40, 100]", [20, 40, 100])])
def test_histograms(work, bins, edges):
    declare(work, TIMES, f"data: t.csv, mark: histogram, x: time_ms, bins: {bins}")
    times = np.concatenate(list(RUNS.values()))
    counts, ends = np.histogram(times, edges)
    found = points(work, "x")
    assert list(found.values()) == list(counts)
    assert [float(x) for x in found] == pytest.approx((ends[1:] + ends[:-1]) / 2)
    assert ("3 values lie outside the bins" in caption(work)) == (counts.sum() < len(times))


def test_the_standard_error_and_violins(work):
    times = RUNS["New", "sort"]
    declare(work, TIMES, f"{BARS}, summary: mean, spread: sem")
    assert points(work, "series", "x", column="high")["New", "sort"] == pytest.approx(
        np.mean(times) + stats.sem(times))
    declare(work, TIMES, BARS.replace("bar", "violin"))
    assert points(work, "series", "x", column="low")["New", "sort"] == np.percentile(times, 25)


def test_tukeys_whiskers_leave_out_far_values(work):
    table = "job,time_ms\n" + "".join(f"a,{time}\n" for time in (10, 11, 12, 13, 14, 15, 900))
    declare(work, table, "data: t.csv, mark: box, x: job, y: {column: time_ms, scale: linear}, "
                         "whiskers: tukey")
    assert places(work, "15") and "others are not drawn" in caption(work)


def test_ratios_can_show_what_they_are_set_against(work):
    declare(work, TIMES, f"{BARS}, relative_to: {{system: Base}}, labels: {{reference: true}}")
    assert places(work, "101") and places(work, "40.0") and "own values, in ms" in caption(work)


def test_sizes_on_a_log_axis_take_their_own_units(work):
    declare(work, "size_kib,time_ms\n256,1\n4096,2\n65536,3\n",
            "data: t.csv, mark: line, x: size_kib, y: time_ms")
    assert "4 MiB" in drawn_text(work) and "(KiB)" not in drawn_text(work)


def test_areas_stack_on_the_axis_but_not_in_the_csv(work):
    declare(work, "t,a_gb,b_gb\n0,10,30\n1,20,40\n",
            "data: t.csv, mark: area, x: t, y: [a_gb, b_gb]")
    assert points(work, "series", "x")["b", "1"] == 40
    assert places(work, "60")


def test_an_ideal_line_starts_from_its_series_and_is_no_measurement(work):
    table = "nodes,all_s,part_s\n1,600,60\n4,200,30\n"
    declare(work, table, "data: t.csv, mark: line, x: nodes, y: [all_s, part_s], "
                         "ideal: {series: part_s}", "numbers:\n  Least: {figure: f, take: min}\n")
    assert points(work, "series", "x")["Ideal", "4"] == 15
    assert float(work.table("numbers")[0]["value"]) == 30


@pytest.mark.parametrize("labels, expected", [
    ("{unit: auto, decimals: 0}", ["61 min", "250 µs"]), ("{unit: s, decimals: 1}", ["3,660.0 s"]),
    ("{column: note}", ["slowest"]), ("{column: clock_hz, unit: auto}", ["2.40 GHz", "800 MHz"])])
def test_labels(work, labels, expected):
    declare(work, "job,time_ms,note,clock_hz\na,3660000,slowest,2.4e9\nb,0.25,,8e8\n",
            f"data: t.csv, mark: bar, x: job, y: {{column: time_ms, scale: log}}, labels: {labels}")
    assert [text for text in expected if text not in drawn_text(work)] == []


def test_the_labels_of_a_total_stand_in_the_order_of_its_bars(work):
    speeds = {"A": 2.4, "B": 3.3, "C": 1.5, "D": 2.9}
    table = "system,task,time_ms\n" + "".join(
        f"{system},t{task},{100 / speed}\n"
        for system, speed in {"Base": 1, **speeds}.items() for task in range(6))
    declare(work, table, f"{BARS}, relative_to: {{system: Base}}, total: geomean")
    heights = {speed: places(work, str(speed))[0][1] for speed in speeds.values()}
    assert sorted(heights, key=heights.get) == sorted(heights, reverse=True)


def test_a_total_has_the_labels_of_bars_that_are_nearly_level(work):
    table = "system,task,time_ms\n" + "".join(
        f"{system},task {task},{100 / speed}\n"
        for system, speed in {"Base": 1, "A": 1.9, "B": 2.1, "C": 3.2}.items() for task in range(7))
    declare(work, table, f"{BARS}, relative_to: {{system: Base}}, total: geomean",
            flags="--preset ieee")
    assert [label for label in ("1.9", "2.1", "3.2") if not places(work, label)] == []


def test_the_values_of_neighbouring_cut_bars_stand_in_one_line(work):
    values = [7.31, 3.29, 7.44, 6.82] + [1] * 14
    table = "name,gain\n" + "".join(f"{chr(97 + i)},{value}\n" for i, value in enumerate(values))
    declare(work, table, "data: t.csv, mark: bar, x: name, y: {column: gain, max: 3}",
            flags="--preset ieee")
    assert np.ptp([places(work, str(value))[0][1] for value in values[:4]]) < 2


def test_a_label_steps_past_the_marker_of_a_line(work):
    messages = declare(work, "load,energy_j,p99_ms\n1,340,2\n2,500,4.5\n4,900,19\n",
                       f"{OVER_LOAD}, y2: p99_ms, "
                       "layers: [{mark: bar, y: energy_j, labels: true}]", flags="--preset ieee")
    assert "warning" not in messages and places(work, "900")


@pytest.mark.parametrize("keys, is_upright", [
    ("", False), (", horizontal: false", True)])
def test_long_names_turn_the_bars_unless_that_is_forbidden(work, keys, is_upright):
    table = "name,time_ms\n" + "".join(f"a_rather_long_name_{i},{i + 1}\n" for i in range(8))
    declare(work, table, f"data: t.csv, mark: bar, x: name, y: time_ms, labels: true{keys}",
            flags="--preset ieee")
    assert (places(work, "8.00")[0][1] < places(work, "1.00")[0][1]) == is_upright


def test_many_thin_bars_stay_upright_and_name_their_innermost_column(work):
    table = "mask,batch,length,system,time_ms\n" + "".join(
        f"m{mask},{batch},{length},s{system},{system + 1}\n" for mask in range(4)
        for batch in (1, 8, 16) for length in (128, 256, 512, 1024, 2048, 4096)
        for system in range(5))
    messages = declare(work, table, "data: t.csv, mark: bar, x: [batch, length], y: time_ms, "
                       "by: system, panel: mask, columns: 2, width: full", flags="--preset ieee")
    assert "warning" not in messages and max(y for _, _, y in words(work)) < 300
    assert places(work, "Length") and not places(work, "and")


def test_a_long_note_wraps(work):
    text = "Beyond this load the queue no longer drains between bursts, so every request waits"
    messages = declare(work, LOAD, f"{OVER_LOAD}, mark: line, y: time_ms, "
                       f"notes: [{{x: 2, y: 35, text: '{text}'}}]", flags="--preset ieee")
    assert "warning" not in messages
    assert [word for word in text.split() if not places(work, word)] == []
    assert places(work, "Beyond")[0][1] < places(work, "waits")[0][1] - 5


def test_two_stars_also_match_no_folder(work):
    for name in ("runs/top.csv", "runs/a/b/deep.csv", "runsmore.csv"):
        work.write(f"in/{name}", "time_ms\n1\n")
    declare(work, LOAD, "data: 'runs/**/*.csv', mark: bar, x: file, y: time_ms")
    assert sorted(row["x"] for row in work.table("figures/f")) == ["deep", "top"]


def test_the_start_of_an_event_is_no_dimension(work):
    work.write("in/log.csv", "begin,system,time_ms\n" + "".join(
        f"{1644189102.94 + i / 100},{'ab'[i % 2]},{10 + i % 7}\n" for i in range(40)))
    work.run()
    assert len(work.table("benchmarks")) == 2


def test_many_rows_keep_to_the_height(work):
    table = "name,time_ms\n" + "".join(f"row{row},{row + 1}\n" for row in range(49))
    messages = declare(work, table, "data: t.csv, mark: bar, x: name, y: time_ms, labels: true, "
                                    "horizontal: true, height: 13cm", flags="--preset ieee")
    assert "warning" not in messages and places(work, "row48") and places(work, "49.0")
    assert max(y for _, _, y in words(work)) < 13 / 2.54 * 72


def test_ticks_notes_and_titles_in_words(work):
    declare(work, "num_threads,p99_ms\n1,4\n8,9\n16,30\n",
            "data: t.csv, mark: step, x: {column: num_threads, ticks: [3, 13]}, y: p99_ms, "
            "notes: [{x: 8, y: 9, text: Knee}]")
    assert places(work, "13") and places(work, "Knee") and not places(work, "12")
    assert caption(work) == "p99 latency by threads."


def test_the_cells_of_a_heat_map_have_the_same_decimals(work):
    declare(work, "a,b,gain\n1,1,0.86\n1,2,1\n2,1,2.5\n",
            "data: t.csv, mark: heatmap, x: a, y: b, color: {column: gain, center: 1}")
    assert places(work, "1.00") and places(work, "0.86") and places(work, "2.50")


@pytest.mark.parametrize("bold, cells", [("row", ["1", "3"]), ("column", ["1", "2"]), ("none", [])])
def test_bold(work, bold, cells):
    table = "system,task,time_ms\nA,x,1\nB,x,2\nA,y,3\nB,y,4\n"
    declare(work, table, f"{BARS.replace('bar', 'table')}, decimals: 0, bold: {bold}")
    assert re.findall(r"\\textbf\{(\d+)\}", work.text("report/tables/f.tex")) == cells


def test_a_category_takes_its_pinned_colour(work):
    declare(work, SCALING, "data: t.csv, mark: bar, x: nodes, y: time_s",
            'report: {styles: {"4": "#123456"}}')
    assert "#123456" in work.text("report/index.html")


@pytest.mark.parametrize("keys, message", [
    ("layers: [{mark: line, y: time_ms}, {mark: line, y: memory_mb}]", "MB does not convert to ms"),
    ("y: time_ms, layers: [{mark: bar}, {mark: stacked}]", "cannot be layers of one frame"),
    ("y: time_ms, bins: 3, layers: [{mark: bar}, {mark: line}]", "takes no key bins"),
    ("y: time_ms, mark: line, panels: [{width: full}]", "width cannot be set in one of the panels"),
    ("y: time_ms, mark: line, panels: [3]", "expected a map"),
    ("y: time_ms, mark: line, layers: []", "layers must be a list"),
    ("y: time_ms, mark: line, columns: 0", "columns must be a whole number"),
    ("y: time_ms, mark: bar, horizontal: true, y2: wait_s", "has no y2"),
    ("y: time_ms, mark: bar, labels: {unit: MB}", "ms does not convert to MB"),
    ("y: {column: time_ms, ticks: [2, 1]}, mark: line", "rising numbers"),
    ("y: time_ms, mark: line, ideal: {series: other}", "there is no series 'other'"),
    ("y: time_ms, mark: line, notes: [{x: 1}]", "a note needs"),
    ("mark: histogram, bins: [3, 3]", "rising edges")])
def test_mistakes(work, keys, message):
    assert re.search(rf"benchfolio.yaml:2: .*{message}",
                     declare(work, LOAD, f"{OVER_LOAD}, {keys}", status=2))
