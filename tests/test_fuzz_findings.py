"""Replays the inputs with which fuzzing once found a fault: fuzz/findings/TARGET/NAME."""

import re
import sys

import pytest

from harness import BUILD, ENVIRONMENT, ROOT, tool

FINDINGS = sorted((ROOT / "tests" / "fuzz" / "findings").glob("*/*"))


def replay(target, path, scratch):
    """A target aborts on a fault, and so do the sanitizers in the build that has them."""
    return tool(BUILD / "tests" / "fuzz" / "replay", target, path, timeout=120,
                env={**ENVIRONMENT, "TMPDIR": str(scratch)}).splitlines()[-1]


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_finding(path, tmp_path):
    assert replay(path.parent.name, path, tmp_path) == "survived"


@pytest.mark.unsanitized
def test_readers_are_seeded_with_every_format(work, tmp_path):
    tool(sys.executable, ROOT / "tests" / "fuzz" / "seeds.py", tmp_path, "readers")
    for seed in (tmp_path / "corpus").iterdir():
        parts = re.split(rb"(?m)^--- (\S+)\n", seed.read_bytes())[1:]
        for name, content in zip(parts[::2], parts[1::2]):
            work.write(f"in/{seed.name}/{name.decode()}", content)
    listed = work.run("inspect in", status=None, env={"COLUMNS": "9999"}).stdout.split()
    formats = re.findall(r"(?m)^\| `(.+?)`", work.run("reference formats").stdout)
    unseeded = set(formats) - set(listed)
    assert unseeded <= {"benchfolio"}  # which the results target covers


@pytest.mark.unsanitized
@pytest.mark.parametrize("target", [
    "readers", "configuration", "templates", "history", "results", "archive", "csv", "decoder",
    "figure", "formula", "json", "mustache", "pattern", "settings", "xml"])
def test_target_runs_its_first_seed(target, tmp_path):
    tool(sys.executable, ROOT / "tests" / "fuzz" / "seeds.py", tmp_path, target)
    assert replay(target, tmp_path / "corpus" / "seed-0", tmp_path) == "survived"
