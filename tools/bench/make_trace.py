"""A made-up PyTorch profiler trace. As in real ones, most of its bytes are about the host."""

import json
import random
from pathlib import Path
from typing import Any

LAUNCHES_PER_STEP = 1500
HOST = {"pid": 4021, "tid": 4021}
GPU = {"pid": 0, "tid": 7}

# The host's ops from the outermost in, the kernel that they launch, and its typical time in µs.
WORK = [
    (("linear", "matmul", "mm"), "gemm_bf16_tn", 180),
    (("layer_norm", "native_layer_norm", "empty"), "row_norm_kernel", 22),
    (("scaled_dot_product_attention", "transpose", "as_strided"), "attention_forward", 310),
    (("add", "to", "copy_"), "elementwise_kernel", 9),
    (("gelu", "empty_like", "empty_strided"), "unary_kernel", 14),
    (("softmax", "_softmax", "contiguous"), "warp_softmax", 31)]


def event_template(event: dict[str, object]) -> str:
    """An event laid out as the profiler does. A value "$name" becomes a field for `%`."""
    arguments = event.pop("args", None)
    text = "  {\n    " + json.dumps(event)[1:-1]
    if arguments:
        text += ',\n    "args": {\n      ' + json.dumps(arguments)[1:-1] + "\n    }"
    text += "\n  },\n"
    for field, kind in (("id", "d"), ("host", ".3f"), ("start", ".3f"), ("time", ".3f")):
        text = text.replace(f'"${field}"', f"%({field}){kind}")
    return text


def launch_template(host_ops: tuple[str, ...], kernel: str, tile: int) -> str:
    ids: dict[str, Any] = {"External id": "$id", "correlation": "$id"}
    shapes: dict[str, Any] = {
        "Input type": ["c10::BFloat16"] * 2, "Input Dims": [[8, 2048, tile * 32], [4096]],
        "Input Strides": [[tile * 65536, tile * 32, 1], [1]]}
    name = (f"void kernels::{kernel}_{tile}<kernels::Tile<{tile}, 64, 32>, c10::BFloat16, float, "
            "kernels::Array<char*, 3>, true>(int, kernels::Params<c10::BFloat16> const*, float*)")
    events: list[dict[str, object]] = [
        {"ph": "X", "cat": "cpu_op", "name": f"aten::{op}", **HOST, "ts": "$host",
         "dur": 21.5 - 4.25 * depth, "args": {"External id": "$id", "Ev Idx": "$id", **shapes}}
        for depth, op in enumerate(host_ops)]
    events += [
        {"ph": "X", "cat": "cuda_runtime", "name": "cudaLaunchKernel", **HOST, "ts": "$host",
         "dur": 5.125, "args": {**ids, "cbid": 211}},
        {"ph": "s", "id": "$id", **HOST, "ts": "$host", "cat": "ac2g", "name": "ac2g"},
        {"ph": "X", "cat": "kernel", "name": name, **GPU, "ts": "$start", "dur": "$time",
         "args": {**ids, "queued": 0, "device": 0, "context": 1, "stream": 7,
                  "registers per thread": 96, "shared memory": 256 * tile, "blocks per SM": 3.879,
                  "warps per SM": 31.03, "grid": [512, 1, 1], "block": [256, 1, 1]}},
        {"ph": "f", "id": "$id", **GPU, "ts": "$start", "cat": "ac2g", "name": "ac2g", "bp": "e"}]
    return "".join(map(event_template, events))


def step_event(step: int, start_us: float, end_us: float) -> str:
    return event_template({
        "ph": "X", "cat": "gpu_user_annotation", "name": f"ProfilerStep#{step}", **GPU,
        "ts": round(start_us, 3), "dur": round(end_us - start_us, 3),
        "args": {"External id": 10**9 + step}})


def write_trace(folder: Path, launches: int) -> float:
    """Returns the kernels' total time in µs."""
    rng = random.Random(2)
    kinds = [(launch_template(host_ops, kernel, tile), time_us * tile / 128)
             for tile in (32, 64, 96, 128, 256) for host_ops, kernel, time_us in WORK]
    now_us, total_us = 5e9, 0.0
    with (folder / "model.pt.trace.json").open("w", encoding="utf-8") as out:
        out.write('{\n  "schemaVersion": 1,\n  "deviceProperties": [{"id": 0, "name": "GPU"}],\n'
                  '  "traceEvents": [\n')
        for step, first in enumerate(range(0, launches, LAUNCHES_PER_STEP)):
            step_start_us = now_us
            for launch in range(first, min(first + LAUNCHES_PER_STEP, launches)):
                template, typical_us = kinds[launch % len(kinds)]
                time_us = round(typical_us * rng.uniform(0.95, 1.1), 3)
                out.write(template % {"id": launch, "host": now_us - 30, "start": now_us,
                                      "time": time_us})
                now_us += time_us + 2
                total_us += time_us
            out.write(step_event(step, step_start_us, now_us - 1))
        out.write('  {"ph": "M", "name": "process_name", "pid": 0, "args": {"name": "python"}}\n'
                  '  ],\n  "traceName": "model"\n}\n')
    return total_us
