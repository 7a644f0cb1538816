"""`history replay`, on made-up histories whose true changes are known."""

import re

import pytest

from made_up_nights import Suite


def replay(work, flags=""):
    """The printed tables by the first word of their heading, each a list of rows by header."""
    blocks = work.run(f"history replay history {flags}").stdout.strip().split("\n\n")
    tables = {}
    for heading, block in zip(blocks, blocks[1:]):
        header, *rows = (re.split(r"  +", line.strip()) for line in block.splitlines())
        if rows:
            tables[heading.split()[0]] = [dict(zip(header, row)) for row in rows]
    return tables


def eventful(work):
    """60 nights. b0 doubles for good on night 20, b1 is tenfold on night 30 alone, and b2 doubles
    on night 55, too late to be scored."""
    suite = Suite(work).add(20).add(10, b0=2).add(b0=2, b1=10).add(24, b0=2).add(5, b0=2, b2=2)
    suite.store()


def test_alarms_are_scored_in_hindsight(work):
    eventful(work)
    tables = replay(work)
    assert [(row["Run"], row["Largest"], row["Lasted"]) for row in tables["Alarms:"]] == [
        ("r20", "b0: time", "yes"),
        ("r30", "b1: time", "no"),
        ("r55", "b2: time", "–"),
    ]
    (score,) = tables["How"]
    assert (score["Runs"], score["Scored"]) == ("60", str(60 - 16 - 9))
    assert (score["Lasting alarms"], score["False alarms"]) == ("1", "1")
    assert score["False rate"] == f"{100 / 35:.1f}%"


@pytest.mark.parametrize(
    "flags, runs",
    [
        ("--set changes.confirm=all", ["r21", "r56"]),
        ("--set changes.threshold=300", ["r30"]),
        ("--set changes.ignore=[b0,b1]", ["r55"]),
        ("--set 'changes.accept=[{results: b0, commit: c20, reason: meant}]'", ["r30", "r55"]),
        ("--last 25", ["r55"]),
    ],
)
def test_the_settings_apply(work, flags, runs):
    eventful(work)
    assert [row["Run"] for row in replay(work, flags)["Alarms:"]] == runs


@pytest.mark.parametrize("unit", ["ms", "op/s"])
@pytest.mark.parametrize("sd, least, most", [(0.005, 100, 100), (0.2, 0, 20)])
def test_planted_regressions_show_what_a_green_gate_is_worth(work, unit, sd, least, most):
    Suite(work, sd).add(30).store(unit)
    (row,) = replay(work)["Planted"]
    assert row["Planted"] == str(30 - 16 - 2)
    assert least <= int(row["+25% at once"].rstrip("%")) <= most


def test_it_fails_as_often_as_the_gate_did(work):
    suite = Suite(work, sd=0.03).add(6).add(4, b0=1.5).add(b0=1.5, b1=4).add(3, machine=2, b0=1.5)
    failed = 0
    for night, values in enumerate(suite.nights):
        rows = "".join(f"{name},{value!r},ms\n" for name, value in values.items())
        work.write("in/a.csv", "name,value,unit\n" + rows)
        flags = f"--history history --date 2025-01-{night + 1:02} --gate"
        failed += work.run(f"report in --formats csv {flags}", status=None).returncode == 1
    assert failed >= 5
    assert replay(work)["How"][0]["Failed"] == str(failed)


def test_runs_before_the_last_ones_tell_nothing(work):
    """On its second night, a history cannot tell a slow runner from a regression."""
    Suite(work).add(60).add(machine=1.5).store()
    assert replay(work, "--last 2")["How"][0]["Failed"] == "0"
    assert replay(work)["How"][0]["Failed"] == "1"


def test_each_set_of_labels_has_a_row(work):
    Suite(work).add(5).store()
    work.run("history import history past.csv --label machine=arm")
    rows = replay(work)["How"]
    assert sorted((row["Labels"], row["Runs"], row["False rate"]) for row in rows) == [
        ("All", "10", "–"),
        ("machine=arm", "5", "–"),
        ("–", "5", "–"),
    ]


def test_bad_requests_are_usage_errors(work):
    assert "is not a history folder" in work.run("history replay none", status=2).stderr
    work.write("history/notes.txt", "")
    assert "holds no run" in work.run("history replay history").stdout
    assert "--last needs" in work.run("history replay history --last 2.5", status=2).stderr
