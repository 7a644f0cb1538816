"""Small inputs and helpers that the tests of the input and output layers share."""

import csv
import ctypes
import io
import json
import os
import shlex
import shutil
import subprocess

import pytest

from harness import ENVIRONMENT, PROGRAM

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH = 24, 1, 2

GOOD = "name,value,unit\nsound,2.5,s\n"


def csv_text(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return out.getvalue()


def json_text(seconds):
    """Google Benchmark's JSON for {name: time}, with the nth benchmark on line n + 1."""
    items = (json.dumps({"name": name, "iterations": 9, "time_unit": "s", "real_time": time})
             for name, time in seconds.items())
    return '{"context": {"num_cpus": 2}, "benchmarks": [\n' + ",\n".join(items) + "\n]}\n"


def read_inputs(work, options="", status=0, **more):
    """Reports on in/ without drawing anything."""
    return work.run(f"report in --formats csv {options}", status, **more)


def values(work):
    return {row["name"]: float(row["value"]) for row in work.table("benchmarks")
            if not row["failure"]}


def statuses(work):
    return {row["path"]: row["status"] for row in work.table("inputs")}


def obey_permissions():
    """A preexec_fn under which root, too, is refused by a file's mode."""
    if os.geteuid() == 0:
        for capability in (CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH):
            assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, capability, 0, 0, 0) == 0


def strace(*options):
    """The start of a command that runs under strace; skips the test where that cannot be done."""
    if not shutil.which("strace") or subprocess.call(["strace", "-o", os.devnull, "true"]):
        pytest.skip("strace is not installed, or may not trace")
    return ["strace", "-f", "-qq", *map(str, options)]


def start(work, arguments, wrapper=()):
    """Starts the program without waiting for it."""
    return subprocess.Popen([*wrapper, PROGRAM, *shlex.split(arguments)], cwd=work.folder,
                            env=ENVIRONMENT, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
