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

import made_up_pprof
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

# Over that table, and b.csv of parsers.c, which is in the long form.
FORMULAS = [
    "threads <= 2 and system != 'old' or not rss_mb", "rss_mb / time_ms * 1024",
    "if(time_ms > median(time_ms), 'slow', `rss_mb`)", "sum(time_ms) / count() + p99.9(time_ms)",
    "number(match(concat(load, '-', threads), '-(\\d+)$')) ** 2 % 3",
    "sqrt(time_ms * time_ms) - abs(min(time_ms, 5)) // 2", "exp(log(threads)) + log2(1e3)",
    "concat(first(load), last(rss_mb), sd(time_ms) > geomean(time_ms))",
]
STEPS = [
    "[{filter: threads <= 2}, {derive: {rate: rss_mb / time_ms, time_s: time_ms}}, {limit: 3}]",
    "[{summarize: {by: [system, load], time_ms: median(time_ms), n: count()}}, {sort: [-n, load]}]",
    "[{join: {data: sizes, on: [load]}}, {derive: {speed: rss / time_ms}}, {sort: [time]}]",
    "[{join: {data: b.csv, on: load}}]",
    "[{fold: {columns: [time_ms, rss_mb], into: [what, amount]}}, {filter: what == 'rss_mb'}]",
    "[{fold: {columns: [time_ms, threads], into: [what, time_ms]}}]",
    "[{summarize: {by: [system, load], time_ms: max(time_ms)}}, "
    "{pivot: {column: system, value: time_ms}}, {derive: {time_ms: old - new}}]",
    "[{pivot: {column: threads, value: rss_mb, by: [system, load, time_ms]}}]",
]


def shaped_figures():
    sizes = ("  sizes: {data: b.csv, "
             "steps: [{pivot: {column: metric, value: value, by: load}}]}")
    derived = [f"[{{derive: {{time_ms: {json.dumps(formula)}}}}}]" for formula in FORMULAS]
    for steps in STEPS + derived:
        yield (f"datasets:\n{sizes}\n  d: {{data: a.csv, where: {{load: [write, read]}}, "
               f"steps: {steps}}}\n"
               "figures:\n  f: {data: d, mark: bar, x: load, y: time_ms}\n")
        yield (f"datasets:\n{sizes}\n"
               f"figures:\n  f: {{data: a.csv, mark: table, x: load, y: time_ms, "
               f"steps: {steps}}}\n"
               f"numbers:\n  A: {{data: a.csv, steps: {steps}, column: time_ms, take: max}}\n"
               "  B: {figure: f, steps: [{sort: [-y]}, {limit: 1}], unit: s}\n"
               "  C: {formula: A / B}\n")


def figures():
    yield from shaped_figures()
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
        "formula": texts_in_unit_test("roofline_formula") + FORMULAS,
        "json": ending_in(".json", ".jsonl"),
        "mustache": texts_in_unit_test("mustache"),
        "pattern": patterns(),
        "settings": settings(case_files),
        "xml": ending_in(".xml"),
        "pprof": [made_up_pprof.cpu(), made_up_pprof.cpu(packed=False), made_up_pprof.heap()],
        "perf-script": ending_in(".perf"),
        "callgrind": ending_in(".callgrind"),
        "folded": ending_in(".folded"),
        "speedscope": ending_in(".speedscope.json"),
        "cpuprofile": ending_in(".cpuprofile"),
    }
