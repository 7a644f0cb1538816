"""However large the input, the page and the PDF stay light, and the CSVs keep every row."""

import html
import random
import re

import pytest

from harness import tool

pytestmark = pytest.mark.unsanitized

MOST_PAGE_BYTES = 3_000_000
MOST_PDF_PAGES = 60


def assert_light(work):
    assert (work.report / "index.html").stat().st_size < MOST_PAGE_BYTES
    pages = re.search(r"^Pages: +(\d+)", tool("pdfinfo", work.report / "report.pdf"), re.MULTILINE)
    assert int(pages[1]) < MOST_PDF_PAGES


def test_a_hundred_thousand_ops(work):
    """They have 2,000 names, and lie in 1,000 regions."""
    rng = random.Random(1)
    times_ns = [rng.randrange(1000, 90_000) for _ in range(100_000)]
    times_ns[54_321] = 777_000
    lines = ["OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns]"]
    for first in range(0, len(times_ns), 100):
        lines.append(f"layer{first}_start,signpost,,")
        lines += [f"Op{i % 2000},tt_dnn_device,0,{times_ns[i]}" for i in range(first, first + 100)]
        lines.append(f"layer{first}_end,signpost,,")
    work.write("in/ops.csv", "\n".join(lines) + "\n")
    work.run()

    assert_light(work)
    assert [round(1000 * float(row["time_us"])) for row in work.table("op_times")] == times_ns
    assert len(work.table("op_groups")) == 2000
    assert len(work.table("op_regions")) == 1000
    drawn = re.search(r'id="ops-in-order">\s*<svg[^>]* aria-label="([^"]*)"',
                      work.text("report/index.html"))
    assert re.search(r"to 777\sµs", html.unescape(drawn[1])), "thinning lost the slowest op"


@pytest.mark.parametrize("files, name", [
    pytest.param(1, lambda i: f"Case{i}", id="unrelated"),
    pytest.param(1, lambda i: f"Sweep{i // 10}/size={2 ** (i % 10)}", id="sweeps"),
    pytest.param(500, lambda i: f"Case{i}", id="many-suites")])
def test_ten_thousand_benchmarks(work, files, name):
    rng = random.Random(2)
    times_ns = [rng.randrange(100, 10**7) for _ in range(10_000)]
    for file in range(files):
        lines = [f"Benchmark{name(i)}-8 \t1000\t{times_ns[i]} ns/op\n"
                 for i in range(file, len(times_ns), files)]
        work.write(f"in/suite{file}.txt", f"goos: linux\npkg: example.org/suite{file}\n"
                   + "".join(lines))
    work.run()

    assert_light(work)
    kept_ns = [round(1e9 * float(row["value"])) for row in work.table("benchmarks")]
    assert sorted(kept_ns) == sorted(times_ns)
