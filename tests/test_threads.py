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
