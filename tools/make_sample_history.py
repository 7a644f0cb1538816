#!/usr/bin/env python3
"""Writes samples/history/ afresh: made-up earlier nights around the sample night's results.

Run it after a change to samples/ that adds, renames or moves a tracked result.
"""

import csv
import datetime
import fnmatch
import hashlib
import random
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "benchfolio"
NIGHTS = 20
TONIGHT = datetime.datetime(2025, 12, 1, 2)
COLUMNS = ["run", "date", "commit", "labels", "order", "series", "analysis", "name", "metric",
           "unit", "better", "value", "failed", "low", "high", "samples"]

# Each earlier night's level as a multiple of tonight's value, by series.
STORIES: dict[str, Callable[[int], float]] = {
    "build-cost/grouped_matmul, ascend950/*": lambda night: 0.85,
    "roofline/tiled, x86, n = 512/*": lambda night: 1.1,
    "benchmarks/serve --load mmap/time": lambda night: 1.27,
    "ops/SdpaDecode/time": lambda night: 0.88 if night < 12 else 1,
    "benchmarks/BenchmarkEncode/code-16/time": lambda night: 0.89 + 0.11 * night / NIGHTS,
}


def value_on(night: int, metric: dict[str, str]) -> float:
    series, value = metric["series"], float(metric["value"])
    noise = random.Random(f"{series} {night}").gauss(0, 1)
    for glob, story in STORIES.items():
        if fnmatch.fnmatchcase(series, glob):
            value *= story(night)
    if metric["unit"] == "%":
        return value + 0.15 * noise
    return value if metric["unit"] in ("B", "allocs/op") else value * (1 + 0.009 * noise)


def rows_of(night: int, metrics: list[dict[str, str]]) -> list[dict[str, str]]:
    date = TONIGHT - datetime.timedelta(days=NIGHTS - night)
    run = {"run": f"{date:%Y-%m-%d}", "date": f"{date:%Y-%m-%dT%H:%M:%SZ}",
           "commit": hashlib.sha256(bytes([night])).hexdigest()[:7]}
    return [{**metric, **run, "value": f"{value_on(night, metric):.4g}",
             "low": "", "high": "", "samples": ""} for metric in metrics]


def main() -> None:
    history = ROOT / "samples" / "history"
    shutil.rmtree(history, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([PROGRAM, ROOT / "samples", "--formats", "csv", "-o", scratch], check=True)
        with open(f"{scratch}/data/metrics.csv", encoding="utf-8", newline="") as file:
            metrics = [row for row in csv.DictReader(file) if row["better"]]
        with open(f"{scratch}/past.csv", "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, COLUMNS, extrasaction="ignore")
            writer.writeheader()
            for night in range(NIGHTS):
                writer.writerows(rows_of(night, metrics))
        subprocess.run([PROGRAM, "history", "import", history, f"{scratch}/past.csv"], check=True)


if __name__ == "__main__":
    main()
