"""General benchmarks: statistics against SciPy, and the report's weight."""

import random
import re

import pytest
from scipy import stats

from harness import SAMPLES


def write_samples(work, samples):
    rows = [f"{name},{value!r},s\n" for name, values in samples.items() for value in values]
    work.write("in/results.csv", "name,value,unit\n" + "".join(rows))


def test_summaries_match_scipy(work):
    draw = random.Random(1)
    samples = {f"n{n}": [draw.lognormvariate(0, 0.3) for _ in range(n)]
               for n in (5, 6, 7, 8, 9, 10, 17, 30, 101, 2000)}
    write_samples(work, samples)
    work.run()
    rows = work.table("benchmarks")
    assert len(rows) == len(samples)
    for row in rows:
        values = sorted(samples[row["name"]])
        n = len(values)
        for column, percent in (("low", 25), ("value", 50), ("high", 75)):
            assert float(row[column]) == pytest.approx(stats.scoreatpercentile(values, percent))
        assert float(row["cv_pct"]) == pytest.approx(100 * stats.variation(values, ddof=1))
        ranks = [k for k in range(1, n // 2 + 1) if 2 * stats.binom.cdf(k - 1, n, 0.5) <= 0.05]
        interval = [float(row[end]) for end in ("ci_low", "ci_high") if row[end]]
        assert interval == ([values[max(ranks) - 1], values[n - max(ranks)]] if ranks else [])


@pytest.mark.parametrize("pattern, files", [("case{i}", 1), ("sweep/{i}", 1),
                                            ("family{family}/{size}", 1), ("case{i}", 500)])
def test_ten_thousand_benchmarks_stay_light(work, pattern, files):
    draw = random.Random(2)
    for file in range(files):
        names = [pattern.format(i=i + 1, family=i // 10, size=2 ** (i % 10))
                 for i in range(file, 10000, files)]
        rows = [f"{name},{draw.uniform(1, 9):.4f},ms\n" for name in names for _ in range(3)]
        work.write(f"in/{file}.csv", "name,value,unit\n" + "".join(rows))
    work.run()
    assert len(work.table("benchmarks")) == 10000
    assert (work.report / "index.html").stat().st_size < 1_000_000
    assert work.pdf_text().count("\f") < 20


def test_sample_has_no_warnings(work):
    work.run(["report", SAMPLES / "benchmarks", "--strict"])
    assert {row["harness"] for row in work.table("benchmark_files")} == {
        "Google Benchmark", "Go", "hyperfine", "CSV"}


def test_long_samples_have_a_table_of_their_own(work):
    values = {"long": [1000 + i / 8 for i in range(5000)], "short": [1.5, 2.5]}
    work.write("in/r.csv", "name,value,unit\n" + "".join(
        f"{name},{value},s\n" for name in values for value in values[name]))
    work.run("report in --formats csv")
    for table in ("benchmarks", "metrics"):
        cells = [row["samples"] for row in work.table(table)]
        assert cells == ["list 1 in long_samples.csv", "[1.5 2.5]"]
    assert [(row["list"], float(row["value"])) for row in work.table("long_samples")] == [
        ("1", value) for value in values["long"]]


def test_a_table_with_spaces_and_a_unit_needs_no_entry(work):
    work.write("out.dat", "threads time_ms\n1 80\n2 50\n")
    work.run("out.dat --formats csv")
    assert [float(row["value"]) for row in work.table("benchmarks")] == pytest.approx([0.08, 0.05])


@pytest.mark.parametrize("name, content, seconds", [
    ("train.log", "epoch 1 done in 12.5 ms, loss=3\nepoch 2 done in 13.5 ms, loss=2\n", [0.013]),
    ("out.txt", "# made by hand\n# N  blas\n 128  0.5\n 256  4\n", [0.5, 4]),
    ("r.csv", "kernel,n,y\ncopy,1,2.5\ncopy,2,4.5\n", [2.5, 4.5])])
def test_the_suggested_entry_reads_the_file(work, name, content, seconds):
    work.write(name, content)
    suggested = re.search(r"--set '.*?\]'", work.run(name, status=2).stderr)[0]
    work.run(f"{name} --formats csv {suggested}")
    assert [float(row["value"]) for row in work.table("benchmarks")] == pytest.approx(seconds)
