"""A figure, a number and the analysis read a made-up table alike, and as plain Python does."""

import math
import random
import statistics

import pytest
from scipy import stats

SECONDS = {"s": 1, "ms": 1e-3, "us": 1e-6, "ns": 1e-9}
FIGURE = "data: t.csv, mark: bar, x: task, by: system"


def report(work, table, settings=None, status=0):
    work.write("in/t.csv", table)
    if settings:
        work.write("in/benchfolio.yaml", settings)
    return work.run("report in --formats csv", status).stderr


def number(cell):
    return float(cell) if cell else None


def results(work, *columns):
    return [tuple(number(row[key]) if key == "value" else row[key] for key in columns)
            for row in work.table("benchmarks")]


def log_error_of_median(values):
    """Price and Bonett (2002), with the exact tail of the binomial distribution."""
    n, logs = len(values), sorted(map(math.log, values))
    rank = max(1, math.floor((n + 1) / 2 - math.sqrt(n) + 0.5))
    z = stats.norm.isf(stats.binom.cdf(rank - 1, n, 0.5))
    return (logs[n - rank] - logs[rank - 1]) / (2 * z)


def interval_of_medians(above, below):
    ratio = statistics.median(above) / statistics.median(below)
    margin = stats.norm.isf(0.025) * math.hypot(*map(log_error_of_median, (above, below)))
    return ratio, ratio / math.exp(margin), ratio * math.exp(margin)


class RandomTable:
    """Times of two systems on some tasks, in one of the ways that people write them."""

    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.unit = rng.choice(list(SECONDS))
        self.unit_is_in = ["header", "entry", "cells", "column"][seed % 4]
        self.column = [f"time_{self.unit}", "time", "time", "value"][seed % 4]
        self.tasks = [f"task{letter}" for letter in "ABCD"[:rng.randint(2, 4)]]
        self.seconds = {
            (system, task): [rng.randint(1000, 9000) / 8 * SECONDS[self.unit]
                             for _ in range(rng.randint(4, 12))]
            for system in ("base", "ours") for task in self.tasks}
        self.failure = [None, "word", "status"][seed % 3]
        self.failed = ("ours", self.tasks[0]) if self.failure else None
        self.has_total = rng.random() < 0.5
        self.delimiter, self.mark = rng.choice([(",", "."), (";", ","), ("\t", ".")])
        self.title = rng.choice(["", "Results of Tuesday\n"])

    def row(self, system, task, seconds, status="ok"):
        unit = self.unit
        if self.unit_is_in in ("cells", "column"):
            unit = self.rng.choice(list(SECONDS))
        cell = "timeout"
        if seconds:
            cell = f"{seconds / SECONDS[unit]:.15f}".replace(".", self.mark)
            cell += f" {unit}" if self.unit_is_in == "cells" else ""
        return [system, task, cell, unit, status]

    def text(self):
        rows = [self.row(*key, time) for key, times in self.seconds.items() for time in times]
        if self.failure == "word":
            rows.append(self.row(*self.failed, None))
        elif self.failure == "status":
            rows.append(self.row(*self.failed, 1, "crashed"))
        self.rng.shuffle(rows)
        if self.has_total:
            rows.append(self.row("Total", "", sum(map(sum, self.seconds.values())), ""))
        rows.insert(0, ["system", "task", self.column, "unit", "status"])
        kept = [0, 1, 2] + [3] * (self.unit_is_in == "column") + [4] * (self.failure == "status")
        lines = [self.delimiter.join(row[i] for i in kept) + "\n" for row in rows]
        return self.title + "".join(lines)

    def settings(self):
        entry = f"inputs: {{tables: [{{files: t.csv, unit: {self.unit}}}]}}\n"
        return (entry if self.unit_is_in == "entry" else "") + f"""\
datasets:
  d: {{data: t.csv, steps: [{{summarize: {{by: [system, task], usual_s: median({self.column})}}}}]}}
figures:
  times: {{data: d, mark: bar, x: task, by: system, y: usual_s}}
  own: {{{FIGURE}, y: {self.column}, steps: [{{derive: {{{self.column}: 1 * {self.column}}}}}]}}
  gain: {{{FIGURE}, y: {self.column}, relative_to: {{system: base}}, spread: ci}}
numbers:
  Last: {{figure: own, where: {{series: ours, x: {self.tasks[-1]}}}, unit: s}}
  Usual: {{data: t.csv, where: {{system: ours, task: {self.tasks[-1]}}}, column: {self.column},
          take: median, unit: s}}
  Rows: {{data: t.csv, take: count}}
"""


@pytest.mark.parametrize("seed", range(24))
def test_figures_numbers_and_the_analysis_agree(work, seed):
    table = RandomTable(seed)
    report(work, table.text(), table.settings())
    medians = {key: None if key == table.failed else statistics.median(times)
               for key, times in table.seconds.items()}
    speedups = {task: interval_of_medians(table.seconds["base", task], table.seconds["ours", task])
                for task in table.tasks if medians["ours", task]}

    def key_of(name):
        return next(key for key in medians if key[0] in name and key[1] in name)

    assert {key_of(name): value for name, value in results(work, "name", "value")} == \
        pytest.approx(medians)
    assert [key_of(name) for name, failure in results(work, "name", "failure") if failure] == \
        [table.failed] * bool(table.failure)
    assert {(row["series"], row["x"]): number(row["y"])
            for row in work.table("figures/times")} == pytest.approx(medians)
    last = medians["ours", table.tasks[-1]]
    assert [float(row["value"]) for row in work.table("numbers")] == pytest.approx(
        [last, last, sum(map(len, table.seconds.values())) + bool(table.failure)])
    drawn = {row["x"]: [float(row[key]) for key in ("y", "low", "high")]
             for row in work.table("figures/gain") if row["y"]}
    listed = {next(task for task in table.tasks if task in row["case"]):
              [float(row[key]) for key in ("speedup", "ci_low", "ci_high")]
              for row in work.table("benchmark_comparison")}
    assert drawn.keys() == listed.keys() == speedups.keys()
    for task, expected in speedups.items():
        assert drawn[task] == pytest.approx(expected) and listed[task] == pytest.approx(expected)


# ---- Intervals of ratios ----

def ratio_of(work, base, ours, options):
    rows = [("base", time) for time in base] + [("ours", time) for time in ours]
    report(work, "system,task,time_s\n" + "".join(f"{system},a,{time}\n" for system, time in rows),
           f"figures:\n  f: {{{FIGURE}, y: time_s, relative_to: {{system: base}}, {options}}}\n")
    (point,) = work.table("figures/f")
    return [number(point[key]) for key in ("y", "low", "high")]


def times(seed, count, scale):
    rng = random.Random(seed)
    return [scale * rng.lognormvariate(0, 0.1 * (1 + seed % 3)) for _ in range(count)]


@pytest.mark.parametrize("counts", [(2, 3), (5, 40), (300, 200)])
def test_the_interval_of_geometric_means_is_welchs_test_turned_round(work, counts):
    base, ours = times(1, counts[0], 3), times(2, counts[1], 2)
    ratio, low, high = ratio_of(work, base, ours, "summary: geomean, spread: ci")
    assert ratio == pytest.approx(stats.gmean(base) / stats.gmean(ours)) and low < high
    for bound in (low, high):
        test = stats.ttest_ind([math.log(time / bound) for time in base],
                               list(map(math.log, ours)), equal_var=False)
        assert test.pvalue == pytest.approx(0.05)


def test_the_interval_of_means_is_welchs_on_their_relative_errors(work):
    base, ours = times(3, 6, 3), times(4, 9, 2)
    _, low, high = ratio_of(work, base, ours, "summary: mean, spread: ci")
    for bound in (low, high):
        sides = [(math.log(statistics.mean(side) / divisor), stats.variation(side, ddof=1),
                  len(side)) for side, divisor in [(base, bound), (ours, 1)]]
        test = stats.ttest_ind_from_stats(*sides[0], *sides[1], equal_var=False)
        assert test.pvalue == pytest.approx(0.05)


def test_the_interval_of_medians_holds_the_true_ratio_95_times_in_100(work):
    tasks = 1000
    report(work, "system,task,time_s\n" + "".join(
        f"{system},t{task},{time}\n" for task in range(tasks)
        for system, scale in [("base", 3), ("ours", 2)]
        for time in times(2 * task + scale, 15, scale)))
    held = [float(row["ci_low"]) <= 1.5 <= float(row["ci_high"])
            for row in work.table("benchmark_comparison")]
    assert len(held) == tasks and 0.93 <= statistics.mean(held) <= 0.98


def test_three_repeats_give_no_interval_of_medians(work):
    assert ratio_of(work, [4, 6, 8], [1, 2, 3], "spread: ci") == [3, None, None]


def test_ranges_run_from_extreme_to_extreme(work):
    assert ratio_of(work, [4, 6, 8], [1, 2, 4], "spread: range") == [3, 4 / 4, 8 / 1]


@pytest.mark.parametrize("counts", [(40, 30), (3000, 12000)])
def test_the_rank_test_of_many_tied_samples(work, counts):
    base, ours = ([round(time, 2) for time in times(seed, count, 1 + seed / 300)]
                  for seed, count in zip((0, 3), counts))
    ratio_of(work, base, ours, "spread: ci")
    (row,) = work.table("benchmark_comparison")
    assert float(row["p"]) == pytest.approx(stats.mannwhitneyu(base, ours).pvalue)


# ---- Units and directions ----

@pytest.mark.parametrize("table", [
    "name,time_s,ns_per_op\na,2,500\n", "name,value,unit\na,2,s\na,500,ns/op\n",
    "name,value,unit\na,500,ns/op\na,2,s\n"])
def test_a_time_is_not_averaged_with_a_time_per_operation(work, table):
    report(work, table)
    assert sorted(results(work, "value", "unit")) == [(5e-7, "s"), (2, "s")]


@pytest.mark.parametrize("header, unit, better", [
    ("ns/day", "ns/day", "higher"), ("ns_per_day", "ns/day", "higher"),
    ("bytes_per_cycle", None, "higher"), ("errors/s", "errors/s", "lower"),
    ("misses_per_sec", None, "lower"), ("tokens_per_sec_per_gpu", None, "higher"),
    ("Power (W)", "W", ""), ("energy_j", "J", "lower"), ("Energy [mJ]", "mJ", "lower"),
    ("clock_mhz", "MHz", ""), ("Refresh (Hz)", "Hz", "")])
def test_a_unit_is_read_as_a_whole(work, header, unit, better):
    report(work, f"name,time_s,{header}\na,1,12.5\nb,2,30.25\n")
    found = [row for row in results(work, "value", "unit", "better", "metric") if row[3] != "time"]
    assert [(row[0], row[2]) for row in found] == [(12.5, better), (30.25, better)]
    assert found[0][1] == (unit or found[0][1]) and found[0][1] not in ("s", "B")


def test_4kB_is_not_4KiB(work):
    report(work, "block,time_s\n4kB,1\n4KiB,3\n",
           "figures:\n  f: {data: t.csv, mark: line, x: block_bytes, y: time_s,\n"
           "      steps: [{derive: {block_bytes: block}}]}\n")
    assert results(work, "value") == [(1,), (3,)]
    assert {row["x"]: row["y"] for row in work.table("figures/f")} == {"4000": "1", "4096": "3"}


@pytest.mark.parametrize("cells, seconds", [
    (["1,250", "61873.466+-26.274"], [1250, 61873.466]),
    (["1,250", "7,5 ± 0,25"], [1.25, 7.5]), (["1.250", "7,5 ± 0,25"], [1250, 7.5])])
def test_cells_with_errors_show_the_decimal_mark(work, cells, seconds):
    report(work, f"name\ttime_s\na\t{cells[0]}\nb\t{cells[1]}\n")
    assert [value for value, in results(work, "value")] == seconds


# ---- Failed runs ----

@pytest.mark.parametrize("header, good, bad", [
    *[("note", "", f"|{word}") for word in ("timeout", "killed", "OOM", "ERROR: full", ">60000")],
    ("status", "ok", "timeout"), ("result", "correct", "incorrect"), ("outcome", "ok", "crashed"),
    ("Disposition", "Passed", "Failed"), ("verification", "passed", "failed"),
    ("success", "true", "false"), ("passed", "yes", "no"), ("correct", "1", "0"),
    ("valid", "True", "False"), ("ok", "1", "0"), ("err", "", "connection reset"),
    ("error", "false", "true"), ("failed", "0", "1"), ("timed_out", "no", "yes"),
    ("exit_code", "0", "137"), ("rc", "0", "-9")])
def test_a_failed_run_has_no_value_and_fails_the_gate(work, header, good, bad):
    """A word after `|` stands in place of the time."""
    status, _, word = bad.partition("|")
    start = f"name,time_s,{header}\na,1,{good}\nb,2,{good}\n"
    work.write("before/t.csv", start)
    report(work, f"{start}b,{word or 2},{status}\n",
           "figures:\n  f: {data: t.csv, mark: bar, x: name, y: time_s}\n")
    assert results(work, "name", "value") == [("a", 1), ("b", None)]
    assert [row["y"] for row in work.table("figures/f")] == ["1", ""]
    work.run("report in --baseline before --gate --formats csv", status=1)
    assert [row["name"] for row in work.table("changes") if row["verdict"] == "failed"] == ["b"]


def test_a_table_in_which_every_run_failed(work):
    report(work, "name,time_s\na,timeout\nb,killed\n")
    assert [(value, bool(failure)) for value, failure in results(work, "value", "failure")] == [
        (None, True)] * 2


def test_counts_of_errors_are_a_measure(work):
    report(work, "name,time_s,errors\na,1,0\nb,2,17\n")
    assert results(work, "metric", "value", "better")[-2:] == [
        ("time", 2, "lower"), ("errors", 17, "lower")]


def test_an_entry_can_turn_statuses_off(work):
    report(work, "name,time_s,correct\na,1,0\nb,2,1\n",
           'inputs: {tables: [{files: t.csv, failure: ""}]}\n')
    assert [row[1:] for row in results(work, "metric", "value", "failure") if row[0] == "time"] == [
        (1, ""), (2, "")]


# ---- Long lists of samples ----

def test_results_json_has_a_long_list_once_and_reads_back(work):
    seconds = [1000.125 + i for i in range(10_000)]
    work.write("in/t.csv", "name,time_s\n" + "".join(f"a,{time}\n" for time in seconds))
    work.run("report in --formats json")
    assert work.text("report/results.json").count("1007.125") == 1
    work.run("report report/results.json -o again --formats csv")
    assert [float(row["value"]) for row in work.table("long_samples", "again")] == seconds
    assert [row["samples"] for row in work.table("metrics", "again")] == [
        "list 1 in long_samples.csv"]
    work.write("bad/results.json", work.text("report/results.json").replace("#/tables", "#/no"))
    assert "does not fit its columns" in work.run("report bad/results.json", status=None).stderr


@pytest.mark.unsanitized
def test_more_samples_than_a_spreadsheet_has_rows_are_written_once(work):
    count = 2**20
    work.write("in/t.csv", "name,time_s\n" + "a,1\n" * count)
    work.run("report in --formats json,csv")
    assert [row["samples"] for row in work.table("benchmarks")] == [
        f"{count} samples in results.json"]
    assert "data/long_samples.csv" not in work.snapshot()
    work.run("report report/results.json -o again --formats csv")
    assert work.text("again/data/long_samples.csv") == "list,value\n" + "1,1\n" * count


def test_a_log_that_is_too_long_for_a_guess_is_not_lost_in_silence(work):
    filler = "waiting for the next case to be prepared\n" * 5000
    work.write("in/a.log", "n=1 time=1.37ms\n")
    work.write("in/b.log", "n=2 time=2.71ms\n" + filler)
    work.write("in/c.log", filler)
    errors = work.run("report in --formats csv").stderr
    assert "b.log: warning: skipped: it starts as a log of results, but is too long" in errors
    assert "c.log" not in errors


def test_a_log_of_memory_is_no_result_for_noting_its_workers(work):
    rows = [f"{6 * i},{5 + i / 7:.3f},{1 + i / 11:.3f},{2 << i // 8}\n" for i in range(24)]
    work.write("in/log.csv", "since_start_s,cache_gib,buffers_gib,workers\n" + "".join(rows))
    assert "monitor" in work.run("report in/log.csv", 2).stderr
