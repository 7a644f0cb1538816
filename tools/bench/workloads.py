"""The rows of the table: what is run, beside what, and the targets."""

import csv
import json
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, NamedTuple

from inputs import Input, prepare
from make_history import REGRESSED_SUITE, TONIGHT, write_history, write_site_history
from make_ops import write_gpu_trace, write_uneven_devices
from make_profile import DEVICES, write_profile
from make_records import write_records
from make_samples import write_measures, write_repeats, write_samples
from make_stacks import write_perf_script
from make_trace import write_trace
from measure import BenchmarkError, Command, Cost, MissingPeer, Runner
from outline import Outline, count_exhibits, read_outline

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAM = ROOT / "build" / "benchfolio"


class Sizes(NamedTuple):
    ops: int
    launches: int
    records: int
    runs: int
    series: int
    nights: int


FULL = Sizes(ops=21_200, launches=152_000, records=50_000, runs=1000, series=2000, nights=365)
TINY = Sizes(ops=80, launches=500, records=200, runs=300, series=200, nights=20)


class Row(NamedTuple):
    work: str
    beside: str
    ours: Cost
    theirs: Cost
    targets: dict[str, bool]  # whether each is met


@dataclass
class Bench:
    runner: Runner
    inputs: Path
    sizes: Sizes
    repeats: int

    def compare(self, ours: Command, theirs: Command) -> list[Cost]:
        print(f"Timing {shlex.join(ours.words)}\nbeside {shlex.join(theirs.words)}",
              file=sys.stderr)
        return self.runner.compare([ours, theirs], self.repeats)

    def report(self, *arguments: str | Path) -> list[str]:
        return list(map(str, [PROGRAM, "report", *arguments, "--date", f"{TONIGHT}T02:00:00Z",
                              "-o", self.runner.output]))

    def table(self, name: str) -> list[dict[str, str]]:
        with (self.runner.output / "data" / f"{name}.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def report_with_sum(self, made: Input, table: str, column: str) -> Command:
        return Command(self.report(made.folder),
                       lambda _: sum(float(row[column]) for row in self.table(table)),
                       made.expected)

    def compare_reports(self, large: Input, small: Input, table: str, column: str) -> list[Cost]:
        return self.compare(self.report_with_sum(large, table, column),
                            self.report_with_sum(small, table, column))


def baseline(name: str, *arguments: Path) -> list[str]:
    return list(map(str, [sys.executable, HERE / f"baseline_{name}.py", *arguments]))


def sample(bench: Bench) -> Row:
    report, page = bench.report(ROOT / "samples"), bench.runner.output / "index.html"
    bench.runner.run(report)
    outline = read_outline(page)
    most = 2 if bench.sizes == TINY else None
    drawn = Outline(charts=outline["charts"][:most], tables=outline["tables"][:most])
    outline_file = bench.runner.output.with_name("outline.json")
    outline_file.write_text(json.dumps(drawn))

    def count(_: str) -> float:
        return count_exhibits(read_outline(page))

    ours, theirs = bench.compare(
        Command(report, count, count_exhibits(outline)),
        Command(baseline("report", outline_file, bench.runner.output), count,
                count_exhibits(drawn)))
    charts = len(drawn["charts"])
    return Row("The sample report",
               f"matplotlib and WeasyPrint: {charts} charts, "
               f"{count_exhibits(drawn) - charts} table rows", ours, theirs,
               {"50 times faster": 50 * ours.seconds <= theirs.seconds,
                "under 60 MB": ours.megabytes < 60})


def figures(bench: Bench) -> Row:
    """Both sides must write every PDF, and arrive at the same geometric mean of speed-ups."""
    paper, output = ROOT / "samples" / "paper", bench.runner.output
    script = baseline("figures", paper, output)
    expected = float(bench.runner.run(script)[1])
    names = sorted(path.name for path in output.iterdir())

    def mean_speedup(_: str) -> float:
        if sorted(path.name for path in (output / "figures").glob("*.pdf")) != names:
            raise BenchmarkError(f"the figures are not {', '.join(names)}")
        return float(bench.table("figures/speedup")[-1]["y"])

    ours, theirs = bench.compare(
        Command(bench.report(paper, "--figures", "pdf", "--formats", "csv"), mean_speedup,
                expected),
        Command(script, float, expected))
    return Row(f"The gallery's {len(names)} figures as PDFs, with their CSV and LaTeX files",
               "A matplotlib script", ours, theirs,
               {"20 times faster": 20 * ours.seconds <= theirs.seconds})


def profile(bench: Bench) -> Row:
    made = prepare(bench.inputs, "profile", write_profile, bench.sizes.ops, True)
    ours, theirs = bench.compare(
        bench.report_with_sum(made, "op_summary", "total_us"),
        Command(baseline("profile", *made.folder.iterdir()), float, made.expected))
    return Row(f"A {made.size()} op profile ({bench.sizes.ops:,} ops on {DEVICES} devices)",
               "`pandas.read_csv(usecols=…)` and a group-by", ours, theirs,
               {"3.5 times faster": 3.5 * ours.seconds <= theirs.seconds,
                "under 80 MB": ours.megabytes < 80})


def large_profile(bench: Bench) -> Row:
    """Memory follows ops and not bytes if the same ops without their long cells need as much."""
    ops = bench.sizes.ops
    small = prepare(bench.inputs, "profile", write_profile, ops, True)
    large = prepare(bench.inputs, "large-profile", write_profile, 10 * ops, True)
    narrow = prepare(bench.inputs, "narrow-profile", write_profile, 10 * ops, False)
    ours, theirs = bench.compare_reports(large, small, "op_summary", "total_us")
    control = bench.runner.check(bench.report_with_sum(narrow, "op_summary", "total_us"))
    return Row(f"A {large.size()} op profile ({10 * ops:,} ops)", f"The {small.size()} run",
               ours, theirs,
               {"at most 11 times the time": ours.seconds <= 11 * theirs.seconds,
                f"at most 10% over the {control.megabytes:.0f} MB that the same ops need in a "
                f"{narrow.size()} file": ours.megabytes <= 1.1 * control.megabytes})


def many_ops(bench: Bench) -> Row:
    ops = 1_000_000 if bench.sizes == FULL else 1000
    large = prepare(bench.inputs, "many-ops", write_gpu_trace, ops)
    small = prepare(bench.inputs, "fewer-ops", write_gpu_trace, ops // 10)
    ours, theirs = bench.compare_reports(large, small, "op_summary", "total_us")
    return Row(f"A GPU trace of {ops:,} ops", f"The same with {ops // 10:,}", ours, theirs,
               {"under 300 MB": ours.megabytes < 300})


def many_devices(bench: Bench) -> Row:
    devices, ops = (800, 500) if bench.sizes == FULL else (20, 50)
    large = prepare(bench.inputs, "many-devices", write_uneven_devices, devices, ops)
    small = prepare(bench.inputs, "fewer-devices", write_uneven_devices, devices // 10, ops)
    ours, theirs = bench.compare_reports(large, small, "op_summary", "total_us")
    return Row(f"{devices} devices with differing ops", f"The same with {devices // 10}", ours,
               theirs, {"at most 12 times the time": ours.seconds <= 12 * theirs.seconds})


def trace(bench: Bench) -> Row:
    made = prepare(bench.inputs, "trace", write_trace, bench.sizes.launches)
    ours, theirs = bench.compare(
        bench.report_with_sum(made, "op_summary", "total_us"),
        Command(baseline("trace", *made.folder.iterdir()), float, made.expected,
                check_words=("--total",)))
    return Row(f"A {made.size()} PyTorch trace ({bench.sizes.launches:,} kernels)",
               "Python's `json.load`", ours, theirs,
               {"no slower": ours.seconds <= theirs.seconds,
                "a quarter of its memory": 4 * ours.megabytes <= theirs.megabytes})


def stacks(bench: Bench) -> Row:
    """Memory follows the stacks if a fifth of the samples, with the same stacks, needs as much."""
    megabytes, distinct = (300, 20_000) if bench.sizes == FULL else (5, 200)
    made = prepare(bench.inputs, "stacks", write_perf_script, megabytes, distinct)
    short = prepare(bench.inputs, "fewer-samples", write_perf_script, megabytes // 5, distinct)
    folded = bench.runner.output.with_name("stacks.folded")
    ours, theirs = bench.compare(
        bench.report_with_sum(made, "profile_functions", "self"),
        Command(baseline("stacks", *made.folder.iterdir(), folded), float, made.expected))
    control = bench.runner.check(bench.report_with_sum(short, "profile_functions", "self"))
    return Row(f"{made.size()} of `perf script` ({distinct:,} stacks)",
               "A Python loop that folds them with two regular expressions", ours, theirs,
               {"10 times faster": 10 * ours.seconds <= theirs.seconds,
                f"at most 10% over the {control.megabytes:.0f} MB that the same stacks need in a "
                f"{short.size()} file": ours.megabytes <= 1.1 * control.megabytes})


def records(bench: Bench) -> Row:
    made = prepare(bench.inputs, "records", write_records, bench.sizes.records)
    ours, theirs = bench.compare(bench.report_with_sum(made, "build_summary", "sum_s"),
                                 Command(baseline("records", made.folder), float, made.expected))
    return Row(f"{bench.sizes.records:,} build records",
               "A Python loop with one regular expression", ours, theirs,
               {"no slower": ours.seconds <= theirs.seconds})


def own_table(bench: Bench) -> Row:
    rows = 1_000_000 if bench.sizes == FULL else 1000
    made = prepare(bench.inputs, "own-table", write_samples, rows)
    chart = bench.runner.output.with_name("chart.pdf")
    ours, theirs = bench.compare(
        bench.report_with_sum(made, "benchmarks", "value"),
        Command(baseline("samples", *made.folder.iterdir(), chart), float, made.expected))
    return Row(f"A CSV of {rows:,} samples", "pandas, a group-by and one matplotlib chart", ours,
               theirs, {"no slower": ours.seconds <= theirs.seconds,
                        "under 200 MB": ours.megabytes < 200})


def repeats(bench: Bench) -> Row:
    files = 5000 if bench.sizes == FULL else 50
    made = prepare(bench.inputs, "repeats", write_repeats, files)
    ours, theirs = bench.compare(bench.report_with_sum(made, "benchmarks", "value"),
                                 Command(baseline("repeats", made.folder), float, made.expected))
    return Row(f"{files:,} files of repeats", "pandas reading them, and a group-by", ours, theirs,
               {"no slower": ours.seconds <= theirs.seconds})


def duckdb_and_gnuplot(bench: Bench, name: str, rows: int) -> tuple[Input, Command]:
    missing = [program for program in ("duckdb", "gnuplot") if not shutil.which(program)]
    if missing:
        raise MissingPeer(f"{' and '.join(missing)} must be on the PATH")

    def sum_medians(printed: str) -> float:
        return sum(float(row[2]) for row in csv.reader(printed.splitlines())) / 1000

    made = prepare(bench.inputs, name, write_samples, rows)
    words = ["bash", HERE / "baseline_duckdb.sh", *made.folder.iterdir(),
             bench.runner.output.with_name("chart.pdf")]
    return made, Command(list(map(str, words)), sum_medians, made.expected)


def plot(bench: Bench) -> Row:
    """The run that is checked writes the chart's points in place of the PDF."""
    rows = 1_000_000 if bench.sizes == FULL else 1000
    made, peer = duckdb_and_gnuplot(bench, "own-table", rows)
    points = bench.runner.output.with_name("points.csv")

    def sum_medians(_: str) -> float:
        with points.open(encoding="utf-8") as file:
            return sum(float(row["y"]) for row in csv.DictReader(file)) / 1000

    words = [PROGRAM, "plot", *made.folder.iterdir(), "--mark", "line", "-x", "size", "-y",
             "time_ms", "--by", "system", "-o", points.with_suffix(".pdf")]
    ours, theirs = bench.compare(Command(list(map(str, words)), sum_medians, made.expected,
                                         check_words=("-o", str(points))), peer)
    return Row(f"`plot` of {rows:,} samples", "DuckDB's quartiles and one gnuplot chart", ours,
               theirs, {"no slower": ours.seconds <= theirs.seconds,
                        "under 70 MB": ours.megabytes < 70})


def report_beside_duckdb(bench: Bench, name: str, rows: int, most: float) -> Row:
    rows = rows if bench.sizes == FULL else rows // 1000
    made, peer = duckdb_and_gnuplot(bench, name, rows)
    ours, theirs = bench.compare(bench.report_with_sum(made, "benchmarks", "value"), peer)
    return Row(f"The whole report of {rows:,} samples", "DuckDB's quartiles and one gnuplot chart",
               ours, theirs,
               {f"at most {most} times the time": ours.seconds <= most * theirs.seconds})


def long_table(bench: Bench) -> Row:
    return report_beside_duckdb(bench, "own-table", 1_000_000, 1.5)


def longer_table(bench: Bench) -> Row:
    return report_beside_duckdb(bench, "longer-table", 10_000_000, 2)


def wide_table(bench: Bench) -> Row:
    measures = 2000 if bench.sizes == FULL else 50
    wide = prepare(bench.inputs, "wide-table", write_measures, measures)
    narrow = prepare(bench.inputs, "narrower-table", write_measures, measures // 10)
    ours, theirs = bench.compare_reports(wide, narrow, "benchmarks", "value")
    return Row(f"A CSV of {measures:,} measures", f"The same with {measures // 10}", ours, theirs,
               {"at most 12 times the time": ours.seconds <= 12 * theirs.seconds})


def is_caught(change: dict[str, str]) -> bool:
    """By chance a series may have spiked before; then the gate rightly waits for a second night."""
    return change["verdict"] == "regressed" or (
        change["verdict"] == "inconclusive" and change["spiked"] == "true")


def gate_command(bench: Bench, name: str, runs: int, series: int, renamed: int) -> Command:
    """It must catch every planted regression, and find steps in the history."""
    def count_caught(_: str) -> float:
        if not bench.table("change_points"):
            raise BenchmarkError(f"no change point was found in {made.folder}")
        return sum(is_caught(row) and row["name"].startswith(REGRESSED_SUITE)
                   for row in bench.table("changes"))

    made = prepare(bench.inputs, name, write_history, runs, series, renamed)
    words = bench.report(made.folder / "tonight", "--history", made.folder / "history", "--gate",
                         "--no-record")
    return Command(words, count_caught, made.expected, status=1)


def gate(bench: Bench) -> Row:
    runs, series = bench.sizes.runs, bench.sizes.series
    ours, theirs = bench.compare(gate_command(bench, "gate", runs, series, 0),
                                 gate_command(bench, "short-gate", runs // 10, series, 0))
    return Row(f"The gate on {runs:,} runs of {series:,} series",
               f"The same on {runs // 10} runs", ours, theirs,
               {"at most 12 times the time": ours.seconds <= 12 * theirs.seconds,
                "2 s": ours.seconds <= 2, "300 MB": ours.megabytes <= 300})


def changing_names(bench: Bench) -> Row:
    runs = 2 * bench.sizes.runs
    ours, theirs = bench.compare(gate_command(bench, "changing-names", runs, 300, 30),
                                 gate_command(bench, "fixed-names", runs, 300, 0))
    return Row(f"The gate on {runs:,} runs of 300 series, 30 of them new each night",
               "The same with fixed names", ours, theirs, {"150 MB": ours.megabytes <= 150})


def site_command(bench: Bench, name: str, series: int, page_sizes: list[int]) -> Command:
    """Every value of the history must be in some result's CSV. The folder is kept between runs, so
    that the timed ones update a site, as every night but the first does."""
    folder = bench.runner.output.with_name(f"{name}-pages")

    def count_values(_: str) -> float:
        results = folder / "results"
        page_sizes.extend(page.stat().st_size for page in results.glob("*.html"))
        return sum(table.read_bytes().count(b"\n") - 1 for table in results.glob("*.csv"))

    made = prepare(bench.inputs, name, write_site_history, bench.sizes.nights, series)
    words = [PROGRAM, "site", folder, "--history", made.folder / "history",
             "--set", "report.commit_url=https://github.com/example/project/commit/"]
    return Command(list(map(str, words)), count_values, made.expected)


def site(bench: Bench) -> Row:
    series = bench.sizes.series
    page_sizes: list[int] = []
    ours, theirs = bench.compare(site_command(bench, "site", series, page_sizes),
                                 site_command(bench, "small-site", series // 10, []))
    largest_kb = max(page_sizes) / 1000
    return Row(f"Updating a site of {series:,} results, {bench.sizes.nights} nights and 2 machines",
               f"The same with {series // 10} results", ours, theirs,
               {"at most 12 times the time": ours.seconds <= 12 * theirs.seconds,
                "5 s": ours.seconds <= 5, "300 MB": ours.megabytes <= 300,
                f"pages under 150 KB (the largest has {largest_kb:.0f})": largest_kb < 150})


WORKLOADS: dict[str, Callable[[Bench], Row]] = {
    "sample": sample, "figures": figures,
    "profile": profile, "large-profile": large_profile, "trace": trace, "stacks": stacks,
    "many-ops": many_ops, "many-devices": many_devices,
    "own-table": own_table, "plot": plot, "long-table": long_table, "longer-table": longer_table,
    "wide-table": wide_table, "repeats": repeats,
    "records": records, "gate": gate, "changing-names": changing_names, "site": site}
