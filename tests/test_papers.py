"""Figures, LaTeX, anonymous reports and `verify`."""

import os
import re
import shutil
import struct
import subprocess

import pytest

from harness import SAMPLES, needs_font, tool

SWEEP = "name,value,unit\n" + "".join(
    f"{name}/{size},{size * cost},ns\n"
    for name, cost in (("sort", 3), ("scan", 1), ("hash", 2))
    for size in (16, 256, 4096, 65536)
)

PAPER = r"""\documentclass[twocolumn,10pt]{article}
\usepackage{booktabs,graphicx}
\setlength{\textwidth}{%spt}\setlength{\columnsep}{%spt}\setlength{\textheight}{660pt}
\setlength{\oddsidemargin}{-25pt}\setlength{\topmargin}{-45pt}
\newcommand{\benchfoliopath}{report/}
\input{report/numbers.tex}
\begin{document}
\raggedright %s
\input{report/figures.tex}
%s
\end{document}
"""


def figure_pdfs(work):
    """Without those of findings."""
    return sorted(pdf for pdf in (work.report / "figures").glob("*.pdf")
                  if not re.match("benchmarks-(comparison|scaling|sweep|trend|values)-", pdf.name))


def page_size(pdf):
    return tuple(
        map(float, re.search(r"Page size: +([\d.]+) x ([\d.]+)", tool("pdfinfo", pdf)).groups())
    )


def compile_paper(work, prose, text_width=515.5, column=252):
    if not shutil.which("pdflatex"):
        assert not os.environ.get("CI"), "CI must have pdflatex"
        pytest.skip("pdflatex is not installed; `tools/setup paper` installs it")
    tables = sorted((work.report / "tables").glob("*.tex"))
    inputs = "".join(
        rf"\input{{report/tables/{t.name}}}" + "\\clearpage\n" * (i % 6 == 5)
        for i, t in enumerate(tables)
    )
    work.write("paper.tex", PAPER % (text_width, text_width - 2 * column, prose, inputs))
    run = subprocess.run(
        ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"],
        cwd=work.folder,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert run.returncode == 0, run.stdout[-2000:]
    assert (
        re.findall(r"Overfull.*|Float too large.*|.*page group.*|Missing character.*", run.stdout)
        == []
    )
    return tool("pdftotext", work.folder / "paper.pdf", "-")


@pytest.mark.parametrize(
    "flags, width",
    [
        ("--preset ieee", 252),
        ("--preset acm", 240.2),
        ("--preset usenix", 240.1),
        ("--preset ieee --set report.figure_width=full", 515.5),
        ("--preset acm --set report.figure_width=full", 504.4),
        ("--preset usenix --set report.figure_width=full", 504),
        ("--figures pdf --set report.figure_width=7.62cm", 216),
    ],
)
def test_widths(work, flags, width):
    work.write("in/a.csv", SWEEP)
    work.run(f"report in --formats md {flags}")
    assert [page_size(pdf)[0] for pdf in figure_pdfs(work)] == [pytest.approx(width, abs=0.01)]


def test_slides_in_every_format_and_another_font(work):
    needs_font("WenQuanYi Micro Hei")
    work.write("in/a.csv", SWEEP)
    work.run(
        "report in --preset slides --figures pdf,svg,png"
        " --set 'report.figure_font=WenQuanYi Micro Hei'"
    )
    (pdf,) = figure_pdfs(work)
    assert page_size(pdf) == (960, 540) and "WenQuanYi" in tool("pdffonts", pdf)
    assert struct.unpack(">II", pdf.with_suffix(".png").read_bytes()[16:24]) == (1920, 1080)
    assert 'width="960pt"' in pdf.with_suffix(".svg").read_text()
    assert (
        "no such font"
        in work.run("report in --figures pdf --set 'report.figure_font=no such font'", 2).stderr
    )


@pytest.mark.unsanitized
def test_the_samples_figures_are_fit_for_print(work):
    work.run(["report", SAMPLES, "--preset", "acm"])
    assert len(figure_pdfs(work)) > 20
    for pdf in figure_pdfs(work):
        source = tool("qpdf", "--qdf", "--object-streams=disable", pdf, "-")
        assert source.startswith("%PDF-1.4") and "/Count 1\n" in source and "/FontFile" in source
        assert not re.search(r"/Type3|/Transparency|/SMask|/(ca|CA) 0", source)
        sizes = [
            abs(complex(float(a), float(b)))
            for a, b in re.findall(
                r"([-\d.]+) ([-\d.]+) [-\d.]+ [-\d.]+ [-\d.]+ [-\d.]+ Tm", source
            )
        ]
        assert min(sizes) >= 7


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "preset, text_width, column", [("ieee", 515.5, 252), ("usenix", 504, 240.1)]
)
def test_a_two_column_paper_compiles_cleanly(work, preset, text_width, column):
    work.run(
        ["report", SAMPLES, "--history", SAMPLES / "history", "--no-record", "--preset", preset]
    )
    macros = re.findall(r"newcommand\{(\\bf\w+)\}\{", work.text("report/numbers.tex"))
    text = compile_paper(work, " ".join(f"{macro}{{}}," for macro in macros), text_width, column)
    assert len(macros) >= 12 and "Figure 20" in text and "Table 15" in text


def test_users_text_and_numbers_reach_the_paper_as_they_are(work):
    work.write("in/a.csv", 'name,value,unit\n"\\input{x} 50% #1 & $2 [é]",1500,ms\nplain,2,s\n')
    work.run("report in --figures pdf")
    text = compile_paper(work, r"It takes \bfResult{benchmarks-plain-time}.")
    assert "It takes 2.00 s." in text and "50% #1 & $2" in text


@pytest.mark.unsanitized
def test_the_gallery_and_a_second_report_fit_one_paper(work):
    assert "warning" not in work.run(["report", SAMPLES / "paper", "--preset", "ieee"]).stderr
    work.write("in/a.csv", SWEEP)
    work.run("report in --figures pdf -o other --set report.macro_prefix=sweep")
    text = compile_paper(
        work,
        r"Up to \bfBestSpeedup. \newcommand{\sweepPath}{other/}\input{other/numbers.tex}"
        r"It takes \sweepResult{benchmarks-scan-16-time}. \input{other/figures.tex}",
    )
    assert "It takes 16.0 ns." in text and "Figure 10" in text and "Geomean" in text


def test_a_table_is_cut_renamed_and_captioned(work):
    work.write("in/a.csv", "name,value,unit\n" + "".join(f"b{i},{i},s\n" for i in range(1, 60)))
    work.write(
        "in/benchfolio.yaml",
        """report:
      figures:
        benchmarks-a: {rows: [b2, b31], columns: [Benchmark, Time], caption: Two of them.,
                       rename: {Benchmark: Kernel, b2: Second}}
        benchmarks-a-time*: {series: [b2, b58]}""",
    )
    work.run("report in --figures pdf --strict")
    table = work.text("report/tables/benchmarks-a.tex")
    assert re.findall(r"    (.* & .*) \\\\", table) == [
        "Kernel & Time", "Second & 2.00~s", "b31 & 31.0~s"]
    assert r"\caption{Two of them.}" in table
    (pdf,) = figure_pdfs(work)
    assert re.findall(r"b\d+", tool("pdftotext", pdf, "-")) == ["b2", "b58"]


def test_the_configuration_shapes_a_figure(work):
    work.write("in/a.csv", SWEEP)
    work.write(
        "in/benchfolio.yaml",
        """report:
      figures:
        "benchmarks-*":
          series: [scan, sort]
          rename: {sort: Merge sort}
          x: {label: Elements}
          y: {min: 0, max: 0.001, scale: linear, label: Latency}
          caption: Our *own* words.
          width: full""",
    )
    work.run("report in --figures pdf --strict")
    (pdf,) = figure_pdfs(work)
    text = tool("pdftotext", pdf, "-").replace("\u00a0", " ")
    assert all(word in text for word in ("Merge sort", "scan", "Elements", "Latency", "1.0 ms"))
    assert "hash" not in text and "own" not in text and page_size(pdf)[0] == 515.5
    assert r"\begin{figure*}" in work.text("report/figures.tex")
    assert "Our *own* words." in work.text("report/index.html")


def test_an_unknown_figure_is_a_warning_in_the_report_and_a_misfit_only_on_stderr(work):
    work.write("in/a.csv", f"name,value,unit\n{'long' * 14}a,1,s\n{'wide' * 14}b,2,s\n")
    run = work.run("report in --figures pdf --strict --set 'report.figures.nope={caption: x}'", 3)
    assert "had to be shortened" in run.stderr and "there is no figure 'nope'" in run.stderr
    assert [row["code"] for row in work.table("diagnostics")] == ["unknown-figure"]


def test_anonymous_keeps_names_out_of_every_output(work):
    top = work.folder / "zelda"
    shutil.copytree(SAMPLES, top, ignore=shutil.ignore_patterns("history"))
    for folder in ("collectives", "ops", "overhead", "roofline", "build-cost", "benchmarks"):
        (top / folder).rename(top / f"{folder}-on-hyrule")
    shutil.copytree(top / "collectives-on-hyrule", top / "ganon")
    work.write("zelda/ganon.csv", "name,value,unit\n/home/zelda/bin/run --fast,1,s\nbad,x,s\n")
    flags = [
        "--commit",
        "c0ffee1234",
        "--label",
        "machine=hyrule",
        "--history",
        "history",
        "--set",
        "report.author=Impa",
        "--run-id",
    ]
    for night in range(1, 4):
        work.run(["report", top, *flags, f"ganon{night}", "--formats", "json", "-o", "old"])
    work.run(
        [
            "report",
            top,
            *flags,
            "ganon9",
            "-c",
            f"{top}/benchfolio.yaml",
            "--baseline",
            "old",
            "--anonymous",
            "--figures",
            "pdf",
            "--junit",
            "report/junit.xml",
        ]
    )
    for name, content in work.snapshot().items():
        if name.endswith(".pdf"):
            content += work.pdf_text(f"report/{name}").encode()
        assert not re.search(
            rb"(?i)zelda|hyrule|ganon|c0ffee|\bImpa\b|example\.org", name.encode() + content
        ), name
    assert len(re.findall('<svg class="chart', work.text("report/index.html"))) > 25
    assert "c0ffee1234" in work.run("history list history").stdout.splitlines()[-1]
    work.run(["verify", "report", top])


def test_verify(work):
    work.write("in/a.csv", SWEEP)
    work.write("in/b.csv", "name,value,unit\nb,1,s\n")
    work.write("in/benchfolio.yaml", "report: {title: One}")
    work.run("report in --formats json")
    shutil.copytree(work.folder / "in", work.folder / "moved")
    assert "3 files match" in work.run("verify report moved").stdout
    work.write("in/a.csv", SWEEP.replace("48", "49"))
    work.write("in/benchfolio.yaml", "report: {title: Two}")
    work.write("in/c.csv", "name,value,unit\nc,1,s\n")
    (work.folder / "in/b.csv").unlink()
    assert work.run("verify report in", 1).stdout.splitlines()[:4] == [
        "changed: in/a.csv",
        "missing: in/b.csv",
        "changed: in/benchfolio.yaml",
        "not in the report: in/c.csv",
    ]


def test_verify_sees_swapped_files(work):
    first, second = work.write("in/a.csv", SWEEP), work.write(
        "in/b.csv", "name,value,unit\nb,1,s\n"
    )
    work.run("report in --formats json")
    first.write_bytes(second.read_bytes())
    second.write_text(SWEEP)
    assert work.run("verify report in", 1).stdout.splitlines()[:2] == [
        "changed: in/a.csv",
        "changed: in/b.csv",
    ]


def test_a_results_key_never_passes_to_another_result(work):
    work.write("in/a.csv", "name,value,unit\nC++,2,s\nC#,3,s\n")
    work.run("report in --figures pdf")
    keys = re.findall(r"def.csname bf@(\S+?).endcsname", work.text("report/numbers.tex"))
    assert len(set(keys)) == 2 and "benchmarks-c-time" not in keys


def test_a_misspelt_series_is_a_warning(work):
    work.write("in/a.csv", SWEEP)
    assert (
        "no series 'scna'"
        in work.run("in --strict --set 'report.figures.*={series: [sort, scna]}'", 3).stderr
    )


def test_figure_formats_in_the_configuration(work):
    work.write("in/t.csv", "name,time_ms\na,1\nb,2\n")
    work.write("in/benchfolio.yaml", "report: {figure_formats: [svg, png]}\n"
               "figures: {f: {data: t.csv, mark: bar, x: name, y: time_ms}}\n")
    figures = work.folder / "report/figures"
    work.run("report in --preset acm")
    assert sorted(path.name for path in figures.glob("f.*")) == ["f.png", "f.svg", "f.tex"]
    assert (figures / "f.png").read_bytes().startswith(b"\x89PNG")
    assert "figures/f.png" in work.text("report/figures/f.tex")
    assert 'href="figures/f.svg"' in work.text("report/index.html")
    work.run("report in --figures pdf")
    assert sorted(path.name for path in figures.glob("f.*")) == ["f.pdf", "f.tex"]
    work.run("report in --set report.figure_formats=gif", status=2)
