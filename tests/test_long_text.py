"""Text that is longer than a page continues on the next, and cells sort by their values."""

import re

import pytest

RESULTS = "name,value,unit\nsort,3,ms\n"
WORDS = [f"w{i}" for i in range(6000)]


@pytest.mark.parametrize("markdown", [
    "\n".join(WORDS),
    "> " + " ".join(WORDS),
    "- " + " ".join(WORDS),
    "## " + " ".join(WORDS) + "\n\nText.",
    "```\n" + " ".join(WORDS) + "\n```",
    "".join(WORDS),
], ids=["paragraph", "quotation", "item", "heading", "code", "one word"])
def test_text_longer_than_a_page_is_all_in_the_pdf(work, markdown):
    work.write("in/a.csv", RESULTS)
    work.write("c.yaml", "report: {notes: {Remarks: notes.md}}\n")
    work.write("notes.md", markdown + "\n")
    work.run("report in -c c.yaml --formats pdf")
    lines = [line.strip() for line in work.pdf_text().splitlines()]
    body = "".join(line for line in lines if re.fullmatch(r"[•w\d ]*w[w\d ]*", line))
    assert re.findall(r"w\d+", body) == WORDS


def test_a_cell_carries_its_value_for_sorting(work):
    """The script reads a plain number from the cell's text."""
    values = {
        "794": None, "1,794": 1794,
        "55.7 k": 55700, "2M": 2e6, "1.12 G": 1.12e9, "−3.5 ms": -0.0035,
        "1,024 KiB": 2**20, "12 min": 720, "3 GFLOP/s": 3e9, "40 ns/op": 4e-8, "+1.20e9%": 1.2e9,
        "< 0.0001": 1e-4, "7 kernels": 7, "9 Tokens/s": 9, "1.5× at 16 MiB": 1.5,
        "needs 12 runs": None, "infeasible": None, "–": None,
    }
    work.write("in/a.csv", RESULTS)
    work.write("c.yaml", "report: {notes: {Remarks: notes.md}}\n")
    work.write("notes.md", "| Amount |\n|--:|\n" + "".join(f"| {text} |\n" for text in values))
    work.run("report in -c c.yaml --formats html")
    cells = re.findall(r'<td class="number(?: \w+)?"(?: data-sort="(.*?)")?>(.*?)</td>',
                       work.text("report/index.html"))
    found = {text.replace("&lt;", "<"): float(value) if value else None for value, text in cells}
    assert {text: found[text] for text in values} == values
