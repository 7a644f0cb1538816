"""The benchmark runs and prints every row. Its times are never judged here."""

import re
import shutil
import sys
from importlib.util import find_spec

import pytest

from harness import ROOT, tool

IS_INSTALLED = shutil.which("time") and all(map(find_spec, ["pandas", "matplotlib", "weasyprint"]))


@pytest.mark.unsanitized
@pytest.mark.skipif(not IS_INSTALLED, reason="needs the packages of 'tools/setup bench'")
def test_tiny_benchmark_prints_every_row():
    # Not through tools/benchmark, whose set-up would rewrite build/ under the other tests.
    printed = tool(sys.executable, ROOT / "tools/bench/main.py", "--tiny")
    cost = r"[\d.]+ s, [\d,]+ MB"
    rows = re.findall(rf"^\| (\S+) \|.*\| {cost} \| {cost} \| [\d.]+ times ", printed, re.MULTILINE)
    beside_duckdb = ["plot", "long-table", "longer-table"]
    if not (shutil.which("duckdb") and shutil.which("gnuplot")):
        assert re.findall(r"^\| (\S+) [| ]* skipped: ", printed, re.MULTILINE) == beside_duckdb
        beside_duckdb = []
    assert rows == ["sample", "figures", "profile", "large-profile", "trace", "stacks", "many-ops",
                    "many-devices", "own-table", *beside_duckdb, "wide-table", "repeats", "records",
                    "gate", "changing-names", "site"]
    assert "Hardware: " in printed
