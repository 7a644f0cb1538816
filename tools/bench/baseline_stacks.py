"""baseline_stacks.py FILE OUTPUT: folds the stacks of `perf script`, and prints their seconds."""

import re
import sys
from collections import Counter

OPENING = re.compile(r"\d+\.\d+:\s+(\d+) ")
FRAME = re.compile(r"\s+[0-9a-f]+ (.+?)(?:\+0x[0-9a-f]+)? \([^()]*\)$")

folded: Counter[str] = Counter()
stack: list[str] = []
period = 0
with open(sys.argv[1], encoding="utf-8") as file:
    for line in file:
        if frame := FRAME.match(line):
            stack.append(frame[1])
        elif opening := OPENING.search(line):
            period = int(opening[1])
        elif stack:
            folded[";".join(reversed(stack))] += period
            stack = []
with open(sys.argv[2], "w", encoding="utf-8") as file:
    file.writelines(f"{frames} {cost}\n" for frames, cost in folded.items())
print(sum(folded.values()) / 1e9)
