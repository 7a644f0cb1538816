"""baseline_trace.py FILE [--total]: json.load alone, or with the kernels' total in µs."""

import json
import os
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    trace = json.load(file)
if "--total" in sys.argv[2:]:
    print(sum(e["dur"] for e in trace["traceEvents"] if e.get("cat") == "kernel"), flush=True)
os._exit(0)  # freeing millions of objects is no part of loading them
