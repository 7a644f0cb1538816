"""The statistics of variants compared within a run."""

import math
import random
import statistics

import pytest
from scipy import stats


def compare(work, cases):
    """`cases` lists pairs of sample lists: the reference's, and the candidate's."""
    lines = ["system,case,rep,time_s"]
    for number, pair in enumerate(cases):
        for system, samples in zip(("Base", "Ours"), pair):
            lines += [f"{system},c{number},{rep},{value!r}" for rep, value in enumerate(samples)]
    work.write("in/r.csv", "\n".join(lines) + "\n")
    work.run("report in --formats csv")
    return sorted(work.table("benchmark_comparison"), key=lambda row: int(row["case"][1:]))


def draw(generator, median, count):
    return [median * math.exp(generator.gauss(0, 0.2)) for _ in range(count)]


def test_speedups_and_p_values_match_scipy(work):
    generator = random.Random(1)
    cases = [(draw(generator, 1.2, n), draw(generator, 1, n + 1)) for n in (5, 8, 12)]
    for row, (base, ours) in zip(compare(work, cases), cases, strict=True):
        ratio = statistics.median(base) / statistics.median(ours)
        assert float(row["speedup"]) == pytest.approx(ratio)
        exact = stats.mannwhitneyu(base, ours, method="exact")
        assert float(row["p"]) == pytest.approx(exact.pvalue)


@pytest.mark.parametrize("count", [5, 10, 40])
def test_the_interval_holds_the_true_speedup_in_about_95_of_100_cases(work, count):
    generator = random.Random(count)
    cases = [(draw(generator, 3, count), draw(generator, 1, count)) for _ in range(600)]
    rows = compare(work, cases)
    held = sum(float(row["ci_low"]) <= 3 <= float(row["ci_high"]) for row in rows)
    assert 0.92 <= held / len(cases) <= 0.99


def test_too_few_samples_give_no_interval(work):
    [row] = compare(work, [([4, 5, 6], [1, 2, 3])])
    assert (float(row["speedup"]), row["ci_low"], row["p"]) == (2.5, "", "")
