"""Every threaded path, at several thread counts. CI also runs this under ThreadSanitizer."""

import gzip
import hashlib
import random

from harness import SAMPLES


def large_profile():
    noise = random.Random(1)
    rows = (
        f"Op{i // 2 % 50},tt_dnn_device,{i % 2},{1000 + i % 977},900,{noise.randbytes(400).hex()}\n"
        for i in range(9000)
    )
    return (
        "OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns],ATTRIBUTES\n"
        + "".join(rows)
    ).encode()


def test_large_files_are_hashed_beside_their_reading(work):
    files = {
        "in/plain.csv": large_profile(),
        "in/packed.csv.gz": gzip.compress(large_profile(), 1),
        "in/stopped.csv": large_profile().replace(b"\nOp7,", b"\n\0", 1),
    }
    for name, content in files.items():
        work.write(name, content)
    for threads in (1, 4):
        work.run(f"in -j {threads} -o j{threads}", status=3)
    assert work.snapshot("j1") == work.snapshot("j4")
    assert {row["path"]: row["sha256"] for row in work.table("inputs", "j4")} == {
        name: hashlib.sha256(content).hexdigest() for name, content in files.items()
    }
    assert [row["ops"] for row in work.table("op_summary", "j4")] == ["4500", "4500"]


def test_the_sample_with_its_history(work):
    for threads in (1, 4):
        work.run(
            [
                "report",
                SAMPLES,
                "--history",
                SAMPLES / "history",
                "--no-record",
                "-j",
                threads,
                "-o",
                f"j{threads}",
            ]
        )
    assert work.snapshot("j1") == work.snapshot("j4")


def test_many_small_files_keep_their_order(work):
    count, damaged = 1300, (7, 640, 1299)
    for i in range(count):
        duration = "x" if i in damaged else i
        work.write(f"in/binary/soc/gen/op-{i}.txt",
                   f"Build [soc] op_name [op] index [{i}] duration [{duration}] size [1]\n")
    reports = []
    for threads in (1, 4):
        work.run(f"report in --formats csv,json -j{threads}", 3)
        reports.append(work.snapshot())
    assert reports[0] == reports[1]
    inputs = work.table("inputs")
    assert [row["path"].split("/")[-1] for row in inputs] == [f"op-{i}.txt" for i in range(count)]
    assert tuple(i for i, row in enumerate(inputs) if row["status"] != "read") == damaged
    assert float(work.table("build_summary")[0]["sum_s"]) == sum(range(count)) - sum(damaged)


def test_machines_are_loaded_side_by_side(work):
    rows = "".join(f"r{n},2025-01-{n + 1:02},{name},{100 + n % 3},s\n"
                   for n in range(20) for name in ("a", "b"))
    work.write("past.csv", "run,date,name,value,unit\n" + rows)
    for machine in "wxyz":
        work.run(f"history import history past.csv --label machine={machine}")
    for damaged in (work.folder / "history").glob("r3-*"):
        damaged.write_bytes(damaged.read_bytes().replace(b"\t100\t", b"\t900\t"))
    printed = [work.run(f"site j{threads} --history history --set 'changes.rename={{a: 7}}' "
                        f"-j {threads}").stderr.replace(f"j{threads}", "") for threads in (1, 4)]
    assert printed[0] == printed[1] and printed[0].count("check sum") == 4
    assert work.snapshot("j1") == work.snapshot("j4")


def test_long_samples_are_tested_side_by_side(work):
    """At size 1 the two systems have the same samples, and at size 2 none in common."""
    work.write("in/long.csv", "system,size,time_s\n" + "".join(
        f"{system},{size},{1 + (system == 'b' and size == 2) + i / 10**5}\n"
        for size in (1, 2) for system in "ab" for i in range(50000)))
    for threads in (1, 4):
        work.run(f"report in --formats csv -j {threads} -o j{threads}")
    assert work.snapshot("j1") == work.snapshot("j4")
    same, apart = (float(row["p"]) for row in work.table("benchmark_comparison", "j4"))
    assert same > 0.99 and apart < 1e-9
