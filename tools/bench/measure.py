"""Runs commands as whole processes, in turn, for their wall time and peak memory."""

import math
import shlex
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, NamedTuple


class BenchmarkError(Exception):
    pass


class MissingPeer(Exception):
    """The program to compare with is not installed, so the row is skipped."""


@dataclass(frozen=True)
class Command:
    words: list[str]
    answer: Callable[[str], float]  # finds the result, given the standard output
    expected: float  # known from making the input
    status: int = 0
    check_words: tuple[str, ...] = ()  # added in the one run that is checked and not timed


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Runner:
    """Commands write to `output`, which is removed before each run."""

    def __init__(self, scratch: Path):
        self.output = scratch / "report"
        self.memory_file = scratch / "memory"

    def run(self, words: list[str], status: int = 0) -> tuple[Cost, str]:
        shutil.rmtree(self.output, ignore_errors=True)
        # Linux counts a parent's memory in its child's peak, so the parent is GNU time, not Python.
        timed = ["time", "--quiet", "--format=%M", f"--output={self.memory_file}", *words]
        start = time.perf_counter()
        result = subprocess.run(timed, stdin=subprocess.DEVNULL, capture_output=True,
                                encoding="utf-8", errors="replace")
        seconds = time.perf_counter() - start
        if result.returncode != status:
            raise BenchmarkError(f"{shlex.join(words)} exited with {result.returncode}, "
                                 f"not {status}\n{result.stderr[-2000:]}")
        return Cost(seconds, int(self.memory_file.read_text()) * 1024 / 1e6), result.stdout

    def check(self, command: Command) -> Cost:
        cost, printed = self.run([*command.words, *command.check_words], command.status)
        answer = command.answer(printed)
        if not math.isclose(answer, command.expected, rel_tol=1e-9):
            raise BenchmarkError(
                f"{shlex.join(command.words)} arrived at {answer}, not {command.expected}")
        return cost

    def compare(self, commands: list[Command], repeats: int) -> list[Cost]:
        """The median time and the highest peak of each. The checks also warm the page cache."""
        for command in commands:
            self.check(command)
        rounds = [[self.run(command.words, command.status)[0] for command in commands]
                  for _ in range(repeats)]
        return [Cost(statistics.median(cost.seconds for cost in costs),
                     max(cost.megabytes for cost in costs)) for costs in zip(*rounds)]
