"""A made-up Tenstorrent op profile: a transformer's layers, over and over, on eight devices."""

import csv
import io
import random
from pathlib import Path
from typing import BinaryIO, NamedTuple

DEVICES = 8
CYCLES_PER_NS = 1.35
TENSORS = [f"INPUT_{i}" for i in range(8)] + [f"OUTPUT_{i}" for i in range(3)]
TENSOR_PARTS = [f"{axis}_PAD[LOGICAL]" for axis in "WZYX"] + ["LAYOUT", "DATATYPE", "MEMORY"]
PROCESSOR_TIMES = [f"DEVICE {name} KERNEL DURATION [ns]"
                   for name in ("BRISC", "NCRISC", "TRISC0", "TRISC1", "TRISC2")]
CODE_SIZES = [f"{name} MAX KERNEL SIZE [B]" for name in (
    "TENSIX DM 0", "TENSIX DM 1", "TENSIX COMPUTE 0", "TENSIX COMPUTE 1", "TENSIX COMPUTE 2",
    "ACTIVE ETH DM 0", "ACTIVE ETH DM 1", "IDLE ETH DM 0", "IDLE ETH DM 1")]
MODEL_TIMES = ["PM IDEAL [ns]", "PM COMPUTE [ns]", "PM BANDWIDTH [ns]"]

# The cells that differ from row to row, in the order in which write_op gives them.
CLOCKS = ["HOST START TS", "HOST END TS", "HOST DURATION [ns]", "DEVICE FW START CYCLE",
          "DEVICE FW END CYCLE", "OP TO OP LATENCY [ns]", "DEVICE FW DURATION [ns]",
          "DEVICE KERNEL DURATION [ns]", *PROCESSOR_TIMES]
COLUMNS = [
    "OP CODE", "OP TYPE", "GLOBAL CALL COUNT", "DEVICE ID", "DEVICE ARCH", "ATTRIBUTES",
    "MATH FIDELITY", "CORE COUNT", "AVAILABLE WORKER CORE COUNT", "PARALLELIZATION STRATEGY",
    *CLOCKS, "DEVICE ERISC KERNEL DURATION [ns]",
    *(f"DEVICE KERNEL DURATION PER CORE {kind} [ns]" for kind in ("MIN", "MAX", "AVG")),
    *(f"{tensor}_{part}" for tensor in TENSORS for part in TENSOR_PARTS),
    "METAL TRACE ID", "METAL TRACE REPLAY SESSION ID", "COMPUTE KERNEL SOURCE",
    "COMPUTE KERNEL HASH", "DATA MOVEMENT KERNEL SOURCE", "DATA MOVEMENT KERNEL HASH",
    "PROGRAM HASH", "PROGRAM CACHE HIT", *CODE_SIZES, *MODEL_TIMES, "PM REQ I BW", "PM REQ O BW",
    "PM FPU UTIL (%)", *(f"{part} UTIL (%)" for part in ("NOC", "MULTICAST NOC", "DRAM BW")),
    "DEVICE COMPUTE CB WAIT FRONT [ns]", "DEVICE COMPUTE CB RESERVE BACK [ns]"]


class Op(NamedTuple):
    name: str
    typical_ns: int
    width_in: int = 4096
    width_out: int = 4096


LAYER = [
    Op("LayerNorm", 11_000), Op("Matmul", 24_000, 4096, 1536),
    Op("NLPCreateQKVHeadsDecode", 9_000, 1536, 1024), Op("RotaryEmbeddingLlama", 6_000, 128, 128),
    Op("PagedUpdateCache", 8_000, 128, 128), Op("SdpaDecode", 52_000, 128, 128),
    Op("Matmul", 17_000, 1024, 4096), Op("AllReduceAsync", 27_000), Op("BinaryNg", 4_000),
    Op("LayerNorm", 11_000), Op("Matmul", 46_000, 4096, 3584), Op("Matmul", 45_000, 4096, 3584),
    Op("BinaryNg", 7_000, 3584, 3584), Op("Matmul", 49_000, 3584, 4096),
    Op("ReduceScatter", 21_000, 4096, 512), Op("AllGather", 18_000, 512, 4096)]


def text_cells(op: Op, rng: random.Random) -> dict[str, str]:
    """The long cells. A matmul's attributes are longer, and hold commas, so they are quoted."""
    is_matmul = op.name == "Matmul"
    mark = ", " if is_matmul else "; "

    def config(kind: str) -> str:
        keys = ("grid_x", "grid_y", "block_h", "block_w", "subblock_h", "subblock_w", "buffers")
        return f"'{kind}_config': 'Config({';'.join(f'{k}={rng.randint(1, 16)}' for k in keys)})'"

    kinds = ["compute", "input_memory", "output_memory", "shard", "tile"]
    kinds += ["program", "weight_memory", "multicast", "activation"] if is_matmul else []
    folder = f"model/operations/{op.name.lower()}/device/kernels"
    movers = [f"{role}_{op.name.lower()}_interleaved" for role in ("reader", "sender", "writer")]
    return {
        "ATTRIBUTES": "{" + mark.join([*map(config, kinds), "'transpose_b': 'false'"]) + "}",
        "COMPUTE KERNEL SOURCE": f"['{folder}/compute/blocked.cpp']",
        "COMPUTE KERNEL HASH": f"['blocked/{rng.getrandbits(64)}/']",
        "DATA MOVEMENT KERNEL SOURCE":
            "[" + mark.join(f"'{folder}/dataflow/{name}.cpp'" for name in movers) + "]",
        "DATA MOVEMENT KERNEL HASH":
            "[" + mark.join(f"'{name}/{rng.getrandbits(64)}/'" for name in movers) + "]"}


def tensor_cells(op: Op) -> dict[str, str]:
    tensors = {"INPUT_0": (32, op.width_in, "BFLOAT16", "L1"),
               "OUTPUT_0": (32, op.width_out, "BFLOAT16", "L1")}
    if op.name == "Matmul":
        tensors["INPUT_1"] = (op.width_in, op.width_out, "BFLOAT8_B", "DRAM")
    cells = {}
    for tensor, (height, width, kind, memory) in tensors.items():
        values = [f"{size}[{size}]" for size in (1, 1, height, width)]
        values += ["TILE", kind, f"DEV_0_{memory}_INTERLEAVED"]
        cells.update({f"{tensor}_{part}": value for part, value in zip(TENSOR_PARTS, values)})
    return cells


def row_template(op: Op, has_text: bool, rng: random.Random) -> bytes:
    """An op's row, with %d for each cell that varies."""
    cells = {
        "OP CODE": f"{op.name}DeviceOperation", "OP TYPE": "tt_dnn_device",
        "DEVICE ARCH": "blackhole", "MATH FIDELITY": "HiFi2", "CORE COUNT": "64",
        "AVAILABLE WORKER CORE COUNT": "130", "PROGRAM HASH": str(rng.getrandbits(64)),
        "PROGRAM CACHE HIT": "True", "PM REQ I BW": f"[{rng.uniform(9, 400)}]",
        "PM REQ O BW": f"[{rng.uniform(9, 400)}]", "PM FPU UTIL (%)": f"{rng.uniform(1, 60):.3f}",
        **{name: str(rng.randrange(800, 6000)) for name in CODE_SIZES + MODEL_TIMES},
        **dict.fromkeys(["GLOBAL CALL COUNT", "DEVICE ID", *CLOCKS], "%d"),
        **tensor_cells(op), **(text_cells(op, rng) if has_text else {})}
    row = io.StringIO()
    csv.DictWriter(row, COLUMNS, lineterminator="\n").writerow(cells)
    return row.getvalue().encode()


def write_op(out: BinaryIO, template: bytes, index: int, now_ns: int,
             times_ns: list[int]) -> None:
    start = int(now_ns * CYCLES_PER_NS)
    for device, time in enumerate(times_ns):
        host, host_time, kernel = now_ns + 900 * device, 5000 + time % 997, time - 600
        out.write(template % (
            1024 * index + device, device, host, host + host_time, host_time, start,
            start + int(time * CYCLES_PER_NS), 500 + time % 211, time, kernel,
            kernel, kernel - 310, kernel - 120, kernel - 95, kernel - 40))


def write_profile(folder: Path, ops: int, has_text: bool) -> float:
    """Returns the total in µs: each op's slowest device, or for a collective its fastest."""
    templates = [row_template(op, has_text, random.Random(i)) for i, op in enumerate(LAYER)]
    rng = random.Random(1)
    now_ns, total_ns = 7 * 10**12, 0
    with (folder / "ops_perf_results.csv").open("wb", buffering=1 << 20) as out:
        out.write(",".join(COLUMNS).encode() + b"\n")
        for index in range(ops):
            op = LAYER[index % len(LAYER)]
            is_collective = op.name.startswith(("All", "ReduceScatter"))
            spread = 0.6 if is_collective else 0.06
            times_ns = [int(op.typical_ns * (1 + spread * rng.random())) for _ in range(DEVICES)]
            write_op(out, templates[index % len(LAYER)], index, now_ns, times_ns)
            now_ns += max(times_ns) + 700
            total_ns += min(times_ns) if is_collective else max(times_ns)
    return total_ns / 1e3
