"""First inputs for the targets that give one parser one text."""

import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile

import yaml

from harness import ROOT, SAMPLES

TABLE = "name,time (µs)\r\nsort,1.5\r\n"


# parsers.c has the same table.
FIGURE_TABLE = ("system,load,threads,time_ms,rss_mb\n"
                "old,read,1,8,10\nold,read,1,9,10\nold,read,2,5,\nold,write,2,0,12\n"
                "new,read,1,4,20\nnew,read,2,-2,OOM\nnew,write,4,1e90,1e-90\n")
FIGURE_OPTIONS = [
    "x: threads, y: time_ms, by: system",
    "x: load, y: time_ms, by: system, relative_to: {system: old}, ratio: normalized, total: mean",
    "x: {column: threads, scale: log, min: 1, max: 8}, y: {column: time_ms, unit: s, label: T}",
    "x: threads, y: time_ms, relative_to: {threads: 1}, ratio: efficiency, ideal: true, by: system",
    "x: system, y: [time_ms, rss_mb], panel: load, summary: p90, spread: ci, rename: {old: O}",
    "x: threads, y: 1000 / time_ms, where: {system: [new, old]}, rules: [{y: 5, label: Goal}]",
    "x: threads, y: system, color: time_ms, caption: 'Up to {{Best}}', width: full, height: 4cm",
    "x: time_ms, by: system, section: Ours, latex_caption: '$x$~\\cite{a}'",
]


def figures():
    for mark in ("bar", "stacked", "line", "point", "cdf", "box", "heatmap", "table"):
        for options in FIGURE_OPTIONS:
            lines = "".join(f"    {key}: {json.dumps(value)}\n"
                            for key, value in yaml.safe_load(f"{{{options}}}").items())
            yield (f"figures:\n  f:\n    data: a.csv\n    mark: {mark}\n{lines}"
                   "numbers:\n  Best: {figure: f, take: max}\n"
                   "  One: {data: a.csv, column: time_ms, where: {system: old}, take: mean}\n")


def patterns():
    yield "^(?<name>\\w+): (?P<time_ms>[\\d.]+)$\nsort: 1.5\nscan: 2\n"
    yield "(?<=µ)(?<a>x*)+\\K(?:y|z){2,}\nµxxyz"
    for path in sorted((ROOT / "formats").glob("*.yaml")):
        pattern = yaml.safe_load(path.read_text("utf-8")).get("pattern")
        sample = yaml.safe_load((path.parent / "samples" / path.name).read_text("utf-8"))[0]
        if isinstance(pattern, str):
            yield pattern.replace("\n", " ") + "\n" + "".join(sample["files"].values())


def archives():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, data in [("a/b.csv", TABLE.encode()), ("é.gz", gzip.compress(b"1"))]:
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
        link = tarfile.TarInfo("a/link")
        link.type, link.linkname = tarfile.SYMTYPE, "../é.gz"
        archive.addfile(link)
    tar = packed.getvalue().rstrip(b"\0") + bytes(1536)
    yield from (tar, gzip.compress(tar), bz2.compress(tar), lzma.compress(tar, preset=0))
    for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", method) as archive:
            archive.writestr("a/é.csv", TABLE)
            archive.writestr("tool", bytes(5000))
        yield packed.getvalue()


def texts_in_unit_test(name):
    source = (ROOT / "tests" / "unit" / f"{name}.c").read_text("utf-8")
    return [text.replace("\\n", "\n") for text in re.findall(r'\{"([^"]*)", ', source)]


def settings(case_files):
    yield (SAMPLES / "benchfolio.yaml").read_bytes()
    yield from (files["benchfolio.yaml"] for files in case_files if "benchfolio.yaml" in files)
    for page in sorted((ROOT / "docs").glob("*.md")):
        yield from re.findall(r"```yaml\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def parser_seeds(case_files):
    """Texts or bytes, by target. `case_files` has the files of each end-to-end case."""
    def ending_in(*endings):
        return [text for files in case_files for name, text in files.items()
                if name.endswith(endings)]

    return {
        "archive": archives(),
        "csv": ending_in(".csv", ".tsv", ".md"),
        "decoder": [f"\x1b[1m{TABLE}\u00a0\x1b]8;;a\x07".encode(encoding)
                    for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")],
        "figure": figures(),
        "formula": texts_in_unit_test("roofline_formula"),
        "json": ending_in(".json", ".jsonl"),
        "mustache": texts_in_unit_test("mustache"),
        "pattern": patterns(),
        "settings": settings(case_files),
        "xml": ending_in(".xml"),
    }
