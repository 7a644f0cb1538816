"""Draws the figures of samples/paper/ as PDFs, as their author would with matplotlib.

It reads with the csv module, which starts sooner than pandas, and prints the last geometric mean.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

SOURCE, OUTPUT = map(Path, sys.argv[1:3])
COLUMN, FULL = 3.5, 7.16  # inches


def read(name: str, value: str, *keys: str) -> Any:
    """The file's values, in dictionaries nested by the keys."""
    def group(rows: list[dict[str, str]], keys: tuple[str, ...]) -> Any:
        if not keys:
            return np.array([float(row[value]) for row in rows])
        groups = defaultdict(list)
        for row in rows:
            groups[row[keys[0]]].append(row)
        return {key: group(part, keys[1:]) for key, part in groups.items()}

    with (SOURCE / f"{name}.csv").open(encoding="utf-8") as file:
        return group(list(csv.DictReader(file)), keys)


def start(width: float = COLUMN, panels: int = 1) -> Any:
    return plt.subplots(1, panels, figsize=(width, 1.9), sharey=True, layout="tight")[1]


def save(name: str, axes: Any, legend: bool = True, **settings: Any) -> None:
    axes.set(**settings)
    if legend:
        axes.legend(frameon=False)
    axes.figure.savefig(OUTPUT / f"{name}.pdf")
    plt.close()


def speedup() -> None:
    times, axes = read("queries", "time_ms", "engine", "query"), start(FULL)
    base = times.pop("Baseline")
    for i, (engine, queries) in enumerate(times.items()):
        low, middle, high = np.transpose([np.median(base[query]) / np.percentile(runs, [75, 50, 25])
                                          for query, runs in queries.items()])
        mean = np.exp(np.log(middle).mean())
        axes.bar(np.arange(len(base) + 1) + 0.27 * (i - 1), [*middle, mean], 0.25, label=engine,
                 yerr=[[*(middle - low), 0], [*(high - middle), 0]], hatch=["//", "..", ""][i])
    axes.axhline(1, linestyle="--")
    axes.set_xticks(range(len(base) + 1), [*base, "Geomean"])
    save("speedup", axes, ylabel="Speed-up over Baseline")
    print(mean)


def scaling() -> None:
    axes = start()
    for engine, runs in read("scaling", "time_s", "engine", "workers").items():
        medians = np.median(list(runs.values()), axis=1)
        axes.plot(list(map(int, runs)), medians[0] / medians, "o-", label=engine)
    axes.plot([1, 64], [1, 64], label="ideal")
    save("scaling", axes, xscale="log", yscale="log", xlabel="Workers", ylabel="Speed-up")


def distributions() -> None:
    latencies, axes = read("requests", "latency_ms", "engine"), start()
    for engine, values in latencies.items():
        axes.plot(np.sort(values), np.arange(1, len(values) + 1) / len(values), label=engine)
    save("latency", axes, xscale="log", xlabel="Latency (ms)", ylabel="Share at or below")
    axes = start()
    axes.boxplot(list(latencies.values()), whis=(1, 99), showfliers=False)
    save("spread", axes, False, yscale="log", xticklabels=list(latencies), ylabel="Latency (ms)")


def pairs(name: str, x: str, y: str, style: str) -> Any:
    axes, ys = start(), read(name, y, "engine")
    for engine, xs in read(name, x, "engine").items():
        axes.plot(xs, ys[engine], style, label=engine)
    axes.set(xlabel=x, ylabel=y)
    return axes


def stages() -> None:
    axes, bottom = start(), np.zeros(6)
    names = [f"{engine}\n{query}" for query, engines in
             read("stages", "plan_ms", "query", "engine").items() for engine in engines]
    for stage, hatch in (("plan", ""), ("read", "//"), ("execute", ".."), ("other", "")):
        times = read("stages", f"{stage}_ms")
        axes.bar(names, times, bottom=bottom, hatch=hatch, label=stage)
        bottom += times
    save("stages", axes, ylabel="Time (ms)")


def tuning(name: str, colours: str) -> None:
    cells, axes = read("tuning", "bandwidth_gb_s", "prefetch_depth", "batch_size"), start()
    grid = np.array([np.concatenate(list(row.values())) for row in cells.values()])
    axes.figure.colorbar(axes.pcolormesh(list(cells["1"]), list(cells), grid, cmap=colours))
    for (y, x), value in np.ndenumerate(grid):
        axes.text(x, y, f"{value:.3g}", ha="center", va="center")
    save(name, axes, False, xlabel="Batch size", ylabel="Prefetch depth")


def formats() -> None:
    rates, panels = read("formats", "bandwidth_gb_s", "format", "engine", "threads"), start(FULL, 3)
    for axes, (name, engines) in zip(panels, rates.items()):
        for engine, line in engines.items():
            axes.plot(list(map(int, line)), list(line.values()), "o-", label=engine)
        axes.set(title=name, xlabel="Threads")
    save("formats", panels[0], ylabel="Bandwidth (GB/s)")


def resources() -> None:
    time, cost, load = plt.subplots(1, 3, figsize=(FULL, 1.9), layout="tight")[1]
    for engine, runs in read("scaling", "time_s", "engine", "workers").items():
        workers, medians = np.array(list(map(int, runs))), np.median(list(runs.values()), axis=1)
        time.plot(workers, medians, "o-", label=engine)
        cost.plot(workers, medians * workers / 60, "o-", label=engine)
    time.plot(workers, medians[0] / workers, label="ideal")
    cost.set(title="Cost", xscale="log", xlabel="Workers", ylabel="Worker time (min)")
    rates = read("load", "throughput_kqps", "engine")["Ours"]
    load.plot(rates, read("load", "p99_ms", "engine")["Ours"], "o-")
    load.set(title="Ours under load", xlabel="Throughput", ylabel="p99 latency (ms)")
    load.twinx().plot(rates, 100 * rates / 43.4, "^--")
    save("resources", time, title="Time", xscale="log", yscale="log", ylabel="Time (s)")


def runs_and_groups() -> None:
    times, axes = read("queries", "time_ms", "engine"), start()
    axes.boxplot(list(times.values()), whis=(0, 100))
    for i, values in enumerate(times.values(), 1):
        axes.plot(np.linspace(i - 0.2, i + 0.2, len(values)), values, ".")
    save("runs", axes, False, yscale="log", xticklabels=list(times), ylabel="Time (ms)")
    times, axes = read("queries", "time_ms", "query", "engine"), start()
    medians = {f"{query} {engine}": np.median(times[query][engine])
               for query in ("Scan", "Join", "Sort") for engine in ("Baseline", "Compiled", "Ours")}
    axes.bar_label(axes.barh(list(medians), list(medians.values())), fmt="%.3g ms")
    save("nested", axes, False, xlabel="Time (ms)")


def variants() -> None:
    rates, axes = read("formats", "bandwidth_gb_s", "engine", "format", "threads"), start()
    for engine in ("Compiled", "Ours"):
        for style, (name, line) in zip(("o-", "^--", "s:"), rates[engine].items()):
            axes.plot(list(map(int, line)), list(line.values()), style, label=f"{engine}, {name}")
    save("variants", axes, xlabel="Threads", ylabel="Bandwidth (GB/s)")


def densities() -> None:
    latencies, axes = read("requests", "latency_ms", "engine"), start()
    for engine in ("Baseline", "Ours"):
        axes.hist(latencies[engine], np.geomspace(1, 120, 41), histtype="step", label=engine)
    save("histogram", axes, xscale="log", xlabel="Latency (ms)", ylabel="Count")
    axes = start()
    axes.violinplot([np.log10(values) for values in latencies.values()], showmedians=True)
    save("violins", axes, False, ylabel="Latency (log ms)")


def merge() -> None:
    seconds, parts, axes = read("merge", "since_start_s"), ("cache", "buffers", "other"), start()
    axes.stackplot(seconds, [read("merge", f"{part}_gib") for part in parts], labels=parts)
    axes.annotate("A merge starts", (42, 8.9), (10, 11), arrowprops={"arrowstyle": "-"})
    save("areas", axes, xlabel="Elapsed (s)", ylabel="Memory (GiB)")
    axes = start()
    axes.step(seconds, read("merge", "workers"), where="post")
    save("workers", axes, False, xlabel="Elapsed (s)", ylabel="Workers")


def main() -> None:
    plt.switch_backend("pdf")
    plt.rcParams.update({"font.size": 7.5, "pdf.fonttype": 42})
    OUTPUT.mkdir()
    speedup()
    scaling()
    distributions()
    load = pairs("load", "throughput_kqps", "p99_ms", "o-")
    load.axhline(25, label="Target")
    save("load", load, ylim=(0, 60))
    save("memory", pairs("memory", "memory_mib", "time_ms", "o"))
    stages()
    tuning("tuning", "Blues")
    tuning("gains", "RdBu")
    formats()
    resources()
    runs_and_groups()
    variants()
    densities()
    merge()


main()
