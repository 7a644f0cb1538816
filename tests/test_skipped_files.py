"""Skipped results are told and counted; files that only quote results pass in silence."""

import pytest

from harness import ROOT
from specimens import GOOD, json_text, read_inputs, statuses, values

GO = "BenchmarkQuoted-8 \t 10\t 1500 ns/op\n"
PROSE = "The runner repeats each case until the time of a single call is known well.\n"


@pytest.mark.parametrize("name, content, reason, hint", [
    ("night.xlsx", b"PK\x03\x04\x14\0\0\0", "workbook", "CSV"),
    ("run.nsys-rep", b"NVIDIA\0\0", "Nsight Systems", "nsys stats"),
    ("run.ncu-rep", b"NVR\0", "Nsight Compute", "ncu --import"),
    ("grid.csv", "p,q\n1,2.5\n2,3.5\n", "table of numbers", "inputs.tables"),
    ("trace.json", '{"schemaVersion": 1, "traceEvents": [{"ph": "X", "cat": "cpu_op", '
     '"name": "aten::mm", "ts": 1, "dur": 2}]}', "no GPU events", "CUDA"),
])
def test_skipped_results_are_told_and_counted(work, name, content, reason, hint):
    work.write("in/good.csv", GOOD)
    work.write(f"in/{name}", content)
    assert "(1 file read, 1 skipped, 1 warning)" in work.run("in --formats csv,html").stderr
    [message] = [row for row in work.table("diagnostics") if row["severity"] == "warning"]
    assert reason in message["message"] and hint in message["hint"]
    assert "may hold results was skipped" in work.text("report/index.html")
    assert reason in work.run(f"report in/{name}", status=2).stderr


@pytest.mark.parametrize("name, content, reason", [
    ("bench_test.go", f"/*\n{GO}*/\n", "source code"),
    ("parse.rb", f"SAMPLE = <<END\n{json_text({'quoted': 1})}END\n", "source code"),
    ("run-all", f"#!/bin/sh\ncat <<END\n{GO}END\n", "source code"),
    ("README", GO, "a manual"),
    ("guide.md", f"{PROSE * 6}```\n{json_text({'quoted': 1})}```\n", "a manual"),
    ("page.html", f"<pre>\n{GO}</pre>\n", "a manual"),
])
def test_quoted_results_are_not_results(work, name, content, reason):
    work.write("in/good.csv", GOOD)
    work.write(f"in/{name}", content)
    read_inputs(work, "--strict")
    assert values(work) == {"sound": 2.5}
    assert {row["path"]: row["reason"] for row in work.table("inputs")}[f"in/{name}"] == reason


def test_a_manual_named_as_a_path_is_read(work):
    work.write("README", GO)
    work.run("report README --formats csv")
    assert list(values(work).values()) == [1.5e-6]


def test_own_source_holds_no_results(work):
    work.write("in/good.csv", GOOD)
    folders = [ROOT / name for name in ("src", "docs", "tools", "templates", "tests/cases")]
    work.run(["report", "in", *folders, "--formats", "csv", "--strict"])
    assert [path for path, status in statuses(work).items() if status != "skipped"] == [
        "in/good.csv"]


def test_macos_files_pass_in_silence(work):
    work.write("in/good.csv", GOOD)
    for name in ("._good.csv", ".DS_Store", "__MACOSX/in/._good.csv"):
        work.write(f"in/{name}", b"\0\5\x16\7\0\2\0\0Mac OS X")
    read_inputs(work, "--strict")
    assert list(statuses(work)) == ["in/good.csv"]


def test_repeated_warnings_are_capped(work):
    work.write("in/good.csv", GOOD)
    work.write("in/z.csv", f"{GOOD}odd,x,s\n")
    for number in range(100):
        work.write(f"in/empty{number}.csv", "")
    errors = work.run("in --formats csv,html").stderr
    assert errors.count("is empty") == 20 and "80 more" in errors and "z.csv:3" in errors
    assert "z.csv:3" in work.text("report/index.html")
    assert sum(row["code"] == "unrecognised" for row in work.table("diagnostics")) == 100
    assert read_inputs(work, "-v").stderr.count("is empty") == 100
