"""baseline_repeats.py FOLDER: reads every file with pandas, and prints the sum of the medians."""

import sys
from pathlib import Path

import pandas

frames = [pandas.read_csv(path).assign(system=path.parts[-3], threads=path.parts[-2])
          for path in Path(sys.argv[1]).rglob("*.csv")]
print(pandas.concat(frames).groupby(["system", "threads", "size"])["time_ms"].median().sum() / 1000)
