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


@pytest.mark.parametrize("seed", range(6))
def test_ops_activity_agrees_with_counting_microseconds(work, seed):
    chance = random.Random(seed)
    calls = [(chance.choice(["gemm", "ncclKernel_AllReduce", "Memcpy DtoD"]),
              chance.randrange(2), chance.randrange(3), chance.randrange(20000),
              chance.choice([1, 3, 20, 150])) for _ in range(900)]
    work.write("in/t.json", json.dumps({"schemaVersion": 1, "traceEvents": [
        {"cat": "kernel", "name": name, "ts": 10**15 + start, "dur": length,
         "args": {"device": device, "stream": stream}}
        for name, device, stream, start, length in calls]}))
    work.run("report in --formats csv")

    def covered(keep):
        return {time for name, device, stream, start, length in calls
                if keep(name, device, stream) for time in range(start, start + length)}

    everything = covered(lambda *_: True)
    span = max(everything) + 1 - min(everything)
    gaps = []
    for row in work.table("op_devices"):
        device = int(row["device"])
        busy = sorted(covered(lambda n, d, s: d == device))
        talk = covered(lambda n, d, s: d == device and n.startswith("nccl"))
        compute = covered(lambda n, d, s: d == device and n == "gemm")
        assert float(row["idle_us"]) == pytest.approx(span - len(busy))
        assert float(row["overlap_pct"]) == pytest.approx(100 * len(talk & compute) / len(talk))
        gaps += [b - a - 1 for a, b in zip(busy, busy[1:])]
    assert [float(row["gap_us"]) for row in work.table("op_gaps")] == pytest.approx(
        sorted(gaps, reverse=True)[:20])
    for row in work.table("op_streams"):
        key = (row["device"], row["stream"])
        drawn = sum(float(bar["end_us"]) - float(bar["start_us"])
                    for bar in work.table("op_timeline") if (bar["device"], bar["stream"]) == key)
        assert drawn == pytest.approx(len(covered(lambda n, d, s: (str(d), str(s)) == key)))


@pytest.mark.parametrize("seed", range(4))
def test_ops_of_a_short_device_merge_exactly_into_a_long_one(work, seed):
    chance = random.Random(seed)
    names = [f"Op{i}" for i in range(20)]
    short, long = chance.choices(names + ["Own"], k=90), chance.choices(names + ["Other"], k=500)
    write_devices(work, short, long)
    work.run("report in --formats csv")
    merged = [row["op"] for row in work.table("op_times")]
    assert len(merged) == len(short) + len(long) - common_length(short, long)
    assert is_subsequence(short, merged) and is_subsequence(long, merged)


def test_ops_too_many_to_hold_as_text_reach_every_data_file(work):
    count = 120_000
    write_devices(work, [f"Op{i % 7}" for i in range(count)])
    work.run("report in --formats csv,json")
    stored = json.loads(work.text("report/results.json"))["tables"]["op_times"]["rows"]
    assert len(stored) == len(work.table("op_times")) == len(work.table("classic/ops_p")) == count
