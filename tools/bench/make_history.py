"""A made-up history of nightly runs, and tonight's results, some of which have regressed."""

import hashlib
import json
import random
import zlib
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

TONIGHT = date(2026, 1, 1)
REGRESSED_SUITE = "regressed"
COLUMNS = ("series\tunit\tvalue\tfailed\tanalysis\tname\tmetric\tbetter\tlow\thigh\tsamples\t"
           "source\tsuite\tdimensions")

# Steps come at a steady rate, so a shorter history is the end of a longer one.
STEPS_PER_NIGHT = 1 / 2000


@dataclass
class Series:
    name: str
    level_s: float
    noise: float
    spike_chance: float
    regresses: bool

    def measure(self, rng: random.Random) -> float:
        spike = rng.uniform(1.2, 2) if rng.random() < self.spike_chance else 1
        return self.level_s * rng.gauss(1, self.noise) * spike


def make_series(index: int, rng: random.Random) -> Series:
    """Noise is from 0.5% to 5%; a tenth of the series spike; one in 200 regresses tonight."""
    regresses = index % 200 == 0
    suite = REGRESSED_SUITE if regresses else f"suite_{index // 50}"
    return Series(f"{suite}/case_{index}", 10 ** rng.uniform(-6, -1),
                  0.005 * 10 ** rng.random(), 0.01 if index % 10 == 5 else 0, regresses)


def commit_of(night: date) -> str:
    return hashlib.sha1(night.isoformat().encode()).hexdigest()


def write_run(folder: Path, night: date, all_series: list[Series], rng: random.Random,
              machine: str = "") -> None:
    """In the format of src/store/run_file.c."""
    header = {"date": f"{night}T02:00:00Z", "commit": commit_of(night),
              "run_id": f"night-{night}", "labels": {"machine": machine} if machine else {},
              "order": 0}
    lines = ["# benchfolio history 2", json.dumps(header), COLUMNS]
    lines += [f"benchmarks/{series.name}/time\ts\t{series.measure(rng):.6g}\t0\tbenchmarks\t"
              f"{series.name}\ttime\tlower\t\t\t\ttonight/benchmarks.csv\t\t"
              for series in all_series]
    text = "\n".join(lines).encode() + b"\n"
    path = folder / f"night-{night}{machine}.run"
    path.write_bytes(text + b"# end, crc32 %08x\n" % zlib.crc32(text))


def write_tonight(folder: Path, all_series: list[Series], rng: random.Random) -> None:
    lines = ["name,value,unit"]
    lines += [f"{series.name},{series.measure(rng) * (2 if series.regresses else 1):.6g},s"
              for series in all_series]
    (folder / "benchmarks.csv").write_text("\n".join(lines) + "\n")


def write_history(folder: Path, runs: int, series_count: int, renamed: int) -> float:
    """Writes tonight/ and history/, working backwards. Each night, the last `renamed` series have
    new names. Returns how many regressions it planted."""
    rng = random.Random(4)
    all_series = [make_series(index, rng) for index in range(series_count)]
    (folder / "tonight").mkdir()
    (folder / "history").mkdir()
    write_tonight(folder / "tonight", all_series, rng)
    for age in range(1, runs + 1):
        for index in range(series_count - renamed, series_count):
            all_series[index].name = f"night_{age}/case_{index}"
        write_run(folder / "history", TONIGHT - timedelta(days=age), all_series, rng)
        for series in all_series:
            if not series.regresses and rng.random() < STEPS_PER_NIGHT:
                series.level_s *= rng.uniform(1.08, 1.5) ** rng.choice((-1, 1))
    return sum(series.regresses for series in all_series)


def write_site_history(folder: Path, nights: int, series_count: int) -> float:
    """Writes history/ for two machines. Returns how many values it holds."""
    (folder / "history").mkdir()
    for machine in ("arm", "x86"):
        rng = random.Random(machine)
        all_series = [make_series(index, rng) for index in range(series_count)]
        for age in range(nights):
            write_run(folder / "history", TONIGHT - timedelta(days=age), all_series, rng, machine)
            for series in all_series:
                if rng.random() < STEPS_PER_NIGHT:
                    series.level_s *= rng.uniform(1.08, 1.5) ** rng.choice((-1, 1))
    return 2 * nights * series_count
