"""Made-up CSV files: many timed repeats of three systems at eight sizes, and many columns."""

import random
import statistics
from pathlib import Path

SYSTEMS = {"Base": 1.0, "Tuned": 0.7, "Ours": 0.4}
SIZES = [2**power for power in range(10, 18)]


def write_samples(folder: Path, rows: int) -> float:
    """Returns the sum of the medians of each system and size, in seconds."""
    rng = random.Random(5)
    total_s = 0.0
    with (folder / "samples.csv").open("w", encoding="utf-8") as file:
        file.write("system,size,rep,time_ms\n")
        for system, factor in SYSTEMS.items():
            for size in SIZES:
                repeats = range(-(-rows // (len(SYSTEMS) * len(SIZES))))
                times_ms = [round(size / 1000 * factor * rng.lognormvariate(0, 0.1), 4)
                            for _ in repeats]
                file.writelines(f"{system},{size},{rep},{times_ms[rep]}\n" for rep in repeats)
                total_s += statistics.median(times_ms) / 1000
    return total_s


def write_measures(folder: Path, measures: int) -> float:
    """A wide table: ten benchmarks with this many timed phases. Returns their sum, in seconds."""
    rng = random.Random(6)
    rows = [[rng.randrange(1, 10_000) / 1000 for _ in range(measures)] for _ in range(10)]
    with (folder / "measures.csv").open("w", encoding="utf-8") as file:
        file.write("name," + ",".join(f"stage{i}_part{i}_ms" for i in range(measures)) + "\n")
        file.writelines(f"case{i}," + ",".join(map(str, row)) + "\n" for i, row in enumerate(rows))
    return sum(time_ms for row in rows for time_ms in row) / 1000


def write_repeats(folder: Path, files: int) -> float:
    """A file for each run of two systems on five counts of threads. Returns as write_samples."""
    rng = random.Random(7)
    total_s = 0.0
    for system in ("Base", "Ours"):
        for threads in (1, 2, 4, 8, 16):
            runs = [[round(size / 1000 * SYSTEMS[system] / threads * rng.lognormvariate(0, 0.05), 4)
                     for size in SIZES] for _ in range(files // 10)]
            (folder / system / f"threads{threads}").mkdir(parents=True)
            for number, times_ms in enumerate(runs, 1):
                rows = "".join(f"{size},{time}\n" for size, time in zip(SIZES, times_ms))
                (folder / system / f"threads{threads}" / f"run{number}.csv").write_text(
                    "size,time_ms\n" + rows, encoding="utf-8")
            total_s += sum(map(statistics.median, zip(*runs))) / 1000
    return total_s
