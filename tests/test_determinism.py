"""Seeded properties: what must not change the output, and what must read back exactly."""

import json
import os
import random
import re
import shutil
import subprocess

import pytest

from harness import SAMPLES, Workspace, tool
from specimens import csv_text, json_text, read_inputs, values


def assert_same_files(found, wanted):
    assert [name for name in {*found, *wanted} if found.get(name) != wanted.get(name)] == []


@pytest.mark.parametrize("seed, threads", [(1, 1), (2, 7)])
def test_order_of_files_and_thread_count(work, sample, seed, threads):
    files = sorted(path for path in SAMPLES.rglob("*") if path.is_file())
    random.Random(seed).shuffle(files)
    for path in files:
        copy = work.write(f"elsewhere/samples/{path.relative_to(SAMPLES)}", path.read_bytes())
        os.utime(copy, (seed, seed))
    work.run(f"report elsewhere/samples -j {threads} "
             "--history elsewhere/samples/history --no-record")
    assert_same_files(work.snapshot(), sample.snapshot())


def test_order_of_paths(work):
    chance = random.Random(3)
    paths = [work.write(f"job{n}/run/a.csv", f"name,value,unit\nsame,{n + 1},s\nb{n},1,s\n").parent
             for n in range(12)]
    reports = []
    for _ in range(3):
        chance.shuffle(paths)
        work.run(["report", *paths, "--formats", "html,csv,json,md"])
        reports.append(work.snapshot())
    assert len(work.table("benchmarks")) == 24
    assert reports[0] == reports[1] == reports[2]


@pytest.mark.unsanitized
def test_locale_and_time_zone(work, sample):
    """Turkish has a decimal comma and a dotless i, and this variant of it is not UTF-8."""
    made = shutil.which("localedef") and subprocess.run(
        ["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", work.folder / "tr_TR"],
        capture_output=True)
    if not made or made.returncode:
        pytest.skip("the package locales is not installed")
    turkey = {"LOCPATH": str(work.folder), "LC_ALL": "tr_TR", "LANGUAGE": "tr", "TZ": "WEST+11"}
    assert tool("locale", "decimal_point", env={**os.environ, **turkey}) == ",\n"
    work.run(["report", SAMPLES, "--history", SAMPLES / "history", "--no-record"], env=turkey)
    assert_same_files(work.snapshot(), sample.snapshot())


def random_benchmarks(seed):
    chance = random.Random(seed)
    letters = "ab ,;\"'\t\n\r=+-@#é夜😀\x01\x7f\u2028"
    return {f"{chance.choice('a=+-@')}{''.join(chance.choices(letters, k=8))}n{n}":
            chance.choice([chance.random() * 10 ** chance.randint(-30, 30),
                           chance.randint(1, 10 ** 9) / 1000, float(chance.getrandbits(60))])
            for n in range(300)}


def as_in_csv(name):
    """With a formula guarded and control characters escaped, as docs/limits.md says."""
    escaped = re.sub("[\r\x01\x7f\u2028]", lambda found: f"\\u{ord(found[0]):04x}", name)
    return f"'{escaped}" if name[0] in "=+-@" else escaped


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    work, benchmarks = Workspace(tmp_path_factory.mktemp("written")), random_benchmarks(4)
    work.write("in/a.json", json_text(benchmarks))
    work.run("report in --formats csv,json --history history --run-id 1")
    return work, benchmarks


def test_csv_reads_back_exactly(written):
    work, benchmarks = written
    assert values(work) == {as_in_csv(name): value for name, value in benchmarks.items()}


def test_json_reads_back_exactly(written):
    work, benchmarks = written
    table = json.loads(work.text("report/results.json"))["tables"]["benchmarks"]
    rows = [dict(zip((column["id"] for column in table["columns"]), row)) for row in table["rows"]]
    assert {row["name"]: float(row["value"]) for row in rows} == benchmarks


def test_stored_results_and_history_read_back_exactly(written):
    work, benchmarks = written
    work.run("report report/results.json -o again --formats csv --history history --no-record "
             "--run-id 2 --date 2026-02-01")
    assert work.table("benchmarks", "again") == work.table("benchmarks")
    changes = work.table("changes", "again")
    assert sorted(float(row["baseline"]) for row in changes) == sorted(benchmarks.values())


def test_csv_of_another_writer_is_read_exactly(work):
    benchmarks = {"x" + name.replace("\r", ""): v for name, v in random_benchmarks(5).items()}
    work.write("in/a.csv", csv_text([("name", "value", "unit")]
                                    + [(name, value, "B") for name, value in benchmarks.items()]))
    read_inputs(work, "--strict")
    assert values(work) == {as_in_csv(name): value for name, value in benchmarks.items()}
