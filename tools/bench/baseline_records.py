"""baseline_records.py DIR: the sum in seconds of the build records' durations."""

import os
import re
import sys

DURATION = re.compile(rb"duration \[([0-9.]+)\]")


def total_duration(top: str) -> float:
    total = 0.0
    for folder, _, names in os.walk(top):
        for name in names:
            with open(f"{folder}/{name}", "rb") as file:
                match = DURATION.search(file.read())
            if match:
                total += float(match[1])
    return total


print(total_duration(sys.argv[1]))
