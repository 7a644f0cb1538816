"""Times benchfolio beside the tools that it replaces, and prints a Markdown table.

A missed target is shown in the table. Only a command that fails, or arrives at a wrong number,
makes the exit status 1.
"""

import argparse
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from measure import BenchmarkError, Cost, MissingPeer, Runner
from workloads import FULL, TINY, WORKLOADS, Bench, Row

HEADER = ("| Name | Work | Beside | benchfolio | The other | Ratio of times | Targets |\n"
          "|---|---|---|--:|--:|--:|---|")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/benchmark", description=__doc__)
    parser.add_argument("--only", action="append", choices=WORKLOADS, metavar="NAME",
                        help=f"run this row, of {', '.join(WORKLOADS)}; may be repeated")
    parser.add_argument("--repeats", type=int, metavar="N",
                        help="timed runs of each command (default: 5, or 1 with --tiny)")
    parser.add_argument("--tiny", action="store_true",
                        help="use tiny inputs, to see that the benchmark works")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="keep the inputs in DIR, and reuse those that are there")
    arguments = parser.parse_args()
    if arguments.repeats is None:
        arguments.repeats = 1 if arguments.tiny else 5
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    return arguments


def describe_machine() -> str:
    processor = Path("/proc/cpuinfo").read_text()
    model = re.search(r"^model name\s*: (.*)", processor, re.MULTILINE)
    has_sha = re.search(r"\b(sha_ni|sha2)\b", processor)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    libraries = ", ".join(f"{name} {version(name)}"
                          for name in ("pandas", "matplotlib", "WeasyPrint"))
    for name, program in [("DuckDB", "duckdb"), ("gnuplot", "gnuplot")]:
        printed = subprocess.getoutput(f"{program} --version") if shutil.which(program) else ""
        if found := re.search(r"\d[\d.]+", printed):
            libraries += f", {name} {found[0]}"
    return (f"Hardware: {model[1] if model else platform.machine()}, "
            f"{len(os.sched_getaffinity(0))} cores, {'with' if has_sha else 'without'} SHA-256 "
            f"instructions, {memory / 2**30:.0f} GiB; load average {os.getloadavg()[0]:.1f} at the "
            f"start.\nSoftware: {platform.freedesktop_os_release()['PRETTY_NAME']}, "
            f"Python {platform.python_version()}, {libraries}.")


def format_cost(cost: Cost) -> str:
    return f"{cost.seconds:.{3 if cost.seconds < 1 else 2}f} s, {cost.megabytes:,.0f} MB"


def ratio_text(ratio: float) -> str:
    """In two digits, since ratios vary by a fifth from run to run."""
    size = max(ratio, 1 / ratio)
    number = f"{size:.1f}" if size < 9.95 else f"{size:.0f}"
    return f"{number} times faster" if ratio >= 1 else f"{number} times the time"


def format_row(name: str, row: Row, is_judged: bool) -> str:
    ratio = row.theirs.seconds / row.ours.seconds
    verdicts = {True: "met", False: "**missed**"}
    cells = [name, row.work, row.beside, format_cost(row.ours), format_cost(row.theirs),
             ratio_text(ratio),
             "; ".join(f"{target}: {verdicts[is_met] if is_judged else 'not judged'}"
                       for target, is_met in row.targets.items())]
    return f"| {' | '.join(cells)} |"


def run_workloads(bench: Bench, names: list[str]) -> dict[str, Row | MissingPeer]:
    """One that fails is left out, so that the others' minutes are not lost."""
    rows: dict[str, Row | MissingPeer] = {}
    for name in names:
        try:
            rows[name] = WORKLOADS[name](bench)
        except MissingPeer as reason:
            rows[name] = reason
        except (BenchmarkError, OSError) as error:
            print(f"tools/benchmark: {name}: {error}", file=sys.stderr)
    return rows


def main() -> int:
    arguments = parse_arguments()
    names = [name for name in WORKLOADS if name in (arguments.only or WORKLOADS)]
    machine = describe_machine()
    with tempfile.TemporaryDirectory(prefix="benchfolio-benchmark-") as scratch:
        inputs = (arguments.keep or Path(scratch)).resolve() / ("tiny" if arguments.tiny else "")
        rows = run_workloads(Bench(Runner(Path(scratch)), inputs, TINY if arguments.tiny else FULL,
                                   arguments.repeats), names)
    print(HEADER)
    for name in names:
        row = rows.get(name)
        if isinstance(row, Row):
            print(format_row(name, row, not arguments.tiny))
        else:
            print(f"| {name} | | | | | | {f'skipped: {row}' if row else '**failed**'} |")
    print("\nWhole processes, run in turn with a warm page cache: the median wall time and the "
          f"highest peak of resident memory (repeats: {arguments.repeats}).\n{machine}")
    return 0 if len(rows) == len(names) else 1


if __name__ == "__main__":
    sys.exit(main())
