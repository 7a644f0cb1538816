"""Op profiles that are generated: alignment against a reference, and size."""

import json
import random

import pytest

from harness import SAMPLES, tool

HEADER = "OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]\n"


def write_devices(work, *devices):
    """Each device is a list of op names; every op takes 1 µs."""
    rows = (f"{name},tt_dnn_device,{device},1000,900\n"
            for device, names in enumerate(devices) for name in names)
    work.write("in/p.csv", HEADER + "".join(rows))


def common_length(a, b):
    """The length of a longest common subsequence, by the textbook table."""
    above = [0] * (len(b) + 1)
    for x in a:
        row = [0]
        for j, y in enumerate(b):
            row.append(above[j] + 1 if x == y else max(above[j + 1], row[j]))
        above = row
    return above[-1]


def is_subsequence(part, whole):
    rest = iter(whole)
    return all(name in rest for name in part)


@pytest.mark.parametrize("seed", range(12))
def test_ops_of_two_devices_merge_into_a_shortest_common_sequence(work, seed):
    chance = random.Random(seed)
    a, b = (chance.choices("ABCD"[:2 + seed % 3], k=chance.randint(1, 80)) for _ in range(2))
    write_devices(work, a, b)
    work.run("report in --formats csv")
    merged = [row["op"] for row in work.table("op_times")]
    assert len(merged) == len(a) + len(b) - common_length(a, b)
    assert is_subsequence(a, merged) and is_subsequence(b, merged)


def test_ops_stay_aligned_beyond_the_edits_of_one_search(work):
    shared = [f"Op{i % 7}" for i in range(15000)]
    extra = [name for i, op in enumerate(shared) for name in ([op, "Extra"] if i % 3 else [op])]
    write_devices(work, shared, extra, shared)
    work.run("report in --formats csv")
    assert work.table("op_summary")[0]["ops"] == str(len(extra))


def test_ops_of_replays_give_samples(work):
    work.run(["report", SAMPLES / "ops", "--strict"])
    replays = [float(row["total_us"]) for row in work.table("op_replays")]
    assert len(replays) == 4
    assert float(work.table("op_summary")[0]["total_us"]) == pytest.approx(sum(replays) / 4)
    assert json.dumps(replays, separators=(",", ":")) in "".join(
        work.text("report/results.json").split())


def test_many_ops_give_a_light_report_that_keeps_the_extreme(work):
    rows = [f"Op{i % 3000},tt_dnn_device,0,{1000 + i % 977},900\n" for i in range(60000)]
    rows[31337] = "Spike,tt_dnn_device,0,777000,900\n"
    work.write("in/p.csv", HEADER + "".join(rows))
    work.run()
    page = work.text("report/index.html")
    assert len(page) < 500_000 and "31337: Spike" in page
    assert int(tool("qpdf", "--show-npages", work.report / "report.pdf")) < 15
    assert len(work.table("op_times")) == len(rows)
