"""Runs the end-to-end cases in cases/*.yaml. docs/architecture.md describes their format."""

import math
import re
import shutil

import pytest
import yaml

from harness import FIXTURES, ROOT

CASE_KEYS = {"name", "files", "fixtures", "before", "run", "env", "exit", "rows", "has", "lacks",
             "absent"}
ROW_KEYS = {"table", "where", "count", "equal", "total"}


def load_cases():
    for path in sorted([*ROOT.glob("tests/cases/*.yaml"), *ROOT.glob("formats/samples/*.yaml")]):
        for case in yaml.safe_load(path.read_text("utf-8")):
            yield pytest.param(case, id=f"{path.stem}: {case['name']}")


def matches(cell, wanted):
    """null is an empty cell, [low, high] a range, and /text/ a regular expression."""
    if wanted is None or isinstance(wanted, bool):
        return cell == {None: "", True: "true", False: "false"}[wanted]
    if isinstance(wanted, str):
        is_pattern = len(wanted) > 2 and wanted[0] == wanted[-1] == "/"
        return bool(re.search(wanted[1:-1], cell)) if is_pattern else cell == wanted
    if not re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", cell):
        return False
    if isinstance(wanted, list):
        return wanted[0] <= float(cell) <= wanted[1]
    return math.isclose(float(cell), wanted, rel_tol=1e-6, abs_tol=1e-15)


def check_rows(work, expected):
    assert set(expected) <= ROW_KEYS
    table = work.table(expected["table"])
    rows = [row for row in table
            if all(matches(row[k], v) for k, v in expected.get("where", {}).items())]
    if "count" in expected:
        assert len(rows) == expected["count"], f"{expected} among {table}"
    else:
        assert rows, f"no row for {expected} among {table}"
    for column, wanted in expected.get("equal", {}).items():
        for row in rows:
            assert matches(row[column], wanted), f"{column} should be {wanted!r} in {row}"
    for column, wanted in expected.get("total", {}).items():
        total = math.fsum(float(row[column] or 0) for row in rows)
        assert matches(repr(total), wanted), f"{column} adds up to {total}, not {wanted}"


def output(work, result, name):
    if name in ("stdout", "stderr"):
        return getattr(result, name)
    return work.pdf_text(name) if name.endswith(".pdf") else work.text(name)


def as_list(value):
    return value if isinstance(value, list) else [value]


@pytest.mark.parametrize("case", load_cases())
def test_case(work, case):
    assert set(case) <= CASE_KEYS and set(case) & {"rows", "has", "lacks", "absent"}
    for name in as_list(case.get("fixtures", [])):
        source, target = FIXTURES / name, work.folder / "in" / (FIXTURES / name).name
        target.parent.mkdir(exist_ok=True)
        (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
    for name, content in case.get("files", {}).items():
        work.write(f"in/{name}", content)
    for command in as_list(case.get("before", [])):
        work.run(command)
    result = work.run(case.get("run", "report in"), case.get("exit", 0), case.get("env"))
    for expected in case.get("rows", []):
        check_rows(work, expected)
    for key in ("has", "lacks"):
        for name, patterns in case.get(key, {}).items():
            text = output(work, result, name).replace("\u00a0", " ")
            for pattern in as_list(patterns):
                found = re.search(pattern, text, re.MULTILINE)
                assert bool(found) == (key == "has"), f"{name} {key} /{pattern}/?\n{text[:3000]}"
    for name in as_list(case.get("absent", [])):
        assert not (work.folder / name).exists()
