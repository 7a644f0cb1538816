"""Made-up op profiles with few columns: very many ops, or very many devices that disagree."""

import random
from pathlib import Path

from make_profile import LAYER

HEADER = "OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]\n"


def write_gpu_trace(folder: Path, ops: int) -> float:
    """An nsys trace on two streams. Returns the total in µs."""
    rng = random.Random(1)
    now_ns = total_ns = 0
    with (folder / "run_cuda_gpu_trace.csv").open("w") as out:
        out.write("Start (ns),Duration (ns),Device,Strm,Name\n")
        for index in range(ops):
            op = LAYER[index % len(LAYER)]
            time_ns = int(op.typical_ns * (1 + 0.1 * rng.random()))
            out.write(f"{now_ns},{time_ns},NVIDIA H100 (0),{7 + index % 2},"
                      f'"void model::{op.name}<half, {op.width_out}>(half const*, half*)"\n')
            now_ns += time_ns + 900
            total_ns += time_ns
    return total_ns / 1e3


def write_uneven_devices(folder: Path, devices: int, ops: int) -> float:
    """Each device runs the same ops, but for one in fifty that no other runs. All take 1 µs, so
    the total in µs, which is returned, is the number of different ops."""
    rng = random.Random(1)
    own_ops = 0
    with (folder / "ops_perf_results.csv").open("w") as out:
        out.write(HEADER)
        for device in range(devices):
            for index in range(ops):
                out.write(f"{LAYER[index % len(LAYER)].name},tt_dnn_device,{device},1000,900\n")
                if rng.random() < 0.02:
                    out.write(f"OnlyOn{device},tt_dnn_device,{device},1000,900\n")
                    own_ops += 1
    return ops + own_ops
