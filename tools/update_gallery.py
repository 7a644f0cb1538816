#!/usr/bin/env python3
"""Writes docs/gallery.md and its pictures from samples/paper/, or the same into another folder.

Run it after a change to that sample, or to how charts look.
"""

import csv
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "samples" / "paper"

INTRODUCTION = """# Gallery

Each picture is what the lines below it give in `benchfolio.yaml`.
[Figures, tables and numbers](figures.md) explains the keys. The data is made up; to get these
figures as PDFs, with their LaTeX files:

    benchfolio samples/paper --preset ieee
"""

# A comment, which is a heading and a description, and the entry that follows it.
ENTRY = re.compile(r"((?:^  # .*\n)+)(  (\w+):\n(?:    .*\n)+)", re.MULTILINE)


def markdown_table(latex: str) -> str:
    rows = [re.sub(r"\\textbf\{(.*?)\}", r"**\1**", line).split(" & ")
            for line in re.findall(r"^    (.* & .*) \\\\$", latex, re.MULTILINE)]
    rows.insert(1, ["---"] + ["--:"] * (len(rows[0]) - 1))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def exhibit(name: str, heading: str, entry: str, report: Path, docs: Path) -> str:
    table = report / "tables" / f"{name}.tex"
    if table.exists():
        return markdown_table(table.read_text("utf-8"))
    shutil.copy(report / "figures" / f"{name}.png", docs / "gallery")
    width = 860 if "width: full" in entry else 420
    return f'<img src="gallery/{name}.png" width="{width}" alt="{heading}">'


def numbers_section(configuration: str, report: Path) -> str:
    with (report / "data" / "numbers.csv").open(encoding="utf-8") as file:
        macros = ", ".join(f"`\\bf{row['name']}` is {row['text']}" for row in csv.DictReader(file))
    entries = configuration.split("\nnumbers:\n")[1]
    return f"## Numbers\n\nIn LaTeX, {macros}.\n\n```yaml\nnumbers:\n{entries}```\n"


def write_gallery(report: Path, docs: Path) -> None:
    configuration = (SAMPLE / "benchfolio.yaml").read_text("utf-8")
    shutil.rmtree(docs / "gallery", ignore_errors=True)
    (docs / "gallery").mkdir(parents=True)
    sections = [INTRODUCTION]
    for comment, entry, name in ENTRY.findall(configuration):
        heading, description = " ".join(comment.replace("# ", "").split()).split(". ", 1)
        data = re.findall(r"data: (\S+)", entry)[0]
        header = (SAMPLE / data).read_text("utf-8").splitlines()[0]
        sections.append(f"## {heading}\n\n{description}\n`{data}` has the columns `{header}`.\n\n"
                        f"{exhibit(name, heading, entry, report, docs)}\n\n"
                        f"```yaml\nfigures:\n{entry}```\n")
    sections.append(numbers_section(configuration, report))
    (docs / "gallery.md").write_text("\n".join(sections), "utf-8")


def main(program: Path = ROOT / "build" / "benchfolio", docs: Path = ROOT / "docs") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "report"
        subprocess.run([program, "report", SAMPLE, "--figures", "png", "--strict", "--quiet",
                        "-o", report], check=True)
        write_gallery(report, docs)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
