"""baseline_report.py OUTLINE.json DIR: a page and a PDF, with matplotlib and WeasyPrint.

It has an easier job than benchfolio: it reads no artifact, computes nothing and writes no data
file. Each chart is drawn once, as SVG with real text, and used in both outputs.
"""

import json
import random
import sys
from html import escape
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from weasyprint import HTML

from outline import Chart, Outline, Table

POINTS_PER_LINE = 12
MOST_LABELS = 12
STYLE = """@page { size: A4; margin: 2cm; @bottom-center { content: counter(page) } }
body { font: 9pt sans-serif } img { width: 9cm } td, th { padding: 2pt 6pt; text-align: left }"""


def draw_chart(chart: Chart, path: Path) -> str:
    """As many bars, or else points, as benchfolio's chart has."""
    rng = random.Random(path.name)
    figure = Figure(figsize=(4.8, 3.2))
    axes = figure.subplots()
    values = [rng.uniform(1, 100) for _ in range(max(chart["bars"], chart["points"], 1))]
    if chart["bars"] > chart["points"]:
        axes.barh([f"item {i % MOST_LABELS}" for i in range(len(values))], values)
    else:
        for first in range(0, len(values), POINTS_PER_LINE):
            axes.plot(values[first:first + POINTS_PER_LINE], marker="o")
    axes.set(xlabel="Size", ylabel="Time")
    figure.savefig(path)
    return f'<img src="{path.name}"><figcaption>{escape(chart["caption"])}</figcaption>'


def table_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def table_markup(table: Table) -> str:
    body = "".join(table_row("td", row) for row in table["rows"])
    return (f"<figcaption>{escape(table['caption'])}</figcaption><table>"
            f"<thead>{table_row('th', table['header'])}</thead><tbody>{body}</tbody></table>")


def main(outline: Outline, folder: Path) -> None:
    matplotlib.rcParams["svg.fonttype"] = "none"
    folder.mkdir()
    parts = [draw_chart(chart, folder / f"{i}.svg") for i, chart in enumerate(outline["charts"])]
    parts += map(table_markup, outline["tables"])
    page = folder / "index.html"
    page.write_text(f'<!doctype html><meta charset="utf-8"><style>{STYLE}</style>'
                    + "".join(f"<figure>{part}</figure>\n" for part in parts), "utf-8")
    HTML(filename=str(page)).write_pdf(folder / "report.pdf")


if __name__ == "__main__":
    main(json.loads(Path(sys.argv[1]).read_text("utf-8")), Path(sys.argv[2]))
