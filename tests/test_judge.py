"""The gate's statistics, on made-up histories of 20 series whose true changes are known."""

import re

import pytest

from harness import BUILD, tool
from made_up_nights import NAMES, Suite


def test_a_slow_runner_is_no_regression(work):
    suite = Suite(work).add_unequal_runners(40)
    rows = suite.judge(suite.draw(machine=1.4))
    assert {(row["verdict"], row["whole_run"]) for row in rows.values()} == {
        ("inconclusive", "true")
    }
    usual = sorted(night["b0"] for night in suite.nights[-20:])[10] / 10
    assert float(rows["b0"]["machine_pct"]) == pytest.approx(100 * (1.4 / usual - 1), abs=4)


def test_a_fast_runner_hides_no_regression(work):
    suite = Suite(work).add_unequal_runners(40)
    assert suite.regressed(suite.draw(machine=0.85, b3=1.2)) == ["b3"]


def test_a_series_that_ignores_the_runner_is_not_corrected_for_it(work):
    suite = Suite(work).add_unequal_runners(40)
    for night in suite.nights:
        night["sleep"] = suite.random.gauss(100, 1)
    assert suite.regressed({**suite.draw(machine=1.35), "sleep": 135}) == ["sleep"]


def test_results_that_miss_a_general_gain_have_not_regressed(work):
    suite = Suite(work).add(30)
    assert suite.regressed(suite.draw(**dict.fromkeys(NAMES[:15], 0.5))) == []


@pytest.mark.parametrize("nights", [3, 30])
def test_a_whole_slow_run_fails(work, nights):
    suite = Suite(work).add(nights)
    rows = suite.judge(suite.draw(machine=2, b0=10))
    assert {row["verdict"] for row in rows.values()} == {"regressed"}
    assert [name for name, row in rows.items() if row["whole_run"] == "false"] == ["b0"]
    remark = "; only 3 earlier nights" if nights == 3 else ""
    assert re.fullmatch(r"the whole run was (9\d|10\d)% slower" + remark, rows["b1"]["evidence"])


@pytest.mark.parametrize("spike", [1.3, 3])
def test_a_spike_excuses_no_tenfold_change(work, spike):
    suite = Suite(work).add(10).add(b0=spike, b1=12).add(20)
    assert suite.regressed(suite.draw(b0=10)) == ["b0"]


def spiky(work):
    suite = Suite(work)
    for night in range(40):
        suite.add(**{NAMES[1 + night % 19]: suite.random.uniform(1.2, 1.8)})
    return suite.add(2)


def test_where_others_spike_a_first_spike_waits_for_a_second_night(work):
    suite = spiky(work)
    row = suite.judge(suite.draw(b0=1.5))["b0"]
    assert row["verdict"] == "inconclusive" and "may be a spike" in row["evidence"]
    assert suite.regressed(suite.draw(b0=1.5), "--no-record --set changes.confirm=none") == ["b0"]
    assert suite.add(b0=1.5).regressed(suite.draw(b0=1.5)) == ["b0"]


def test_a_night_on_which_many_results_jump_excuses_more(work):
    suite = spiky(work)
    assert suite.regressed(suite.draw(b0=1.78)) == ["b0"]
    jumps = dict(zip(NAMES[1:13], [0.55, 1.6] * 6))
    assert suite.regressed(suite.draw(b0=1.78, **jumps)) == []


def test_where_nothing_spikes_many_results_fail_at_once(work):
    suite = Suite(work).add(30)
    assert suite.regressed(suite.draw(**dict.fromkeys(NAMES[:7], 1.3))) == NAMES[:7]


def test_a_regression_does_not_pass_on_its_second_night(work):
    assert first_failure(spiky(work), 1.78, 4) == [1, 2, 3]


def first_failure(suite, factor, nights):
    """The nights, from 1, on which a lasting step of b0 is a regression."""
    red = []
    for night in range(1, nights + 1):
        values = suite.draw()
        values["b0"] = 10 * factor
        red += [night] * ("b0" in suite.regressed(values))
        suite.nights.append(values)
    return red


def test_a_clear_step_fails_for_three_nights(work):
    assert first_failure(Suite(work).add(30), 1.5, 8) == [1, 2, 3]


@pytest.mark.parametrize("sd, latest", [(0.035, 3), (0.045, 6)])
def test_successive_nights_add_up(work, sd, latest):
    red = first_failure(Suite(work, sd).add(40), 1.15, latest)
    assert red and red[0] > 1


def test_a_second_mode_is_no_regression(work):
    suite = Suite(work)
    for mode in "1121112211211112112211121121111":
        suite.add(b0=int(mode))
    assert suite.regressed(suite.draw(b0=2)) == []
    assert suite.add(b0=2).regressed(suite.draw(b0=2)) == []
    assert suite.regressed(suite.draw(b0=10)) == ["b0"]


@pytest.mark.parametrize(
    "unit, value, fails", [("ns", 3, False), ("ms", 3, False), ("ns", 6, True), ("allocs", 3, True)]
)
def test_one_tick_of_a_coarse_timer_is_no_regression(work, unit, value, fails):
    suite = Suite(work).add(30)
    for night in suite.nights:
        night["tiny"] = 2
    assert suite.regressed({**suite.draw(), "tiny": value}, unit=unit) == ["tiny"] * fails


@pytest.mark.parametrize("nights", [1, 2, 4])
def test_a_young_history_takes_its_noise_from_all_series(work, nights):
    suite = Suite(work, sd=0.08).add(nights)
    assert suite.regressed(suite.draw()) == []
    assert suite.regressed(suite.draw(b0=3)) == ["b0"]


@pytest.mark.parametrize("nights", [1, 3, 30])
@pytest.mark.parametrize("series", [1, 20])
def test_confirm_all_waits_at_any_age(work, nights, series):
    suite = Suite(work).add(nights)
    flags = "--no-record --set changes.confirm=all"
    first, second = (dict(list(suite.draw(b0=3).items())[:series]) for _ in range(2))
    row = suite.judge(first, flags)["b0"]
    assert row["verdict"] == "inconclusive" and "needs a second night" in row["evidence"]
    suite.nights.append(first)
    assert suite.regressed(second, flags) == ["b0"]


@pytest.mark.parametrize("unit, sign", [("ms", 1), ("op/s", -1)])
def test_the_detectable_change_is_where_the_verdict_turns(work, unit, sign):
    suite = Suite(work, sd=0.03).add(30)
    values = Suite(work, sd=0).draw()
    row = suite.judge(values, unit=unit)["b0"]
    least = float(row["detectable_pct"]) / 100
    assert 0.09 < least < 0.3  # 3 to 10 standard deviations
    for share, expected in (0.85, []), (1.15, ["b0"]):
        values["b0"] = 10 * (1 + sign * share * least)
        assert suite.regressed(values, unit=unit) == expected


@pytest.mark.parametrize("high_nights, expected", [([], ["heap"]), ([3, 9, 16, 22, 30], [])])
def test_an_amount_with_a_second_mode_is_not_exact(work, high_nights, expected):
    suite = Suite(work)
    suite.nights = [{"heap": 130 if night in high_nights else 100} for night in range(40)]
    suite.nights.append({"heap": 130})
    assert suite.regressed({"heap": 130}, unit="allocs") == expected


def test_values_around_zero_are_judged_by_their_differences(work):
    suite = Suite(work).add(30)
    for night in suite.nights:
        night["skew"] = suite.random.gauss(0, 1)
    assert suite.regressed({**suite.draw(), "skew": 2}, unit="allocs") == []
    assert suite.regressed({**suite.draw(), "skew": 12}, unit="allocs") == ["skew"]


@pytest.mark.unsanitized
def test_the_gate_reaches_its_figures_in_simulation():
    lines = tool(BUILD / "gate-simulation", 100, 60, 100).splitlines()[2:]
    rows = [[float(cell) for cell in re.findall(r"([\d.]+)%", line)] for line in lines]
    assert len(rows) == 4
    assert all(by_third >= 95 for _, _, _, by_third in rows)
    assert all(row[0] <= most for row, most in zip(rows, [3, 7, 10, 3]))
    assert rows[0][1] >= 95
