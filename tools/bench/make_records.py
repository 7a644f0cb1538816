"""Made-up CANN build records: one small file for each kernel variant."""

import heapq
import random
from pathlib import Path

SOCS = ["ascend910b", "ascend950"]
VARIANTS = 50
WORKERS = 64


def write_soc(folder: Path, soc: str, records: int, rng: random.Random) -> float:
    folder.mkdir(parents=True)
    free_at = [1.75e9] * WORKERS
    total_s = 0.0
    for record in range(records):
        number, index = divmod(record, VARIANTS)
        op = f"fused_operator_{number}"
        typical_s = random.Random(number).lognormvariate(3, 0.9)
        duration_s = round(typical_s * rng.uniform(0.7, 1.4), 3)
        start = heapq.heapreplace(free_at, free_at[0] + duration_s + 0.05)
        (folder / f"{op}-{index}.txt").write_text(
            f"Build [{soc}] op_name [{op}] index [{index}] "
            f"bin_file [FusedOperator{number}_{rng.getrandbits(128):032x}] "
            f"duration [{duration_s:.3f}] size [{rng.randrange(50_000, 3_000_000)}] "
            f"start_time [{start:.6f}] end_time [{start + duration_s:.6f}]\n")
        total_s += duration_s
    return total_s


def write_records(folder: Path, records: int) -> float:
    """Returns the sum of the durations in seconds."""
    rng = random.Random(3)
    return sum(write_soc(folder / "binary" / soc / "gen", soc, records // len(SOCS), rng)
               for soc in SOCS)
