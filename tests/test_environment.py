"""The machine and build that harnesses record: reading it, storing it and naming its changes."""

import json

import pytest

from test_gate import codes, summary
from test_nightly import CALM, QUICK

GOOGLE_CONSOLE = """Running ./bench
Run on (4 X 2399.97 MHz CPU s)
Load Average: 0.52, 0.40, 0.31
***WARNING*** Library was built as DEBUG. Timings may be affected.
-----------------------------------------------------
Benchmark           Time             CPU   Iterations
-----------------------------------------------------
BM_Copy          7.73 ns         7.70 ns      9752343
"""
JMH_CONSOLE = """# JMH version: 1.37
# VM version: JDK 21.0.2, OpenJDK 64-Bit Server VM, 21.0.2+13
# VM invoker: /home/rack7/jdk/bin/java

Benchmark      Mode  Cnt   Score   Error  Units
Parser.small   avgt    5  12.500 ± 0.300  ns/op
"""
DOTNET = {
    "HostEnvironmentInfo": {
        "BenchmarkDotNetVersion": "0.14.0",
        "ProcessorName": "Chip 9",
        "PhysicalCoreCount": 4,
        "LogicalCoreCount": 8,
        "RuntimeVersion": ".NET 8.0.1",
        "Configuration": "DEBUG",
    },
    "Benchmarks": [{"Type": "T", "Method": "M", "Statistics": {"Mean": 5, "Median": 5}}],
}
NVBENCH_STATE = {"summaries": [{"tag": "nv/cold/time/gpu/mean", "data": [{"value": "0.001"}]}]}
NVBENCH = {
    "meta": {"version": {"nvbench": {}}},
    "devices": [{"name": "Card A"}, {"name": "Card A"}, {"name": "Card B"}],
    "benchmarks": [{"name": "copy", "states": [NVBENCH_STATE]}],
}


def asv(python):
    params = {"machine": "rack7", "cpu": "Chip 9", "num_cpu": "6", "python": python}
    return {"commit_hash": "ab", "params": params, "requirements": {}, "results": {"time_a": 1}}


def pyperf(version="3.12.1"):
    shared = {"hostname": "rack7", "cpu_model_name": "Chip 9", "cpu_count": 2}
    shared |= {"python_implementation": "cpython", "python_version": version}
    run = {"metadata": {"load_avg_1min": 0.25}, "values": [1, 1.1]}
    own = {"name": "loop", "python_cflags": "-g -Og -Wall"}
    return {"metadata": shared, "benchmarks": [{"metadata": own, "runs": [run]}]}


@pytest.mark.parametrize(
    "content, expected",
    [
        (GOOGLE_CONSOLE, {"cores": "4", "clock_mhz": "2400", "load": "0.52", "build": "debug"}),
        (JMH_CONSOLE, {"compiler": "OpenJDK 64-Bit Server VM 21.0.2"}),
        (DOTNET, {"cpu": "Chip 9", "cores": "8", "compiler": ".NET 8.0.1", "build": "debug"}),
        (NVBENCH, {"gpu": "Card A; Card B"}),
        (asv("3.12"), {"cpu": "Chip 9", "cores": "6", "compiler": "Python 3.12"}),
        (asv("/home/rack7/bin/python"), {"cpu": "Chip 9", "cores": "6"}),
        (
            pyperf(),
            {"cpu": "Chip 9", "cores": "2", "compiler": "cpython 3.12.1"}
            | {"build": "debug", "load": "0.25"},
        ),
    ],
    ids=["google", "jmh", "dotnet", "nvbench", "asv", "asv-path", "pyperf"],
)
def test_what_each_harness_records(work, content, expected):
    work.write("in/out.txt", content if isinstance(content, str) else json.dumps(content))
    work.run("report in --history history --formats csv,md,json")
    (row,) = work.table("environment")
    assert {key: cell for key, cell in row.items() if cell and key != "source"} == expected
    assert ("debug-build" in codes(work)) == (expected.get("build") == "debug")
    written = work.snapshot("history") | work.snapshot("report")
    assert not any(b"rack7" in text for text in written.values())


def test_each_harness_of_a_run_is_watched_and_one_that_is_absent_is_no_change(work):
    def night(day, python, with_jmh):
        work.write(f"in{day}/python.json", json.dumps(pyperf(python)))
        if with_jmh:
            work.write(f"in{day}/java.txt", JMH_CONSOLE)
        work.run(f"report in{day} --history history --date 2025-01-0{day} {QUICK}")
        return summary(work)

    night(1, "3.12", True)
    assert "compiler from cpython 3.12 to cpython 3.13." in night(2, "3.13", True)
    assert "environment changed" not in night(3, "3.13", False)


def google(work, name, time=1, **context):
    benchmark = {"name": "a", "run_type": "iteration", "real_time": time, "time_unit": "s"}
    context = {"host_name": "rack7", "num_cpus": 8, "mhz_per_cpu": 3000} | context
    work.write(name, json.dumps({"context": context, "benchmarks": [benchmark]}))


def test_a_change_of_environment_is_named_and_marked(work):
    for night, cores in enumerate([8, 8, 4]):
        google(work, "in/g.json", num_cpus=cores, mhz_per_cpu=3000 + night)
        work.run(f"report in --history history --date 2025-01-0{night + 1} {QUICK}")
        assert ("cores from 8 to 4." in summary(work)) == (cores == 4)
    assert [bool(row["environment_change"]) for row in work.table("trends")] == [False, False, True]
    assert not any(b"rack7" in text for text in work.snapshot("history").values())
    work.write("all.csv", work.run("history export history").stdout)
    work.run("history import copy all.csv")
    assert work.snapshot("copy") == work.snapshot("history")


@pytest.mark.parametrize(
    "context, expected",
    [
        ({"library_build_type": "debug"}, ["debug-build"]),
        ({"load_avg": [7.5, 3, 1]}, ["loaded-machine"]),
        ({"library_build_type": "release", "load_avg": [1.2, 9, 9]}, []),
    ],
)
def test_a_debug_build_or_a_loaded_machine_is_a_warning(work, context, expected):
    google(work, "in/g.json", **context)
    work.run(f"report in {QUICK}")
    assert codes(work) == expected


def test_a_regression_keeps_the_change_of_environment_that_came_with_it(work):
    for night, time in enumerate(CALM[:8] + [200] * 5):
        google(work, "in/g.json", time, num_cpus=8 if time < 200 else 4)
        work.run(f"report in --history history --date 2025-01-{night + 1:02} {QUICK}")
        earlier = "in an earlier run: cores from 8 to 4. These got worse in that run: a · time."
        assert (earlier in summary(work)) == (night > 8)
    work.run("report --history history --current-run 2025-01-13 --formats html")
    assert "4 cores, 3,000\u00a0MHz" in work.text("report/index.html")
