"""What must hold of every night's statements, over random histories and a measured one."""

import csv
import datetime
import random
import re

import pytest

from harness import ROOT
from test_gate import HISTORY, summary
from test_nightly import CALM, judge, remember

NIGHTS, NAMES = 36, [f"b{letter}" for letter in "abcdefghijkl"]


def random_history(seed):
    """Nights of values by name, and for each name the factors of its true steps by night."""
    draw = random.Random(seed)
    runners = [draw.choice([1, 1, 1, 1.1, 0.9]) if seed % 2 else 1 for _ in range(NIGHTS)]
    nights, steps = [{} for _ in range(NIGHTS)], {}
    for name in NAMES:
        level, sd = draw.uniform(1, 50), draw.choice([0.005, 0.02, 0.05])
        starts = draw.sample(range(8, NIGHTS - 6, 7), draw.choice([0, 1, 1, 2]))
        steps[name] = {start: draw.choice([1.1, 1.15, 1.4, 2, 0.7]) for start in starts}
        for night, values in enumerate(nights):
            level *= steps[name].get(night, 1)
            spike = 1.5 if draw.random() < 0.02 else 1
            values[name] = round(level * spike * runners[night] * draw.gauss(1, sd), 4)
    return nights, steps


def rows_by_name(work, table):
    exists = (work.report / "data" / f"{table}.csv").exists()
    return {row["name"]: row for row in work.table(table)} if exists else {}


def night_of(commit):
    return int(commit[1:])


def check_counts(text, names):
    """Each result is counted once in the first sentence, and has one row at most."""
    lead = re.sub(r"\d+%", "", text.split("\n\n")[2])
    if "cannot tell" in lead:
        lead = lead.split(";", 1)[1]
    assert sum(map(int, re.findall(r"\d+", lead))) == len(names), lead
    first_screen = text.split("\n## ")[0]
    assert all(first_screen.count(f"| {name} · ") <= 1 for name in names)


def measured_history():
    """Real CPU times of eight C loops on a busy shared machine. From run 24, one does twice the
    work."""
    nights = [{} for _ in range(40)]
    for row in csv.DictReader((ROOT / "tests/fixtures/history/measured.csv").open()):
        nights[int(row["night"])][row["name"]] = float(row["time_ms"])
    return nights, {"format": {24: 2}}


@pytest.mark.parametrize("seed", [*range(4), "measured"])
def test_every_night_agrees_with_the_values_and_with_earlier_nights(work, seed):
    nights, steps = measured_history() if seed == "measured" else random_history(seed)
    failed = {name: [] for name in nights[0]}
    for night, values in enumerate(nights):
        date = datetime.date(2025, 1, 1) + datetime.timedelta(night)
        changes = judge(work, f"--history history --date {date} --commit c{night}", **values)
        opened = rows_by_name(work, "open_regressions")
        for name, row in changes.items():
            assert float(row["current"]) == values[name]
            if row["verdict"] == "regressed":
                failed[name].append(night)
            if row["verdict"] == "improved":
                assert values[name] < float(row["baseline"])
        for name, row in [*changes.items(), *opened.items()]:
            if row["first_bad"]:
                good, bad = night_of(row["last_good"]), night_of(row["first_bad"])
                assert good < bad and nights[good][name] < nights[bad][name]
        for name, row in opened.items():
            assert float(row["after"]) == values[name]
            assert failed[name] and failed[name][-1] >= night - int(row["runs_ago"])
        if night:
            check_counts(summary(work), values)
    for name, own in steps.items():
        for start in (start for start, factor in own.items() if factor >= 1.4):
            assert any(start <= night <= start + 5 for night in failed[name]), (name, start)

    work.run("site site --history history")
    listed = work.text("site/results.html")
    last = {name for name in failed if len(nights) - 1 in failed[name]}
    assert listed.count(">New regression<") == len(last)
    assert listed.count(">Open regression<") == len(opened.keys() - last)


def scaled(*stretches):
    return [value * factor for nights, factor in stretches for value in (CALM * 3)[:nights]]


def test_each_step_has_its_range_and_the_largest_is_named(work):
    remember(work, a=scaled((10, 1), (10, 1.1), (10, 1.65)))
    judge(work, HISTORY, a=165)
    (row,) = work.table("open_regressions")
    assert (row["last_good"], row["first_bad"], row["steps"]) == ("c19", "c20", "2")
    assert float(row["largest_pct"]) == pytest.approx(50, abs=1)
    assert float(row["change_pct"]) == pytest.approx(65, abs=1)
    steps = {row["first_commit"]: float(row["change_pct"]) for row in work.table("change_points")}
    assert steps == pytest.approx({"c10": 10, "c20": 50}, abs=1)


def test_a_step_that_tonight_undoes_is_not_blamed(work):
    remember(work, a=scaled((12, 1), (8, 1.2), (6, 2.4)))
    judge(work, HISTORY, a=120)
    [row] = work.table("open_regressions")
    assert (row["first_bad"], row["steps"]) == ("c12", "1")


def test_a_budget_is_blamed_on_the_step_that_passed_it(work):
    remember(work, a=scaled((10, 1), (10, 1.1), (10, 1.65)))
    row = judge(work, f"{HISTORY} --set changes.budget={{a:\\ 105}}", 1, a=165)["a"]
    assert (row["last_good"], row["first_bad"]) == ("c9", "c10")


def test_two_stored_runs_name_the_step_between_them(work):
    remember(work, a=scaled((12, 1), (12, 1.5)))
    work.run("report --history history --baseline-run c3 --current-run c22 --formats csv")
    (row,) = work.table("changes")
    assert (row["last_good"], row["first_bad"]) == ("c11", "c12")


def test_a_partly_mended_regression_is_listed_once_with_tonights_value(work):
    remember(work, a=scaled((12, 1), (12, 1.5)))
    judge(work, f"{HISTORY} --formats csv,md,json", a=125)
    assert '"verdict":"steady"' in work.text("report/results.json").replace(" ", "")
    lead, table = summary(work).split("\n\n")[2], summary(work).split("\n## ")[0]
    assert "1 result is still worse" in lead and "better" not in lead
    assert table.count("| a · ") == 1 and "| 125 s | +25." in table


@pytest.mark.parametrize("nights", [2, 3, 6])
def test_a_mended_regression_is_no_noise(work, nights):
    remember(work, a=scaled((20, 1), (nights, 2), (12, 1)))
    assert judge(work, f"{HISTORY} --pull-request", 1, a=200)["a"]["verdict"] == "regressed"


@pytest.mark.parametrize("left, words", [(12, "the whole run is"), (3, "3 results are")])
def test_the_whole_run_is_still_worse_only_while_most_of_it_is(work, left, words):
    last = {name: 1.5 if index < left else 1 for index, name in enumerate(NAMES)}
    remember(work, **{name: scaled((20, 1), (8, 1.5), (8, last[name])) for name in NAMES})
    judge(work, HISTORY, **{name: 100 * last[name] for name in NAMES})
    assert f"**{words} still worse" in summary(work)
