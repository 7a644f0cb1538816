#!/usr/bin/env python3
"""Writes the made-up measurements in samples/paper/: the evaluation of a query engine."""

import csv
import math
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "samples" / "paper"

# How many times as fast as the baseline each engine is on a typical query.
ENGINES = {"Baseline": 1.0, "Vectorised": 1.6, "Compiled": 1.9, "Ours": 3.1}
# The baseline's milliseconds.
QUERIES = {"Scan": 84, "Filter": 61, "Group": 240, "Join": 910, "Sort": 530, "Window": 370,
           "Top-k": 120}
# The share of each of three engines' work that does not run in parallel.
SERIAL = {"Baseline": 0.045, "Compiled": 0.02, "Ours": 0.005}
# The shares of planning, reading, executing and the rest in a query's time.
STAGES = {"Baseline": (0.04, 0.3, 0.56, 0.1), "Ours": (0.2, 0.4, 0.3, 0.1)}

Row = tuple[str | float, ...]


def noisy(value: float, spread: float = 0.04) -> float:
    return float(f"{value * random.lognormvariate(0, spread):.4g}")


def queries() -> Iterator[Row]:
    for engine, speed in ENGINES.items():
        for query, time in QUERIES.items():
            usual = time if engine == "Baseline" else noisy(time / speed, 0.22)
            yield from ((engine, query, run, noisy(usual)) for run in range(1, 6))


def scaling() -> Iterator[Row]:
    for engine, serial in SERIAL.items():
        for workers in (1, 2, 4, 8, 16, 32, 64):
            time = 420 / ENGINES[engine] * (serial + (1 - serial) / workers)
            yield from ((engine, workers, run, noisy(time, 0.02)) for run in range(1, 4))


def requests() -> Iterator[Row]:
    for engine, spread in zip(SERIAL, (0.7, 0.5, 0.3)):
        yield from ((engine, noisy(9 / ENGINES[engine], spread)) for _ in range(2000))


def load() -> Iterator[Row]:
    for engine in SERIAL:
        capacity = 14 * ENGINES[engine]
        for busy in (0.1, 0.25, 0.4, 0.55, 0.7, 0.8, 0.88, 0.94):
            yield engine, noisy(busy * capacity, 0.005), noisy(170 / capacity / (1 - busy), 0.02)


def stages() -> Iterator[Row]:
    for query in ("Group", "Sort", "Window"):
        for engine, shares in STAGES.items():
            time = QUERIES[query] / ENGINES[engine]
            yield engine, query, *(noisy(time * share, 0.15) for share in shares)


def tuning() -> Iterator[Row]:
    for batch in (64, 128, 256, 512, 1024, 2048):
        for depth in (1, 2, 4, 8, 16):
            distance = math.log2(batch / 512) ** 2 / 9 + math.log2(depth / 4) ** 2 / 6
            yield batch, depth, noisy(38 / (1 + distance), 0.02)


def formats() -> Iterator[Row]:
    for layout, rate in (("CSV", 0.2), ("Row store", 0.45), ("Column store", 0.8)):
        for engine, serial in SERIAL.items():
            for threads in (1, 2, 4, 8, 12, 16):
                speedup = 1 / (2 * serial + (1 - 2 * serial) / threads)
                yield layout, engine, threads, noisy(rate * ENGINES[engine] * speedup, 0.02)


def memory() -> Iterator[Row]:
    for engine, size in (("Baseline", 2.4), ("Ours", 1.9)):
        for query, time in QUERIES.items():
            yield engine, query, noisy(size * time, 0.3), noisy(time / ENGINES[engine], 0.1)


def merge() -> Iterator[Row]:
    for second in range(0, 121, 6):
        busy = math.exp(-((second - 66) / 22) ** 2)
        yield (second, noisy(5 + second / 60, 0.01), noisy(1 + 4 * busy, 0.03),
               noisy(0.6 + 1.5 * busy, 0.03), 2 + 2 * round(3 * busy))


def write(name: str, header: str, rows: Iterable[Row]) -> None:
    with (FOLDER / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


def main() -> None:
    random.seed(1)
    write("queries", "engine query run time_ms", queries())
    write("scaling", "engine workers run time_s", scaling())
    write("requests", "engine latency_ms", requests())
    write("load", "engine throughput_kqps p99_ms", load())
    write("stages", "engine query plan_ms read_ms execute_ms other_ms", stages())
    write("tuning", "batch_size prefetch_depth bandwidth_gb_s", tuning())
    write("formats", "format engine threads bandwidth_gb_s", formats())
    write("memory", "engine query memory_mib time_ms", memory())
    write("merge", "since_start_s cache_gib buffers_gib other_gib workers", merge())


if __name__ == "__main__":
    main()
