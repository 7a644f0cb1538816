"""baseline_profile.py FILE: an op profile's total in µs, with pandas reading only three columns."""

import sys

import pandas

TIME = "DEVICE FW DURATION [ns]"

rows = pandas.read_csv(sys.argv[1], usecols=["OP CODE", "DEVICE ID", TIME])
ops = rows.groupby(rows.groupby("DEVICE ID").cumcount()).agg(
    name=("OP CODE", "first"), fastest=(TIME, "min"), slowest=(TIME, "max"))
is_collective = ops["name"].str.contains("AllGather|AllReduce|ReduceScatter")
print(ops["fastest"].where(is_collective, ops["slowest"]).sum() / 1e3)
