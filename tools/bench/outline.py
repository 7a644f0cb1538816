"""What a report's page holds: its charts, with their numbers of marks, and its tables' cells."""

import html
import re
from pathlib import Path
from typing import TypedDict


class Chart(TypedDict):
    caption: str
    bars: int
    points: int


class Table(TypedDict):
    caption: str
    header: list[str]
    rows: list[list[str]]


class Outline(TypedDict):
    charts: list[Chart]
    tables: list[Table]


def contents(tag: str, markup: str) -> list[str]:
    return re.findall(rf"<{tag}\b[^>]*>(.*?)</{tag}>", markup, re.DOTALL)


def texts(tag: str, markup: str) -> list[str]:
    return [html.unescape(re.sub("<[^>]*>", "", part)).strip() for part in contents(tag, markup)]


def read_outline(page: Path) -> Outline:
    outline = Outline(charts=[], tables=[])
    for figure in contents("figure", page.read_text("utf-8")):
        caption = " ".join(texts("figcaption", figure))
        if "<table" in figure:
            rows = [texts("td", row) for row in contents("tr", figure) if "<td" in row]
            outline["tables"].append(Table(caption=caption, header=texts("th", figure), rows=rows))
        else:
            drawing = "".join(contents("svg", figure)[:1])  # a second is the same chart, for phones
            outline["charts"].append(Chart(
                caption=caption, bars=drawing.count("<rect"),
                points=drawing.count("<circle") + drawing.count("<polygon")))
    return outline


def count_exhibits(outline: Outline) -> int:
    """Charts and table rows together."""
    return len(outline["charts"]) + sum(len(table["rows"]) for table in outline["tables"])
