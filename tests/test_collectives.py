"""Collectives: cases whose inputs are made by code."""

import os

import numpy
import pytest

from harness import FIXTURES

PREFIXES = ["[1,0]<stdout>:", " 3: ", "2026-01-01T02:00:00.1234567Z ", "2026-01-01T02:00:00+01:00 ",
            "[2026-01-01 02:00:00] ", "node-7: "]


def fixture(name):
    return (FIXTURES / "collectives" / name).read_text("utf-8")


def sendrecv_log(times_by_size):
    rows = [f"{size} {size // 4} float sum -1 {time:.2f} " + f"{size / time / 1000:.2f} " * 2 + "0"
            for size, time in times_by_size.items()]
    return "\n".join(["# Collective test starting: sendrecv_perf", *rows, ""])


def points(work):
    work.run("report in --strict --formats csv")
    return [{**row, "line": None} for row in work.table("collective_points")]


@pytest.mark.parametrize("name", ["2017.txt", "2026.txt", "split.txt", "rccl.txt", "osu.txt"])
def test_prefixes_change_nothing(work, name):
    work.write("in/a.log", fixture(name))
    plain = points(work)
    for prefix in PREFIXES:
        work.write("in/a.log", "".join(prefix + line for line in fixture(name).splitlines(True)))
        assert points(work) == plain, prefix


def test_table_after_megabytes_of_debug_output(work):
    chatter = "alpha:71:71 [0] NCCL INFO Channel 00/02 : 0 1\n" * 60000
    work.write("in/a.log", chatter + fixture("2026.txt"))
    assert len(points(work)) == 4


def test_no_cut_gives_a_wrong_number(work):
    text = fixture("2017.txt")
    for length in range(text.index("     1000000        250000"), len(text)):
        work.write(f"in/{length}.log", text[:length])
    work.run("report in --formats csv", status=3)
    read = {(row["time_us"], row["busbw_gb_s"]) for row in work.table("collective_points")}
    assert read == {("250", "6"), ("200", "7.5"), ("400", "7.5"), ("286", "10.49")}


def test_fit_against_numpy(work):
    sizes = numpy.array([2**10, 2**14, 2**18, 2**22, 2**26])
    times = numpy.array([20.5, 19.75, 27.0, 101.5, 1390.25])
    work.write("in/a.log", sendrecv_log(dict(zip(sizes, times))))
    work.run("report in --strict --formats csv")
    (slope, latency), covariance = numpy.polyfit(sizes, times, 1, w=1 / times, cov=True)
    misfit = numpy.sqrt(numpy.mean(((latency + slope * sizes) / times - 1) ** 2))
    expected = {"fit_latency_us": latency, "fit_latency_se_us": covariance[1, 1] ** 0.5,
                "fit_algbw_gb_s": 1e-3 / slope, "fit_error_pct": 100 * misfit,
                "fit_algbw_se_gb_s": 1e-3 * covariance[0, 0] ** 0.5 / slope**2}
    [series] = work.table("collective_series")
    assert {key: float(series[key]) for key in expected} == pytest.approx(expected)


def test_slow_pairs_are_named_among_200(work):
    for pair in range(200):
        speed = {17: 0.5, 140: 0.8}.get(pair, 1 + (pair % 5 - 2) / 100)
        times = {2**n: 2**n / 40000 / speed for n in range(22, 30)}
        work.write(f"in/pair{pair}.log", sendrecv_log(times))
    work.run("report in --strict")
    slow = {row["label"]: float(row["of_median_pct"])
            for row in work.table("collective_groups") if row["slow"] == "true"}
    assert slow == pytest.approx({"pair17": 50, "pair140": 80}, rel=1e-3)
    assert "pair17 and pair140" in work.text("report/summary.md")
    assert work.text("report/index.html").count("<figure") < 10


def test_the_newest_sweep_is_taken(work):
    work.write("a.log", "1000000 250000 float sum -1 50.00 20.00 30.00 0\n")
    for folder, lanes, modified in [("a", 4, 100), ("b/c", 8, 300), ("d", 16, 200)]:
        path = work.write(f"in/{folder}/yali_sweep.csv",
                          f"actual_bytes,lanes,bus_bw_gbps\n1000000,{lanes},60\n")
        os.utime(path, (modified, modified))
    work.run("collectives --results-root in --nccl-log a.log --out out.csv")
    assert work.text("out.csv").endswith(",2.0000,100.00,8,,,\n")
