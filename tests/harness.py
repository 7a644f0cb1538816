"""Runs the program in a scratch folder and reads back what it wrote."""

import csv
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("BENCHFOLIO_BUILD", "build")
PROGRAM = BUILD / "benchfolio"
SAMPLES = ROOT / "samples"
FIXTURES = ROOT / "tests" / "fixtures"

SANITIZER_STATUS = 99
ENVIRONMENT = {
    **{k: v for k, v in os.environ.items() if k not in ("COLUMNS", "NO_COLOR")},
    "SOURCE_DATE_EPOCH": "1767225600",  # 1 January 2026
    "G_SLICE": "always-malloc",
    "G_DEBUG": "fatal-criticals",
    "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
    "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:print_stacktrace=1",
    "TSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}:ignore_noninstrumented_modules=1",
    "LSAN_OPTIONS": f"suppressions={ROOT}/tests/leaks.supp:print_suppressions=0",
}


class Workspace:
    """A folder with inputs under in/; the report goes to report/."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.report = self.folder / "report"

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, command="report in", status=0, env=None, **options):
        """`command` is split as a shell would. A `status` of None accepts any but a crash."""
        words = shlex.split(command) if isinstance(command, str) else list(map(str, command))
        result = subprocess.run(
            [PROGRAM, *words],
            cwd=self.folder,
            env={**ENVIRONMENT, **(env or {})},
            timeout=120,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        allowed = range(6) if status is None else [status]
        assert result.returncode in allowed, f"exit {result.returncode}\n{result.stderr}"
        return result

    def text(self, name):
        return (self.folder / name).read_text("utf-8")

    def table(self, name, report="report"):
        with (self.folder / report / "data" / f"{name}.csv").open(
            encoding="utf-8", newline=""
        ) as f:
            return list(csv.DictReader(f))

    def snapshot(self, name="report"):
        """Every file below a folder, as {relative path: bytes}."""
        top = self.folder / name
        return {str(p.relative_to(top)): p.read_bytes() for p in top.rglob("*") if p.is_file()}

    def pdf_text(self, name="report/report.pdf"):
        return tool("pdftotext", "-layout", self.folder / name, "-")


def needs_font(family):
    """Skips the test unless the font is installed."""
    if not shutil.which("fc-list") or not tool("fc-list", family):
        pytest.skip(f"the font {family} is not installed")


def tool(*command, **options):
    result = subprocess.run(
        list(map(str, command)), capture_output=True, encoding="utf-8", errors="replace", **options
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout
