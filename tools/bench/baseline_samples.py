"""baseline_samples.py CSV PDF: draws time by size for each system, and prints the medians' sum."""

import sys

import matplotlib
import pandas

matplotlib.use("pdf")
from matplotlib import pyplot  # noqa: E402


def draw(source: str, target: str) -> float:
    times = pandas.read_csv(source).groupby(["system", "size"])["time_ms"]
    quartiles = times.quantile([0.25, 0.5, 0.75]).unstack()
    figure, axes = pyplot.subplots()
    for system, rows in quartiles.groupby(level="system"):
        axes.errorbar(rows.index.get_level_values("size"), rows[0.5], label=system, marker="o",
                      yerr=[rows[0.5] - rows[0.25], rows[0.75] - rows[0.5]])
    axes.set(xscale="log", yscale="log", xlabel="size", ylabel="Time (ms)")
    axes.legend()
    figure.savefig(target)
    return float(quartiles[0.5].sum()) / 1000


print(draw(sys.argv[1], sys.argv[2]))
