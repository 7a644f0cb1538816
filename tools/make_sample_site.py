#!/usr/bin/env python3
"""Writes a small site of made-up results to the folder given: two machines over 70 nights."""

import datetime
import hashlib
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "build" / "benchfolio"
NIGHTS = 70
LAST_NIGHT = datetime.datetime(2025, 12, 1, 2)
NIGHTS_WITH_REPORTS = 3
SLOWNESS = {"arm": 1.35, "x86": 1.0}
TIMES_US = {"decode": 31.8, "encode": 58, "index/build": 8400, "parse/format:json": 192,
            "parse/format:yaml": 610, "query": 3100, "sort/1024": 9.1, "sort/16384": 196,
            "sort/262144": 4050, "startup": 41000}
# The start of a name, the machines, the first night, and the factor from then on.
STEPS = [("parse/format:json", ["arm"], 69, 1.24),
         ("decode", ["arm", "x86"], 52, 1.15),
         ("sort/", ["x86"], 39, 1.12),
         ("index/build", ["arm", "x86"], 28, 1.23),
         ("startup", ["arm", "x86"], 62, 0.78)]
NEW_CORES_NIGHT = 16  # when x86 goes from 8 cores to 16


def commit_of(night: int) -> str:
    return hashlib.sha1(bytes([night])).hexdigest()[:7]


def date_of(night: int) -> str:
    return f"{(LAST_NIGHT - datetime.timedelta(days=NIGHTS - 1 - night)).isoformat()}Z"


def time_us(name: str, machine: str, night: int) -> float:
    level = TIMES_US[name] * SLOWNESS[machine]
    for prefix, machines, first_night, factor in STEPS:
        if name.startswith(prefix) and machine in machines and night >= first_night:
            level *= factor
    return round(level * random.Random(f"{name} {machine} {night}").gauss(1, 0.009), 2)


def harness_output(machine: str, night: int) -> str:
    """As Google Benchmark writes it."""
    cores = 16 if machine == "x86" and night >= NEW_CORES_NIGHT else 8
    return json.dumps({"context": {"num_cpus": cores}, "benchmarks": [
        {"name": name, "iterations": 1000, "real_time": time_us(name, machine, night),
         "time_unit": "us"} for name in TIMES_US]})


def main() -> None:
    site = Path(sys.argv[1]).resolve()
    settings = {
        "report": {"title": "Nightly performance", "notice": "Sample data: all of it is made up.",
                   "commit_url": "https://example.org/project/commit/"},
        "changes": {"budget": {"query": "5 ms"},
                    "accept": [{"results": "index/build", "commit": commit_of(28),
                                "reason": "also sorts the keys"}]}}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.yaml").write_text(json.dumps(settings))
        for night in range(NIGHTS):
            has_report = night >= NIGHTS - NIGHTS_WITH_REPORTS
            output = ["--site", str(site)] if has_report else ["--formats", "json"]
            for machine in SLOWNESS:
                Path(folder, "suite.json").write_text(harness_output(machine, night))
                subprocess.run([PROGRAM, "suite.json", "-q", "-c", "settings.yaml", *output,
                                "--history", "history", "--label", f"machine={machine}",
                                "--date", date_of(night), "--commit", commit_of(night)],
                               cwd=folder, check=True)


if __name__ == "__main__":
    main()
