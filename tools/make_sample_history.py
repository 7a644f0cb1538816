#!/usr/bin/env python3
"""Writes samples/history/ afresh: made-up earlier nights around the sample night's results.

Run it after a change to samples/ that adds, renames or moves a tracked result.
"""

import datetime
import fnmatch
import hashlib
import json
import random
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "benchfolio"
NIGHTS = 20
TONIGHT = datetime.datetime(2025, 12, 1, 2)
METRIC_COLUMNS = ["series", "analysis", "name", "metric", "unit", "better", "value", "failed"]

Row = dict[str, Any]

# Each earlier night's level as a multiple of tonight's value, by series or by a total's part.
STORIES: dict[str, Callable[[int], float]] = {
    "tiling/*/flash_attention_score.cpp.o": lambda night: 0.6,
    "api/*.o": lambda night: 0.75,
    "roofline/tiled, x86, n = 512/*": lambda night: 1.1,
    "benchmarks/serve --load mmap/time": lambda night: 1.27,
    "SdpaDecode": lambda night: 0.88 if night < 12 else 1,
    "benchmarks/BenchmarkEncode/code-16/time": lambda night: 0.89 + 0.11 * night / NIGHTS,
}


def value_on(night: int, name: str, value: float, unit: str) -> float:
    noise = random.Random(f"{name} {night}").gauss(0, 1)
    for glob, story in STORIES.items():
        if fnmatch.fnmatchcase(name, glob):
            value *= story(night)
    if unit == "%":
        return value + 0.15 * noise
    return value if unit in ("B", "allocs/op") else value * (1 + 0.009 * noise)


def rounded(value: float) -> float:
    return float(f"{value:.4g}")


def with_costs_of(night: int, rows: list[Row], name: str) -> list[Row]:
    return [{**row, "self": rounded(value_on(night, row[name] or "", row["self"], row["unit"]))}
            for row in rows]


def sum_frames(frames: list[Row]) -> None:
    below: dict[int, float] = {}
    for frame in reversed(frames):
        depth = frame["depth"]
        frame["total"] = round(frame["self"] + below.pop(depth + 1, 0), 6)
        below[depth] = below.get(depth, 0) + frame["total"] if depth else 0


def metric_on(night: int, metric: Row, parts: list[Row]) -> Row:
    """A total is the sum of its parts, and an op has its part's cost."""
    own = [part["self"] for part in parts if part["series"] == metric["series"] or
           metric["series"] == f"ops/{part['part']}/time"]
    value = sum(own) or value_on(night, metric["series"], metric["value"], metric["unit"])
    return {**{column: metric[column] for column in METRIC_COLUMNS}, "value": rounded(value)}


def results_of(night: int, tonight: dict[str, Any]) -> dict[str, Any]:
    def rows_of(name: str) -> list[Row]:
        table = tonight["tables"][name]
        return [dict(zip([column["id"] for column in table["columns"]], row))
                for row in table["rows"]]

    parts = with_costs_of(night, rows_of("cost_parts"), "part")
    frames = with_costs_of(night, rows_of("cost_frames"), "frame")
    sum_frames(frames)
    metrics = [metric_on(night, row, parts) for row in rows_of("metrics") if row["better"]]
    date = TONIGHT - datetime.timedelta(days=NIGHTS - night)
    return {
        "format_version": tonight["format_version"],
        "generator": tonight["generator"],
        "run": {"run_id": f"{date:%Y-%m-%d}", "date": f"{date:%Y-%m-%dT%H:%M:%SZ}",
                "commit": hashlib.sha256(bytes([night])).hexdigest()[:7]},
        "tables": {name: {"columns": [{"id": column} for column in rows[0]],
                          "rows": [list(row.values()) for row in rows]}
                   for name, rows in [("metrics", metrics), ("cost_parts", parts),
                                      ("cost_frames", frames)]},
    }


def main() -> None:
    history = ROOT / "samples" / "history"
    shutil.rmtree(history, ignore_errors=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([PROGRAM, ROOT / "samples", "--formats", "json", "-o", scratch], check=True)
        tonight = json.loads(Path(scratch, "results.json").read_text("utf-8"))
        files = [Path(scratch, f"{night}.json") for night in range(NIGHTS)]
        for night, file in enumerate(files):
            file.write_text(json.dumps(results_of(night, tonight)), "utf-8")
        subprocess.run([PROGRAM, "history", "import", history, *files], check=True)


if __name__ == "__main__":
    main()
