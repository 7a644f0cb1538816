"""Every link to a result lands on what it names, and the whole tables read like the report."""

import base64
import functools
import html
import json
import re
import shutil
from urllib.parse import urlsplit

import pytest

from harness import SAMPLES, Workspace, tool
from pages import Page, crawl

ANALYSES = {"benchmarks", "build-cost", "collectives", "ops", "overhead", "roofline"}


def write_suite(work, folder, slower=(), files=4, each=100):
    """Made-up benchmarks of 267 ns and more. The slowest come last in their file."""
    for file in range(files):
        results = [
            {"name": f"f{file}_case{i}x", "run_type": "iteration", "iterations": 10,
             "real_time": (267 + i) * (2 if (file, i) in slower else 1), "time_unit": "ns"}
            for i in range(each)]
        work.write(f"{folder}/part{file}.json",
                   json.dumps({"context": {"num_cpus": 2}, "benchmarks": results}))


def write_earlier_sample(work, stored, name, date):
    """The sample's results, in which every fourth was far better and every seventh worse."""
    results = json.loads(stored)
    results["run"].update(date=date, run_id=name)
    metrics = results["tables"]["metrics"]
    at = {column["id"]: i for i, column in enumerate(metrics["columns"])}
    for i, row in enumerate(metrics["rows"]):
        gain = 3 if i % 4 == 0 else 0.5 if i % 7 == 0 else 1
        if row[at["value"]] is not None:
            row[at["value"]] *= gain if row[at["better"]] == "higher" else 1 / gain
        row[at["samples"]] = row[at["low"]] = row[at["high"]] = None
    work.write(f"{name}/results.json", json.dumps(results))


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    """Reports on the sample after a change in every analysis: with a baseline and a history."""
    work = Workspace(tmp_path_factory.mktemp("changed"))
    shutil.copytree(SAMPLES, work.folder / "in", ignore=shutil.ignore_patterns("history"))
    work.run("in --formats json -o now")
    for day in range(1, 7):
        write_earlier_sample(work, work.text("now/results.json"), f"night{day}",
                             f"2025-12-0{day}T00:00:00Z")
        work.run(f"night{day}/results.json --history history --formats json -o stored")
    work.run("in --baseline night6/results.json -o baseline")
    work.run("in --history history --no-record -o history-report")
    return work


@functools.lru_cache(maxsize=16)
def rows_and_figures(path):
    """The markup of each, by its id."""
    source = path.read_text("utf-8")
    return {anchor: html.unescape(markup) for tag in ("tr", "figure") for markup, anchor in
            re.findall(rf'(<{tag}[^>]* id="([^"]+)".*?</{tag}>)', source, re.S)}


def target_text(page, address):
    """All the text of the row or figure that a link leads to, with its tooltips."""
    return rows_and_figures(page.target(address))[urlsplit(address).fragment]


def result_links(page):
    """Each link to a result, as the result's name and the address."""
    return [(text.split(" · ")[0], address) for text, address in page.links
            if " · " in text and not address.startswith("https:") and "…" not in text]


def assert_links_land(report):
    pages = crawl(report / "index.html")
    links = [(page, *link) for page in pages.values() for link in result_links(page)]
    for page, name, address in links:
        assert name in target_text(page, address).replace("\u00a0", " "), (page.path, address)
    return links


def pdf_links(path):
    """The destinations of the links within the file, and the addresses of the others."""
    objects = json.loads(tool("qpdf", "--json=2", "--json-key=qpdf", path))["qpdf"][1].values()
    links = [item["value"] for item in objects
             if isinstance(item.get("value"), dict) and item["value"].get("/Subtype") == "/Link"]
    return ({link["/Dest"][2:] for link in links if "/Dest" in link},
            {link["/A"]["/URI"][2:] for link in links if "/A" in link})


def pdf_destinations(path):
    listed = re.findall(r'^ *(\d+) \[.*\] "(.*)"$', tool("pdfinfo", "-dests", path), re.M)
    return {name: int(page) for page, name in listed}


@pytest.mark.parametrize("report", ["baseline", "history-report"])
def test_in_every_analysis_a_link_lands_on_its_name(changed, report):
    folder = changed.folder / report
    assert len(assert_links_land(folder)) > 100
    page = Page(folder / "index.html")
    linked = {text for text, _ in page.links}
    assert {row["Result"] for row in page.table("summary-changes")} <= linked
    for analysis in ANALYSES:
        first = re.search(rf'<section id="{analysis}">.*?<figure[^>]* id="([^"]+)"',
                          page.path.read_text("utf-8"), re.S)
        assert first[1] == f"{analysis}-what-changed"


@pytest.mark.parametrize("report", ["baseline", "history-report"])
def test_in_the_pdf_a_link_lands_on_its_name(changed, report):
    folder = changed.folder / report
    inner, outer = pdf_links(folder / "report.pdf")
    pages = pdf_destinations(folder / "report.pdf")
    assert inner <= set(pages)
    assert all((folder / urlsplit(uri).path).is_file() for uri in outer if "://" not in uri)
    texts = ["".join(text.split())
             for text in tool("pdftotext", "-raw", folder / "report.pdf", "-").split("\f")]
    links = [(name, address[1:]) for name, address in result_links(Page(folder / "index.html"))
             if address[1:] in inner and len(name) < 32]  # a longer one may be shortened
    assert len(links) > 10
    for name, anchor in links:
        assert "".join(name.split()) in texts[pages[anchor] - 1], (name, anchor)


def test_a_pdf_taken_out_of_a_single_file_has_no_dead_link(work):
    write_suite(work, "before")
    write_suite(work, "in", [(0, i) for i in range(60)])
    work.run("in --baseline before --single-file -o night.html")
    embedded = re.search(r'href="data:application/pdf;base64,([^"]+)"', work.text("night.html"))
    pdf = work.write("alone/report.pdf", base64.b64decode(html.unescape(embedded[1])))
    inner, outer = pdf_links(pdf)
    assert inner and inner <= set(pdf_destinations(pdf)) and outer == set()
    assert ".csv" not in work.pdf_text(pdf)
    page = Page(work.folder / "night.html")
    assert len(result_links(page)) > 400
    assert all(name in target_text(page, address) for name, address in result_links(page))


def test_changed_results_come_first_among_hundreds(work):
    write_suite(work, "before", files=12, each=30)
    write_suite(work, "in", [(11, 2), (11, 3), (4, 0)], files=12, each=30)
    work.run("in --baseline before --formats html")
    assert_links_land(work.report)
    page = Page(work.report / "index.html")
    tables = [name for name, rows in page.tables.items()
              if name.startswith("benchmarks-part") and rows]
    assert set(tables[:2]) == {"benchmarks-part11", "benchmarks-part4"}
    first, second, third = page.table("benchmarks-part11")[:3]
    assert [first[key] for key in ("Benchmark", "Baseline", "Change", "Verdict")] == [
        "f11_case2x", "269 ns", "+100.0%", "Worse"]
    assert (second["Benchmark"], third["Verdict"]) == ("f11_case3x", "–")


def test_repeats_that_are_too_few_for_the_corrected_test_are_not_called_unknown_noise(work):
    for folder, slower in ("before", 0), ("in", 10):
        work.write(f"{folder}/a.csv", "name,value,unit\n" + "".join(
            f"case{i}x,{(100 + repeat) * (2 if i < slower else 1)},ms\n"
            for i in range(200) for repeat in range(5)))
    work.run("in --baseline before --formats html")
    page = Page(work.report / "index.html")
    assert page.table("summary-changes")[0]["Evidence"] == "5 + 5 samples lie apart"
    assert "Also worse (2)" in page.text and "too few values for a test" in page.text


def test_the_whole_changes_read_as_in_the_report(work):
    for night in range(8):
        write_suite(work, "in", [(0, 0)] if night == 7 else [], files=1, each=50)
        work.run(f"in --history history --date 2026-01-1{night} --commit {str(night) * 40} "
                 "--formats html --set report.commit_url=https://example.org/commit/")
    whole = Page(work.report / "index.html").follow("All 50 rows")
    first, second, *_ = whole.table("all-rows")
    assert [first[key] for key in ("Verdict", "Result", "Baseline", "Now", "Change")] == [
        "Worse", "f0_case0x · time", "267 ns", "534 ns", "+100.0%"]
    assert first["Commits"].startswith("6666") and second["Verdict"] == "Unchanged"
    assert whole.address_of("6666").startswith("https://example.org/")
    assert whole.address_of("f0_case0x").startswith("../index.html#trends-")


def test_a_whole_table_keeps_its_columns_and_tells_files_apart(work):
    write_suite(work, "before", files=10, each=20)
    write_suite(work, "in", [(0, 1)], files=10, each=20)
    work.run("in --baseline before --formats html")
    page = Page(work.report / "index.html")
    address = next(address for _, address in page.links if "benchmarks.html#all-rows" in address
                   and "--row" not in address)
    whole = Page(page.target(address))
    own = whole.table(urlsplit(address).fragment)
    assert len(own) == 20 and own[0] == page.table("benchmarks-part0")[0]
    rows = [row for name in whole.tables for row in whole.table(name)]
    assert len({row["Benchmark"] for row in rows}) == 200
    files = {row["File"]: row["Benchmark"] for row in rows if "File" in row}
    assert len(files) == 2 and all(f"part{name[1]}" in file for file, name in files.items())


def test_whole_tables_of_the_sample_lead_with_names_and_keep_the_reports_formats(work):
    work.run(["report", SAMPLES, "--history", SAMPLES / "history", "--no-record",
              "--date", "2025-12-01", "--formats", "html"])
    probes = Page(work.report / "data/overhead_probes.html").table("all-rows")
    assert list(probes[0])[0] == "Probe"
    folders = Page(work.report / "data/cause_groups.html").table("all-rows")
    assert {row["Folder"] for row in folders} == {"api", "tiling", "common", "shape", "proto"}
    assert all(row["Change"][0] in "+−" and "Unit" not in row for row in folders)


def test_a_rounding_error_is_no_change_in_a_whole_table(work):
    header = "Start (ns),Duration (ns),CorrId,GrdX,GrdY,GrdZ,Device,Strm,Name\n"
    for folder, times, slow in ("before", (100, 200, 300), 1), ("in", (300, 200, 100), 2):
        kernels = [(f"same{i}x", time) for i in range(30) for time in times]
        work.write(f"{folder}/trace.csv", header + "".join(
            f"{i * 10**6},{time},{i},1,1,1,GPU (0),7,{name}\n"
            for i, (name, time) in enumerate([*kernels, ("slow", 20001 * slow)])))
    work.run("in --baseline before --formats html,csv")
    pages = [Page(path).text for path in work.report.rglob("*.html")]
    assert any("same29x" in text for text in pages)
    assert not any("e−1" in text for text in pages)
    assert [float(row["change"]) for row in work.table("causes")] == [pytest.approx(20.001), 0]


def test_kernels_of_one_short_name_are_told_apart(work):
    names = [f"gemm<{i}>(float*)" for i in range(3)] + [f"other{i}x()" for i in range(20)]
    work.write("in/kernels.csv",
               "Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),"
               "StdDev (ns),Name\n" + "".join(f"4,1000,1,1000,1000,1000,1000,0,{name}\n"
                                              for name in names))
    work.run("in --formats html")
    text = Page(work.report / "data" / "op_groups.html").text
    assert all(name in text for name in names)


def test_the_results_that_a_list_leaves_out_are_a_link(work):
    write_suite(work, "before", files=1, each=30)
    write_suite(work, "in", [(0, i) for i in range(20)], files=1, each=30)
    work.run("in --baseline before --formats html")
    rows = Page(work.report / "index.html").follow("6 more").table("all-rows")
    assert [row["Verdict"] for row in rows].count("Worse") == 20
