"""A tool's output is found inside Markdown and far into a log. All of it is made up."""

import pytest
import yaml

from harness import ROOT

SENTENCE = "This sentence tells the reader how the program is meant to be used.\n"
WRK = """```
Running 5s test @ http://localhost/ping
  1 threads and 4 connections
    Latency     1.00ms  100.00us   3.00ms   70.00%
  20000 requests in 5.00s, 2.00MB read
Requests/sec:   4000.00
```
"""
TABLE = "| model | test | t/s |\n|---|---|---|\n" + "".join(
    f"| tiny | pp{length} | 4000.00 ± 1.50 |\n" for length in range(1, 21)
)


@pytest.mark.parametrize(
    ("name", "text", "is_read"),
    [
        ("run.md", f"# First run\n{WRK}", True),
        ("run.md", SENTENCE * 8 + TABLE, True),
        ("results.md", SENTENCE * 8 + WRK, True),
        ("run.md", "```\nBenchmarkSum-8  100  30 ns/op\n```\n", True),
        ("README.md", WRK, False),
        ("load.md", SENTENCE * 8 + WRK, False),
        ("load.md", "这句话说明了应该怎样使用这个程序。\n" * 10 + WRK, False),
        ("docs/load.md", SENTENCE + WRK, False),
    ],
)
def test_markdown_is_read_unless_it_is_a_manual(work, name, text, is_read):
    work.write("in/other.csv", "name,value\na,1\n")
    work.write(f"in/{name}", text)
    work.run("report in --formats csv")
    assert (f"in/{name}" in {row["source"] for row in work.table("benchmarks")}) == is_read


@pytest.mark.parametrize(
    ("cases", "name", "before"),
    [
        ("formats/samples/sysbench.yaml", "cpu.txt", "Test execution"),
        ("formats/samples/gromacs.yaml", "md.log", "               Core t"),
        ("formats/samples/hpl.yaml", "s.out", "T/V"),
        ("tests/cases/tools_text.yaml", "new.txt", "  █ THRESHOLDS"),
        ("tests/cases/tools_text.yaml", "a.txt", "db: (groupid"),
        ("tests/cases/tools_text.yaml", "Hashes-report-github.md", "BenchmarkDotNet"),
    ],
)
def test_a_summary_is_found_after_many_lines_of_progress(work, cases, name, before):
    samples = yaml.safe_load((ROOT / cases).read_text("utf-8"))
    text = next(case["files"][name] for case in samples if name in case["files"])
    assert before in text

    def results(log):
        work.write("in/run.log", log)
        work.run("report in --formats csv")
        return [(row["name"], row["metric"], row["value"]) for row in work.table("benchmarks")]

    progress = "".join(f"[ {second}s ] still running\n" for second in range(20000))
    assert results(text.replace(before, progress + before, 1)) == results(text)
