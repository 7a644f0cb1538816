"""How the command line is parsed, and how the program ends when the system refuses it."""

import resource

import pytest

from harness import SAMPLES
from specimens import GOOD, start, strace

MIB = 1 << 20


@pytest.mark.parametrize("words", [
    "in -qo out", "-qoout in", "-vq -j1 --output=out in", "--quiet --output out -- in",
    "in -q --anonymous=false -o elsewhere -o out"])
def test_flags_combine(work, words):
    work.write("in/a.csv", GOOD)
    assert work.run(f"report --formats csv {words}").stderr == ""
    assert [row["path"] for row in work.table("inputs", "out")] == ["in/a.csv"]


def test_path_that_looks_like_a_flag(work):
    work.write("--gate", GOOD)
    assert "sound" in work.run("benchmarks -- --gate").stdout


@pytest.mark.parametrize("words, message", [
    ("--titl x", "unknown option '--titl'; did you mean '--title'"),
    ("--f", "unknown option '--f'"), ("--nothing=1", "unknown option '--nothing'"),
    ("-qz", "unknown option '-qz'"), ("--gate=yes", "--gate takes no value"),
    ("-o", "-o needs a value: DIR"), ("--output", "--output needs a value: DIR")])
def test_wrong_flag(work, words, message):
    assert message in work.run(f"report in {words}", status=2).stderr


@pytest.mark.unsanitized
def test_memory_runs_out(work):
    """Under each cap, it either succeeds or says why not, and leaves the earlier report."""
    work.write("in/a.csv", GOOD)
    work.run("report in --formats md")
    earlier, failures = work.snapshot(), 0
    for mib in range(4, 200, 2):
        result = work.run(["report", SAMPLES, "-j1"], status=None, preexec_fn=lambda mib=mib: (
            resource.setrlimit(resource.RLIMIT_DATA, (mib * MIB,) * 2)))
        if result.returncode == 0:
            break
        assert result.returncode == 5 and work.snapshot() == earlier
        assert "out of memory" in result.stderr or "thread" in result.stderr
        failures += 1
    assert failures and result.returncode == 0


@pytest.mark.unsanitized
def test_no_thread_can_be_started(work):
    work.write("in/a.csv", GOOD)
    wrapper = strace("-o", "trace", "-e", "inject=clone,?clone3:error=EAGAIN")
    assert start(work, "report in --formats csv,json -j4 -o plain", wrapper).wait(120) in (0, 5)
    assert start(work, "report in -j4", wrapper).wait(120) in (0, 5)
    assert "INJECTED" in work.text("trace")
