"""A broken file gives a located message, costs only itself, and never yields a wrong number."""

import gzip
import os
import random
import re

import pytest

from harness import SAMPLES
from specimens import GOOD, json_text, obey_permissions, read_inputs, statuses, values

TABLE = "name,unit,value\na,s,12.345\nb,s,23.456\nc,s,34.567\n"
NCCL = """\
#                                                 out-of-place                   in-place
#  size  count   type  redop  root    time  algbw  busbw #wrong    time  algbw  busbw #wrong
#   (B) (elements)                    (us) (GB/s) (GB/s)           (us) (GB/s) (GB/s)
  40960  10240  float    sum    -1   20.48   2.00   2.00      0   25.60   1.60   1.60      0
  81920  20480  float    sum    -1   32.00   2.56   2.56      0   40.96   2.00   2.00      0
"""
BENCHMARKS = ("benchmarks", "value")

# The file's name and content, the table and column of its results, and the right values.
CUT_FILES = {
    "decimals": ("a.csv", TABLE, *BENCHMARKS, {12.345, 23.456, 34.567}),
    "whole numbers": ("a.csv", "name,unit,value\na,s,1234\nb,s,2345\nc,s,3456\nd,s,4567\n",
                      *BENCHMARKS, {1234, 2345, 3456, 4567}),
    "exponents": ("a.csv", "name,unit,value\na,s,1.25e-03\nb,s,2.25e-11\n",
                  *BENCHMARKS, {1.25e-3, 2.25e-11}),
    "unit last": ("a.csv", "name,value,unit\na,500,ms\nb,250,ms\n", *BENCHMARKS, {0.5, 0.25}),
    "trailing separators": ("a.csv", "name,unit,value\na,s,125,\nb,s,375,\n",
                            *BENCHMARKS, {125, 375}),
    "a gap above": ("a.csv", "name,unit,value\na,s,1.25\nb,s,\nc,s,3.75\n",
                    *BENCHMARKS, {1.25, 3.75}),
    "UTF-16": ("a.csv", TABLE.encode("utf-16"), *BENCHMARKS, {12.345, 23.456, 34.567}),
    "gzip": ("a.csv.gz", gzip.compress(TABLE.encode()), *BENCHMARKS, {12.345, 23.456, 34.567}),
    "JSON": ("a.json", json_text({"a": 12.5, "b": 125}), *BENCHMARKS, {12.5, 125}),
    "Go": ("a.txt",
           "BenchmarkA-8 \t 10\t 1500000000 ns/op\nBenchmarkB-8 \t 10\t 2500000000 ns/op\n",
           *BENCHMARKS, {1.5, 2.5}),
    "nccl-tests": ("all_reduce.log", NCCL, "collective_points", "time_us",
                   {20.48, 25.6, 32, 40.96}),
    "ninja": (".ninja_log", "# ninja log v5\n0\t1250\t1\ta.o\t1111111111111111\n"
              "0\t2750\t2\tb.o\t2222222222222222\n", "build_cost", "duration_s", {1.25, 2.75}),
}


def messages_by_path(work, severities=("warning", "error")):
    return {row["path"]: row for row in work.table("diagnostics") if row["severity"] in severities}


@pytest.mark.parametrize("kind", CUT_FILES)
def test_cut_at_every_byte(work, kind):
    """A row cut within its last field looks whole, and a note says that it was trusted."""
    name, content, table, column, right = CUT_FILES[kind]
    data = content if isinstance(content, bytes) else content.encode()
    for length in range(len(data) + 1):
        work.write(f"in/{length}/{name}", data[:length])
    read_inputs(work, status=None)
    trusted = {row["path"] for row in work.table("diagnostics") if row["code"] == "no-line-end"}
    found = {round(float(row[column]), 15) for row in work.table(table)
             if row[column] and row.get("source") not in trusted}
    assert found == right
    told = messages_by_path(work)
    for path, status in statuses(work).items():
        assert status in ("read", "skipped") or path in told


def test_each_sample_format_cut_anywhere(work, sample):
    one_each = {row["reader"]: row["path"] for row in sample.table("inputs")
                if row["status"] == "read"}
    chance = random.Random(11)
    for reader, path in one_each.items():
        data = (SAMPLES.parent / path).read_bytes()
        for length in chance.sample(range(len(data)), 12):
            work.write(f"in/{reader}{length}/{path}", data[:length])
    work.write("in/good.csv", GOOD)
    read_inputs(work, status=3)
    assert values(work)["sound"] == 2.5
    told = messages_by_path(work)
    for path, status in statuses(work).items():
        is_passed_over = status == "skipped" and not path.endswith(".json")
        assert path in told or status == "read" or is_passed_over


def flip_a_bit(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1:]


@pytest.mark.parametrize("name, content, status, message", [
    ("a.csv", "", 0, "a.csv: warning: .*empty"),
    ("a.CSV", " \n\n", 0, "a.CSV: warning: .*empty"),
    ("a.csv", "name,val", 0, "a.csv: warning: .*ends within its first line"),
    ("a.csv", "name,value,unit\n", 3, "a.csv: error: .*no usable row"),
    ("a.csv", bytes(range(256)) * 4, 0, "a.csv: warning: .*not text"),
    ("a.csv", TABLE + "\0" * 4096, 3, "a.csv:5: error: .*NUL"),
    ("a.csv", TABLE + '"d,s,1\ne,s,2\n', 3, "a.csv:5: error: .*quote"),
    ("a.csv.gz", flip_a_bit(gzip.compress(TABLE.encode()), -6), 3, "a.csv.gz.*: error: .*damaged"),
    ("a.csv.gz", gzip.compress(TABLE.encode())[:-3], 3, "a.csv.gz.*: error: .*cut short"),
    ("a.json", '{"context": {"date": "20', 0, "a.json: warning: .*cut short"),
    ("a.json", json_text({"a": 1}).replace("9", "9 9"), 3, "a.json:2: error: .*not valid"),
], ids=lambda value: value[:24] if isinstance(value, str) else "")
def test_broken_file_costs_only_itself(work, name, content, status, message):
    work.write("in/good.csv", GOOD)
    work.write(f"in/{name}", content)
    assert re.search(f"^in/{message}", read_inputs(work, status=status).stderr, re.MULTILINE)
    assert values(work) == {"sound": 2.5}


@pytest.mark.parametrize("cell", ["NaN", "inf", "-Infinity", "1e999", "1e200", "-3", "0x10", "1 2"])
def test_unusable_value_reaches_no_result(work, cell):
    work.write("in/a.csv", f"{GOOD}sound,{cell},s\n")
    assert "in/a.csv:3: warning" in work.run().stderr
    assert values(work) == {"sound": 2.5}
    assert not re.search(r'="[^"]*\b(nan|inf)\b', work.text("report/index.html"))


@pytest.mark.parametrize("word", ["NaN", "-nan", "Infinity", "-inf", "1e999", "9" * 30, "null"])
def test_unusable_json_value_reaches_no_result(work, word):
    work.write("in/a.json", json_text({"a": 2, "b": 777}).replace("777", word))
    assert "in/a.json:3: warning" in read_inputs(work).stderr
    assert values(work) == {"a": 2}


def test_pipes_and_links_are_not_followed(work):
    folder = work.write("in/good.csv", GOOD).parent
    work.write("outside/private.csv", "name,value,unit\nprivate,1,s\n")
    os.mkfifo(folder / "pipe.csv")
    links = {"loop": "loop", "dangling": "none", "up": "..", "file.csv": "../outside/private.csv"}
    for name, target in {**links, "self": ".", "twin.csv": "good.csv"}.items():
        (folder / name).symlink_to(target)
    read_inputs(work)
    assert [(row["name"], row["n"]) for row in work.table("benchmarks")] == [("sound", "1")]
    assert set(messages_by_path(work)) == {f"in/{name}" for name in [*links, "pipe.csv"]}


@pytest.mark.parametrize("command", [
    "report pipe", "report in --baseline pipe", "report in -c pipe", "report in --history pipe",
    "history import history pipe", "verify pipe in", "ops pipe"])
def test_pipe_named_on_the_command_line_does_not_hang(work, command):
    work.write("in/good.csv", GOOD)
    os.mkfifo(work.folder / "pipe")
    result = work.run(command, status=None)
    assert result.returncode in (2, 3) and result.stderr.startswith("pipe: ")


@pytest.mark.parametrize("locked, mode, named", [
    ("in/sub/a.csv", 0o000, "in/sub/a.csv"), ("in/sub", 0o000, "in/sub"),
    ("in/sub", 0o400, "in/sub/a.csv")])
def test_unreadable(work, locked, mode, named):
    work.write("in/good.csv", GOOD)
    work.write("in/sub/a.csv", TABLE)
    (work.folder / locked).chmod(mode)
    errors = read_inputs(work, status=3, preexec_fn=obey_permissions).stderr
    (work.folder / locked).chmod(0o700)
    assert f"{named}: error: cannot be opened: Permission denied" in errors
    assert values(work) == {"sound": 2.5}


def test_damaged_runs_cost_the_history_only_themselves(work):
    work.write("in/good.csv", GOOD)
    read_inputs(work, "--history history --run-id first --date 2025-12-01")
    data = next((work.folder / "history").glob("*.run")).read_bytes()
    for length in range(len(data) - 1):
        work.write(f"history/cut{length}.run", data[:length])
    work.write("history/changed.run", data.replace(b"2.5", b"3.5"))
    os.mkfifo(work.folder / "history/pipe.run")
    errors = read_inputs(work, "--history history --no-record -v").stderr
    assert errors.count("this run is left out of the history") == len(data) + 1
    assert [row["baseline"] for row in work.table("changes")] == ["2.5"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9],
                                    lambda data: b"\0" * len(data)], ids=["empty", "cut", "zeros"])
def test_damaged_run_is_stored_again(work, damage):
    work.write("in/good.csv", GOOD)
    read_inputs(work, "--history history --run-id first")
    [(name, data)] = work.snapshot("history").items()
    work.write(f"history/{name}", damage(data))
    assert "stored again" in read_inputs(work, "--history history --run-id first").stderr
    assert work.snapshot("history") == {name: data, f"{name}.damaged": damage(data)}


def test_run_of_a_later_format_is_not_replaced(work):
    work.write("in/good.csv", GOOD)
    read_inputs(work, "--history history --run-id first")
    [name] = work.snapshot("history")
    work.write(f"history/{name}", "# benchfolio history 99\n")
    read_inputs(work, "--history history --run-id first")
    assert work.snapshot("history") == {name: b"# benchfolio history 99\n"}


def test_a_compressed_manual_is_no_damaged_result(work):
    work.write("in/a.csv", TABLE)
    work.write("in/manual.pdf.gz", gzip.compress(bytes(range(256)) * 4))
    assert "warning" not in work.run("report in --formats csv --strict").stderr
