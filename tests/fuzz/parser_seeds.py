"""First inputs for the targets that give one parser one text."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile

from harness import ROOT, SAMPLES

TABLE = "name,time (µs)\r\nsort,1.5\r\n"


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
        "formula": texts_in_unit_test("roofline_formula"),
        "json": ending_in(".json", ".jsonl"),
        "mustache": texts_in_unit_test("mustache"),
        "pattern": ["^(?<name>\\w+): (?P<time_ms>[\\d.]+)$\nsort: 1.5\nscan: 2\n",
                    "(?<=µ)(?<a>x*)+\\K(?:y|z){2,}\nµxxyz"],
        "settings": settings(case_files),
        "xml": ending_in(".xml"),
    }
