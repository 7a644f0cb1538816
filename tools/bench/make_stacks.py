"""The text of `perf script` for a made-up program, with a fixed number of distinct stacks."""

import itertools
import random
from pathlib import Path

PERIOD_NS = 1_001_001
FUNCTIONS = 4000
OBJECTS = ["/opt/engine/bin/engine", "/usr/lib/x86_64-linux-gnu/libc.so.6",
           "/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30", "[kernel.kallsyms]"]
NAMES = ["parse_block_{}", "engine::Planner::visit_{}", "handle_request_{}",
         "std::vector<engine::Row{}, std::allocator<engine::Row> >::push_back"]


def make_stacks(rng: random.Random, count: int) -> list[list[int]]:
    """Each branches off an earlier one, as the calls of a real program do."""
    stacks = [list(range(8))]
    while len(stacks) < count:
        trunk = rng.choice(stacks)
        kept = trunk[:rng.randint(max(2, len(trunk) - 4), len(trunk))][:40]
        stacks.append(kept + [rng.randrange(FUNCTIONS) for _ in range(rng.randint(1, 5))])
    return stacks


def frame_line(function: int, offset: int) -> str:
    name = NAMES[function % len(NAMES)].format(function)
    return f"\t{0x1000 + 0x400 * function + offset:16x} {name}+{offset:#x} " \
           f"({OBJECTS[function % 7 % len(OBJECTS)]})\n"


def write_perf_script(folder: Path, megabytes: int, distinct_stacks: int) -> float:
    """Returns the seconds that were sampled. The leaf's address differs from sample to sample."""
    rng = random.Random(1)
    stacks = make_stacks(rng, distinct_stacks)
    callers = ["".join(frame_line(f, 8 * (below % 32)) for f, below in zip(s[-2::-1], s[::-1]))
               for s in stacks]
    # A few stacks are hot, and all of them occur.
    hot = (int(len(stacks) * rng.random() ** 4) for _ in itertools.count())
    size = samples = 0
    with (folder / "engine.perf").open("w", encoding="utf-8") as file:
        for index in itertools.chain(range(len(stacks)), hot):
            if size >= megabytes * 1e6:
                break
            samples += 1
            size += file.write(
                f"engine worker {index % 4} {4100 + index % 4:>7} {5000 + samples / 1000:12.6f}: "
                f"{PERIOD_NS:>10} cpu-clock: \n"
                f"{frame_line(stacks[index][-1], rng.randrange(256))}{callers[index]}\n")
    return samples * PERIOD_NS / 1e9
