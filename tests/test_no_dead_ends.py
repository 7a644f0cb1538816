"""In one report, links lead on, and the PDF takes the space that its data needs."""

import re

import pytest

from harness import SAMPLES, tool
from pages import Page, crawl


def write_times(work, times):
    work.write("in/a.csv", "name,value,unit\n" + "".join(f"{k},{v},ms\n" for k, v in times.items()))


def pdf_pages(work):
    return work.pdf_text().split("\f")[:-1]


def test_the_sample_has_no_broken_link(sample):
    assert set(crawl(sample.report / "index.html")) == set(sample.report.rglob("*.html"))


@pytest.mark.parametrize("single_file", [[], ["--single-file"]])
def test_a_dropped_section_leaves_no_dead_link(work, single_file):
    work.run(["report", SAMPLES, "--history", SAMPLES / "history", "--no-record", *single_file,
              "--set", "report.sections=[ops]", "--formats", "html,csv"])
    crawl(work.report / "index.html")
    assert ('download="op_times.csv"' in work.text("report/index.html")) == bool(single_file)


def test_a_single_file_holds_the_rows_that_its_tables_leave_out(work):
    write_times(work, {f"case{i}x": i + 1 for i in range(300)})
    work.run("in --single-file -o night.html")
    page = Page(work.folder / "night.html")
    assert all(f"case{i}x" in page.text for i in range(300))
    assert page.address_of("All 300 rows")[1:] in page.ids


@pytest.mark.parametrize("table, column", [("op_times", "op"), ("build_cost", "unit")])
def test_rows_that_only_a_chart_shows_have_a_page(sample, table, column):
    page = crawl(sample.report / "index.html")[sample.report / "data" / f"{table}.html"]
    rows = sample.table(table)
    assert len(page.table("all-rows")) == len(rows)
    assert all(row[column] in page.text for row in rows)


def test_a_changed_result_leads_to_its_trend_and_on_to_its_row(work):
    for night in range(10):
        write_times(work, {f"case{i}x": 30 if (night, i) == (9, 7) else 10 for i in range(9)})
        work.run(f"in --history history --date 2026-01-{night + 10} --formats html")
    page, text = Page(work.report / "index.html"), work.text("report/index.html")
    figure = re.search(rf'<figure id="{page.address_of("case7x · ")[1:]}">.*?</figure>', text, re.S)
    row_id = re.search(r'href="#([^"]+)">This run’s numbers', figure[0])[1]
    assert re.search(rf'<tr id="{row_id}">.*>case7x<.*30\.0', text)
    assert "Charts are drawn for the 1 of 9 series" in page.text


def test_shortened_names_keep_the_part_that_differs(work):
    words = ("alpha", "bravo", "delta")
    write_times(work, {f"{'outer_' * 15}{word}{'_inner' * 15}": 5 for word in words})
    work.run()
    page = Page(work.report / "index.html")
    for text in (page.text, work.pdf_text()):
        shortened = [name for name in re.findall(r"outer_\S*?inner(?=\s|\d)", text) if "…" in name]
        assert shortened and all(re.search("|".join(word[:2] for word in words), name)
                                 for name in shortened)


def test_the_appendix_does_not_repeat_a_table_of_the_body(work):
    write_times(work, {"parse": 12.5, "scan": 7.25})
    work.run()
    assert len(pdf_pages(work)) == 1 and "Appendix" not in work.pdf_text()


def test_a_warning_is_said_once_on_the_first_page(work):
    work.write("in/a.csv", "name,value,unit\nparse,1,s\nscan,fast,s\n")
    work.run(status=None)
    (warning,) = [row["message"] for row in work.table("diagnostics") if row["severity"] != "note"]
    first = " ".join(tool("pdftotext", "-l", "1", work.report / "report.pdf", "-").split())
    assert first.count(warning) == 1 and first.count("1 January 2026") == 1


def test_the_last_page_is_never_nearly_empty(work):
    """A note grows line by line, so that the end of the report passes a page break."""
    write_times(work, {"parse": 1, "scan": 2})
    counts = set()
    for lines in range(0, 44, 2):
        work.write("in/benchfolio.yaml",
                   'report: {notes: {summary: "' + "A line.\\n\\n" * lines + '"}}')
        work.run("in --formats pdf")
        pages = pdf_pages(work)
        counts.add(len(pages))
        assert len([line for line in pages[-1].splitlines() if line.strip()]) > 2 + 5, lines
    assert len(counts) > 1
