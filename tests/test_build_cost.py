"""Build cost on generated builds, against plain recomputation."""

import json
import random
import shutil

import pytest
import yaml

from harness import SAMPLES, tool

EPOCH_NS = 1_700_000_000 * 10**9


def simulate(seed, count, workers, longest_ms):
    """A build as [(start ms, end ms, output)], in the order in which the steps ended."""
    rng = random.Random(seed)
    free, steps = [0] * workers, []
    for i in range(count):
        worker = free.index(min(free))
        start = free[worker] + rng.randrange(3)
        free[worker] = start + rng.randrange(longest_ms)
        steps.append((start, free[worker], f"dir{rng.randrange(6)}/file{i}.c.o"))
    return sorted(steps, key=lambda step: step[1])


def log_lines(steps, began_s=0):
    return [f"{start}\t{end}\t{EPOCH_NS + began_s * 10**9 + end * 10**6}\t{output}\t"
            f"{output.encode().hex()}\n" for start, end, output in steps]


def write_log(work, lines):
    work.write("in/.ninja_log", "# ninja log v5\n" + "".join(lines))


def test_schedule_agrees_with_counting_each_millisecond(work):
    steps = simulate(1, 200, 5, 40)
    write_log(work, log_lines(steps))
    work.run("report in --strict --formats csv")
    running = [sum(start <= t < end for start, end, _ in steps) for t in range(steps[-1][1])]
    weighted = {row["unit"]: float(row["weighted_s"]) for row in work.table("build_cost")}
    assert weighted == pytest.approx({
        output: sum(0.001 / running[t] for t in range(start, end)) for start, end, output in steps})
    [summary] = work.table("build_summary")
    assert float(summary["busy_s"]) == pytest.approx(sum(map(bool, running)) / 1000)
    assert float(summary["serial_s"]) == pytest.approx(running.count(1) / 1000)
    assert int(summary["lanes"]) == max(running)

    spans = sorted((int(row["lane"]), float(row["start_s"]), float(row["end_s"]))
                   for row in work.table("build_timeline"))
    assert len(spans) == len(steps)
    assert all(a[0] != b[0] or a[2] <= b[1] for a, b in zip(spans, spans[1:]))
    loads = [(float(row["time_s"]), float(row["running"]))
             for row in work.table("build_parallelism")]
    area = sum(a[1] * (b[0] - a[0]) for a, b in zip(loads, loads[1:]))
    assert area == pytest.approx(sum(running) / 1000)


@pytest.mark.parametrize("seed", range(8))
def test_a_shuffled_part_is_told_from_the_build_after_it(work, seed):
    old, new = simulate(seed, 60, 4, 900), simulate(seed + 100, 7, 2, 900)
    compacted = log_lines(old)
    random.Random(seed).shuffle(compacted)
    write_log(work, compacted + log_lines(new, began_s=3600))
    assert "its first 60 steps" in work.run("report in --formats csv").stderr
    assert {row["unit"] for row in work.table("build_cost")} == {step[2] for step in new}


def test_a_log_that_ninja_wrote_and_compacted(work):
    rules = "".join(f"build out{i}: make {f'out{i - 1}' if i else ''}\n" for i in range(12))
    work.write("in/build.ninja", "rule make\n  command = sleep 0.03; touch $out\n" + rules)
    tool("ninja", "-C", work.folder / "in")
    work.run("report in/.ninja_log --strict --formats csv")
    [summary] = work.table("build_summary")
    assert (summary["steps"], summary["lanes"]) == ("12", "1")

    (work.folder / "in" / "out0").unlink()
    tool("ninja", "-C", work.folder / "in", "out3")
    tool("ninja", "-C", work.folder / "in", "-t", "recompact")
    assert "compacted" in work.run("report in/.ninja_log --formats csv").stderr
    [summary] = work.table("build_summary")
    assert (summary["steps"], summary["busy_s"]) == ("12", "")


def test_ten_thousand_steps_give_a_light_page(work):
    write_log(work, log_lines(simulate(2, 10_000, 48, 5000)))
    work.run("report in --formats html,csv")
    assert len(work.table("build_timeline")) == 10_000
    page = work.text("report/index.html")
    assert "10,000 steps on 48 lanes" in page and "joined into blocks" in page
    assert len(page) < 500_000


def test_the_groups_file_lists_each_unit_once(work):
    names = ["add", "yes", "a: b", "#x", "- 1", 'q"\\', "é"]
    for i, name in enumerate(names):
        work.write(f"in/k-{i}.txt", f"Build [s] op_name [{name}] index [0] bin_file [-] duration "
                                    f"[{i + 1}] size [1] start_time [0] end_time [{i + 1}]\n")
    work.run("build-cost in --groups 4 --out-dir out")
    groups = yaml.safe_load(work.text("out/operator_groups_s.yaml"))
    assert list(groups) == [f"operator_group_{k}" for k in (1, 2, 3, 4)]
    cost = {f"{name},1-0": i + 1 for i, name in enumerate(names)}
    assert sorted(sum(groups.values(), [])) == sorted(cost)
    assert [sum(cost[unit] for unit in units) for units in groups.values()] == [7] * 4


@pytest.mark.parametrize("seed", range(6))
def test_damaged_stored_results_are_still_shown(work, seed):
    shutil.copytree(SAMPLES / "build-cost", work.folder / "in")
    work.run("report in --strict --formats json --set build_cost.groups=3")
    stored, rng = json.loads(work.text("report/results.json")), random.Random(seed)
    for name, table in stored["tables"].items():
        for row in table["rows"] if name.startswith("build_") else []:
            cell = rng.choice(list(row) if isinstance(row, dict) else range(len(row)))
            is_number = isinstance(row[cell], (int, float)) and not isinstance(row[cell], bool)
            row[cell] = rng.choice([None, -1, 0, 1e99]) if is_number else None
    work.write("damaged/results.json", json.dumps(stored))
    work.run("report damaged/results.json --baseline damaged/results.json -o again", status=None)
    assert "Build cost" in work.text("again/index.html")


def test_a_chart_of_many_operators_says_how_many_it_shows(work):
    for i in range(40):
        work.write(f"in/binary/soc/gen/op{i}-0.txt",
                   f"Build [soc] op_name [op{i}] index [0] bin_file [K] duration [{i + 1}] "
                   f"size [10] start_time [0] end_time [{i + 1}]\n")
    work.run("report in")
    assert "costliest of 40 operators" in work.text("report/index.html").replace("\u00a0", " ")
