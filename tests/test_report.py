"""What holds for a whole report: its files, its PDF, and that all outputs agree."""

import gzip
import html
import json
import re
import shutil

import pytest

from harness import FIXTURES, SAMPLES, tool

PROFILE = """OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns]
Matmul,tt_dnn_device,0,6910250,6900000
Softmax,tt_dnn_device,0,85940,85000
Concat,tt_dnn_device,0,3812,3000
"""


def stored_table(work, name, path="report/results.json"):
    table = json.loads(work.text(path))["tables"][name]
    return [dict(zip([c["id"] for c in table["columns"]], row)) for row in table["rows"]]


def html_rows(page):
    return [
        [html.unescape(re.sub("<.*?>", "", cell)) for cell in re.findall("<td.*?</td>", row)]
        for row in re.findall("<tr[^>]*><td.*?</tr>", page)
    ]


def test_the_same_numbers_are_in_html_pdf_csv_and_json(work):
    work.write("in/ops.csv", PROFILE)
    work.run()
    exact = {"Matmul": 6910.25, "Softmax": 85.94, "Concat": 3.812}
    shown = {"Matmul": "6,910", "Softmax": "85.9", "Concat": "3.81"}
    assert {r["name"]: float(r["total_us"]) for r in work.table("op_groups")} == exact
    assert {r["name"]: r["total_us"] for r in stored_table(work, "op_groups")} == exact
    page, pdf = html_rows(work.text("report/index.html")), work.pdf_text()
    for name, time in shown.items():
        assert [name, "1", time] in [row[:3] for row in page]
        assert re.search(rf"{name} +1 +{time} ", pdf)
    for text in (work.text("report/index.html"), work.text("report/summary.md"), pdf):
        assert re.search(r"7\.00\sms", text)  # 7,000.002 µs in all


def test_the_sample_has_every_analysis_and_no_warning(sample):
    page = sample.text("report/index.html")
    assert re.findall('<section id="([^"]+)"', page) == [
        "summary",
        "changes",
        "trends",
        "collectives",
        "ops",
        "overhead",
        "roofline",
        "build-cost",
        "benchmarks",
        "inputs",
        "data-files",
    ]
    assert {row["severity"] for row in sample.table("diagnostics")} <= {"note"}
    for text in (page, sample.pdf_text(), sample.text("report/summary.md")):
        assert "made up" in text and "2 results got worse" in text


def test_the_sample_history_tells_its_stories(sample):
    verdicts = {
        r["name"]: r["verdict"] for r in sample.table("changes") if r["verdict"] != "unchanged"
    }
    assert verdicts == {
        "ninja build": "regressed",
        "tiled, x86, n = 512": "regressed",
        "serve --load mmap": "improved",
        "BenchmarkEncode/code-16": "inconclusive",
    }
    assert [(r["name"], r["run"]) for r in sample.table("change_points")] == [
        ("SdpaDecode", "2025-11-23")
    ]
    assert [r["name"] for r in sample.table("drift")] == ["BenchmarkEncode/code-16"]
    cause = r"flash_attention_score.cpp.o\*\* \+11\.\d.s, the folder \*\*api"
    assert re.search(cause, sample.text("report/summary.md"))


def test_the_pdf_is_sound_with_embedded_outline_fonts(sample):
    pdf = sample.report / "report.pdf"
    tool("qpdf", "--check", pdf)
    fonts = tool("pdffonts", pdf).splitlines()[2:]
    assert fonts and all("Type 3" not in f and re.search(r"yes +yes +yes", f) for f in fonts)
    assert len(tool("pdfimages", "-list", pdf).splitlines()) == 2  # only its header: all is vector


def test_the_pdf_has_true_contents_bookmarks_and_page_numbers(sample):
    pages = sample.pdf_text().split("\f")[:-1]
    for number, page in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in page
    outline = json.loads(
        tool("qpdf", "--json", "--json-key=outlines", sample.report / "report.pdf")
    )
    bookmarks = {entry["title"]: entry["destpageposfrom1"] for entry in outline["outlines"]}
    assert list(bookmarks)[-1] == "Appendix: data tables"
    for title, number in list(bookmarks.items())[1:]:
        assert re.search(rf"^\s*{title}$", pages[number - 1], re.MULTILINE)
        assert re.search(rf"{title} +{number}\b", pages[0])


def test_a_long_table_repeats_its_header_and_says_what_it_leaves_out(work):
    work.write("in/a.csv", "name,value,unit\n" + "".join(f"b{i},{i + 1},s\n" for i in range(150)))
    work.run("report in --set benchmarks.rows=100 --set report.page_size=letter")
    pages = [
        page
        for page in work.pdf_text().split("\f")
        if len(re.findall(r"^\s*b\d+ +\d", page, re.M)) > 20
    ]
    assert len(pages) >= 2 and all(re.search(r"^\s*Benchmark +\w", page, re.M) for page in pages)
    assert re.search(r"100 of (the )?150", work.pdf_text())
    assert "612 x 792" in tool("pdfinfo", work.report / "report.pdf")


def test_one_date_gives_identical_bytes(work):
    for folder, threads in (("a", 1), ("b", 4)):
        work.run(["report", SAMPLES, "-o", folder, "-j", threads, "--figures", "pdf,svg,png"])
    assert work.snapshot("a") == work.snapshot("b")


def test_stored_results_render_again_without_their_artifacts(work, sample):
    work.run(
        [
            "report",
            sample.report / "results.json",
            "--set",
            "report.commit_url=https://example.org/project/commit/{commit}",
        ]
    )
    again, first = work.snapshot(), sample.snapshot()
    assert [name for name in first if again.get(name) != first[name]] == []


@pytest.mark.parametrize("version", [path.name for path in sorted((FIXTURES / "stored").iterdir())])
def test_what_each_format_version_stored_still_opens(work, version):
    shutil.copytree(FIXTURES / "stored" / version, work.folder / "old")
    work.write(
        "old/results.json", gzip.decompress((work.folder / "old/results.json.gz").read_bytes())
    )
    work.run("report old/results.json -c old/benchfolio.yaml")
    for name in json.loads(work.text("old/results.json"))["tables"]:
        before, after = stored_table(work, name, "old/results.json"), stored_table(work, name)
        assert [{key: new[key] for key in old} for old, new in zip(before, after)] == before
        assert len(after) == len(before)
    work.write("in/a.csv", "name,value,unit\nparse,2,s\n")
    work.run("report in --history old/history --label machine=a --gate", status=1)
    assert [(r["baseline"], r["basis"]) for r in work.table("changes")] == [("1", "history")]
