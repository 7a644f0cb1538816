"""Regressions that must not slip through the gate, and the way from an alarm to a commit."""

import csv
import json
import math
import random
import re
import shutil
import subprocess

import pytest
from scipy import stats

from harness import ENVIRONMENT, PROGRAM, ROOT
from made_up_nights import NAMES, Suite
from test_account import scaled
from test_gate import HISTORY, codes, summary
from test_nightly import CALM, QUICK, against, judge, remember, results


def verdicts(work):
    return sorted(row["verdict"] for row in work.table("changes"))


def test_the_base_from_the_same_job_decides(work):
    suite = Suite(work).add_unequal_runners(30)
    base = suite.draw(machine=0.85)
    work.write("base/a.csv", results(**{name: value / 1000 for name, value in base.items()}))
    flags = "--pull-request --baseline base"
    assert suite.regressed({**base, "b3": 1.15 * base["b3"]}, flags) == ["b3"]
    assert suite.regressed({name: 1.15 * value for name, value in base.items()}, flags) == NAMES


@pytest.mark.parametrize("second", ["--date 2025-03-01", "--date 2025-03-02"])
def test_running_only_the_suspects_again_does_not_clear_them(work, second):
    suite, suspects = Suite(work).add(30), dict.fromkeys(NAMES[:5], 1.2)
    assert suite.regressed(suite.draw(**suspects), "--date 2025-03-01") == NAMES[:5]
    again = {name: value for name, value in suite.draw(**suspects).items() if name in suspects}
    assert suite.regressed(again, f"--partial {second}") == NAMES[:5]
    assert verdicts(work) == ["regressed"] * 5
    work.run("site site --history history")
    assert "missing" not in work.text("site/index.html").lower()


def test_most_results_slower_is_not_a_slow_machine(work):
    suite, slower = Suite(work).add_unequal_runners(40), dict.fromkeys(NAMES[:15], 1.3)
    rows = suite.judge(suite.draw(**slower))
    assert [row["verdict"] for row in rows.values()] == ["regressed"] * 15 + ["unchanged"] * 5
    assert rows["b0"]["evidence"] == "together with 14 other results"
    assert {(row["whole_run"], row["machine_pct"]) for row in rows.values()} == {("false", "")}


def test_a_part_of_the_whole_run_is_counted_as_a_part(work):
    suite = Suite(work).add(30).add(machine=2)
    for name in NAMES[:4]:
        del suite.nights[-1][name]  # so their range of commits is longer
    suite.judge(suite.draw(machine=2))
    counts = re.findall(r"The whole run \((.*?) results\)", summary(work))
    assert sorted(counts) == ["16 of 20", "20", "4 of 20"], summary(work)


def test_one_terrible_night_is_not_the_range_of_the_runners(work):
    suite = Suite(work).add(10).add(machine=4).add(15)
    assert suite.regressed(suite.draw(machine=2), "--pull-request") == NAMES


def two_metrics(draw, cpu=1):
    return [
        f"{name},{metric},{value},ms"
        for name in NAMES[:8]
        for metric, value in {
            "time": 30 * draw.uniform(1, 3),
            "cpu_time": 10 * draw.gauss(1, 0.01) * (cpu if name == "b0" else 1),
        }.items()
    ]


def remember_two_metrics(work, draw):
    rows = [f"r{n},2025-01-{n:02},{row}" for n in range(1, 13) for row in two_metrics(draw)]
    work.write("past.csv", "\n".join(["run,date,name,metric,value,unit", *rows]))
    work.run("history import history past.csv")
    work.write("in/a.csv", "\n".join(["name,metric,value,unit", *two_metrics(draw, 1.25)]))


def test_noisy_wall_times_hide_nothing_in_cpu_times(work):
    remember_two_metrics(work, random.Random(1))
    work.run(f"report in {QUICK} {HISTORY}", 1)
    failing = [row for row in work.table("changes") if row["fails"] == "true"]
    assert [(row["name"], row["metric"]) for row in failing] == [("b0", "cpu_time")]


def test_only_the_chosen_metrics_fail_the_gate(work):
    remember_two_metrics(work, random.Random(1))
    work.run(f"report in {QUICK} {HISTORY} --no-record --set changes.metrics=[cpu*]", 1)
    work.run(f"report in {QUICK} {HISTORY} --set changes.metrics=[time,cycles]")
    rows = work.table("changes")
    assert {(row["metric"], row["gated"]) for row in rows} == {
        ("time", "true"),
        ("cpu_time", "false"),
    }
    assert "unused-glob" in codes(work)


PLAIN = "codec,size,time_ms\nzip,10,{0}\nzip,20,{1}\nlz,10,5\nlz,20,7\n"
EDITS = {
    "order": "size,codec,time_ms\n10,zip,{0}\n20,zip,{1}\n10,lz,5\n20,lz,7\n",
    "case": PLAIN.replace("codec,size", "Codec,Size"),
    "point": PLAIN.replace("0,", "0.0,"),
    "renamed": PLAIN.replace("codec", "library"),
    "added": "codec,size,threads,time_ms\nzip,10,4,{0}\nzip,20,4,{1}\nlz,10,4,5\nlz,20,4,7\n",
    "build": "build_id,codec,size,time_ms\n7,zip,10,{0}\n7,zip,20,{1}\n7,lz,10,5\n7,lz,20,7\n",
}


@pytest.mark.parametrize(
    "before, after",
    [
        *((PLAIN, edit) for edit in EDITS.values()),
        (EDITS["added"], PLAIN),
        (EDITS["build"], EDITS["build"].replace("\n7,", "\n8,")),
        ("size,lz_ms,zip_ms\n10,5,{0}\n20,7,{1}\n", "size,lz_ms,zip_ms\n10,,{0}\n20,,{1}\n"),
    ],
    ids=[*EDITS, "dropped", "next build", "emptied"],
)
def test_a_cosmetic_edit_keeps_the_series(work, before, after):
    work.write("old/t.csv", before.format(2, 4))
    work.write("new/t.csv", after.format(6, 12))
    work.run(f"report old {QUICK} --history history --date 2025-01-01")
    for past in "--baseline old", "--history history --date 2025-01-02":
        work.run(f"report new {QUICK} --gate {past}", 1)
        rows = [row for row in work.table("changes") if row["verdict"] == "regressed"]
        assert [float(row["change_pct"]) for row in rows] == pytest.approx([200, 200])
        assert "new" not in verdicts(work)
    work.run(f"report --history history {QUICK}")
    assert int(work.table("history")[0]["series"]) == 4


def test_another_size_is_another_result(work):
    work.write("old/t.csv", PLAIN.format(2, 4))
    work.write("new/t.csv", PLAIN.format(2, 12).replace(",20,", ",60,"))
    work.run(f"report new {QUICK} --gate --baseline old")
    assert verdicts(work) == ["missing"] * 2 + ["new"] * 2 + ["unchanged"] * 2


def test_a_series_follows_its_unit(work):
    for day, (unit, value) in enumerate([("MB/s", 9000), ("GB/s", 9), ("GB/s", 3)], 1):
        work.write("in/t.csv", f"name,{unit}\ncopy,{value}\n")
        work.run(f"report in {QUICK} --history history --date 2025-01-0{day}")
    assert verdicts(work) == ["regressed"]
    values = [float(row["value"]) for row in work.table("trends")]
    assert [value / values[2] for value in values] == pytest.approx([3, 3, 1])


def test_as_many_new_as_missing_suggests_the_rename(work):
    against(work, {"parse": 1, "emit": 2, "c": 1}, {"emit_all": 2, "parse_all": 3, "c": 1})
    (message,) = [row for row in work.table("diagnostics") if row["code"] == "renamed-results"]
    assert '{"parse": "parse_all"}' in message["hint"]


@pytest.mark.parametrize("after, verdict", [(30, "regressed"), (10.6, "inconclusive")])
def test_one_cold_start_excuses_no_large_change(work, after, verdict):
    warm = [-0.4, 0, 0.1, 0.4]
    before, now = ([45] + [level + offset for offset in warm] for level in (10, after))
    assert against(work, {"a": before}, {"a": now})["a"]["verdict"] == verdict


def test_a_vanished_result_fails_for_three_nights_and_stays_listed(work):
    remember(work, a=CALM, b=CALM)
    for day, status in enumerate([1, 1, 1, 0, 0], 1):
        flags = f"{HISTORY} --set changes.missing=fail --date 2025-02-0{day}"
        assert judge(work, flags, status, a=100)["b"]["verdict"] == "missing"
    assert "b" not in judge(work, f"{HISTORY} --set changes.ignore=[b]", a=100)


def test_a_result_that_vanished_long_ago_is_listed_outside_the_gate(work):
    remember(work, a=[100] * 40, b=[100] * 5, brief=[100])
    flags = f"{HISTORY} --set changes.missing=fail --set changes.keep_failing=true"
    assert {name: row["verdict"] for name, row in judge(work, flags, a=100).items()} == {
        "a": "unchanged",
        "b": "missing",
    }
    assert "No longer measured (1):** b · time" in summary(work)


TIMES = "case,time_ms\nparse,12.31\nprint,45.17\nsort,7.93\n"


@pytest.mark.parametrize(
    "past", ["--history history", "--history history --partial", "--baseline before"]
)
@pytest.mark.parametrize("damaged", [TIMES.replace("print", '"print'), TIMES[:-6], TIMES[:6], ""])
def test_a_tracked_table_that_is_damaged_does_not_pass(work, past, damaged):
    for folder in "before", "in":
        work.write(f"{folder}/a.csv", results(a=1))
        work.write(f"{folder}/times.csv", TIMES)
    work.run(f"report before {QUICK} --history history --date 2025-01-01")
    work.write("in/times.csv", damaged)
    command = f"report in {QUICK} {past} --no-record --date 2025-01-02 --gate"
    assert "times.csv: error: " in work.run(command, 3).stderr
    assert "incomplete" in summary(work)
    work.run(f"{command} --set inputs.exclude=[times.csv]")
    (work.folder / "in/times.csv").rename(work.folder / "in/untracked.csv")
    work.run(command)


def test_an_absent_job_is_missing_from_a_merged_run(work):
    work.write("in/a.csv", results(a=1, b=2))
    for day, jobs, status in (1, "x y", 4), (2, "x", 1), (3, "x", 1), (4, "x y", 0):
        for job in jobs.split():
            flags = f"--label machine={job} --date 2025-01-0{day}"
            work.run(f"report in {flags} --formats json -o {job}")
        paths = " ".join(f"{job}/results.json" for job in jobs.split())
        work.run(f"report {paths} {QUICK} {HISTORY} --set changes.missing=fail", status)
        missing = [row["labels"] for row in work.table("changes") if row["verdict"] == "missing"]
        assert missing == ["machine=y"] * 2 * (status == 1)
    work.run(f"report in --label machine=x {QUICK} {HISTORY} --set changes.missing=fail")


def test_a_reused_run_id_loses_no_night(work):
    judge(work, "--history history --run-id 7 --date 2025-01-01", a=1)
    judge(work, "--history history --run-id 7 --date 2025-01-01", a=1)
    assert not (work.report / "data/diagnostics.csv").exists() or "reused-run-id" not in codes(work)
    judge(work, f"{HISTORY} --run-id 7 --date 2025-01-02", 1, a=3)
    assert "reused-run-id" in codes(work)
    assert len(list((work.folder / "history").glob("*.run"))) == 2


def test_shards_that_repeat_a_result_are_one_run(work):
    flags = f"{HISTORY} --run-id 7 --commit c --date 2025-01-01 --partial"
    judge(work, flags, 4, a=1, calibration=10)
    judge(work, flags, 4, b=2, calibration=20)
    stored = csv.DictReader(work.run("history export history").stdout.splitlines())
    assert {row["run"] for row in stored} == {"7"}


def test_a_site_does_not_warn_again_of_a_reused_id(work):
    for day in 1, 2:
        work.write("in/a.csv", results(a=day))
        work.run(f"in --history h --site site --formats json --run-id 7 --date 2025-01-0{day}")
    work.run("site site --strict")


def test_an_early_step_that_passed_its_first_nights_fails_when_it_is_found(work):
    statuses = []
    for night in range(1, 11):
        times = [0.9, 1, 2.6] if night == 1 else [0.95, 2.5 + night / 1000, 2.7]
        work.write("in/a.json", json.dumps({"results": [{"command": "a", "times": times}]}))
        command = f"report in {QUICK} {HISTORY} --date 2025-01-{night:02}"
        statuses.append(work.run(command, None).returncode)
    assert statuses == [4, 0, 0, 0, 0, 0, 1, 0, 0, 0]


def test_a_retry_or_an_import_under_a_known_id_loses_nothing(work):
    for value in 1, 2, 2:
        judge(work, "--history history --run-id 7 --commit c --date 2025-01-01", a=value)
    work.write("past.csv", "run,date,name,value,unit\n7,2025-01-01,a,3,s\n8,2025-01-02,a,4,s\n")
    for _ in range(2):
        work.run("history import history past.csv")
    stored = csv.DictReader(work.run("history export history").stdout.splitlines())
    assert sorted(row["value"] for row in stored) == ["1", "2", "3", "4"]


def test_a_quiet_gate_names_what_is_missing(work):
    remember(work, a=CALM, b=CALM)
    work.write("in/a.csv", results(a=100))
    command = f"report in {QUICK} {HISTORY} --no-record -q"
    assert "benchmarks/b/time" in work.run(command).stderr
    assert work.run(f"{command} --set changes.ignore=[b]").stderr == ""


@pytest.mark.parametrize(
    "setting, without_gate, named",
    [
        ("changes: {threshold: 900}", 0, 0),
        ("inputs: {exclude: [a.csv]}", 0, 0),
        ("inputs: {max_files: 2000000}", 2, 1),
    ],
)
def test_a_configuration_among_the_artifacts_loosens_nothing(work, setting, without_gate, named):
    for folder, value in ("before", 1), ("in", 2):
        work.write(f"{folder}/a.csv", results(a=value))
        work.write(f"{folder}/b.csv", results(b=1))
    work.write("in/benchfolio.yaml", setting)
    command = f"report in --baseline before {QUICK}"
    work.run(command, without_gate)
    assert "in/benchfolio.yaml:1: error" in work.run(f"{command} --gate", 2).stderr
    work.run(f"{command} --gate -c in/benchfolio.yaml", named)
    work.write("in/benchfolio.yaml", "report: {title: Ours}\nchanges: {missing: fail}")
    work.run(f"{command} --gate", 1)


def test_a_step_on_the_second_night_does_not_become_the_level_unseen(work):
    suite, leads = Suite(work), []
    for night in range(1, 12):
        values = suite.draw(machine=1.3 if night > 1 else 1)
        judge(work, f"--history history --date 2025-01-{night:02}", **values)
        leads.append(lead(work))
    assert all("cannot tell" in line for line in leads[1:6]), leads
    assert "got worse" in leads[6] and "still worse" in leads[-1], leads


def test_a_slope_is_drift_and_blames_no_commit(work):
    draw = random.Random(1)
    values = [100 * 1.02 ** max(0, night - 20) * draw.gauss(1, 0.005) for night in range(40)]
    remember(work, a=values[:-1])
    judge(work, "--history history --commit now", a=values[-1])
    assert "no lasting step" in summary(work) and "1 has drifted" in summary(work)
    assert [row["first_bad"] for row in work.table("open_regressions")] == [""]


@pytest.mark.parametrize(
    "times, claim",
    [
        ([10, 13, 9, 12.5, 9.5, 13.5, 12], "no more than it varies"),
        ([100, 50, 400], "got 4.00× worse"),
        ([10, 10.1, 90, 9.9, 10, 20, 20.2, 19.9, 20.1, 20], "got 2.00× worse"),
        ([10, 10.1, 9.9, 12.1, 11.9, 12.1, 12], "got 1.20× worse"),
        ([10, 10.4, 10.7, 11, 11.3, 11.7, 12], "got 1.20× worse"),
    ],
)
def test_a_trend_over_dated_files_must_stand_out_from_their_scatter(work, times, claim):
    for day, time in enumerate(times, 1):
        work.write(f"in/2025-01-{day:02}.csv", results(a=time))
    assert claim in work.run(f"report in {QUICK}").stderr


@pytest.mark.parametrize("factor, verdict", [(1, "unchanged"), (2, "regressed")])
def test_imported_means_are_not_taken_for_medians(work, factor, verdict):
    scores = [10, 10.1, 9.9, 10, 20]  # their mean is 12, and their median 10
    bench = {"name": "p.C.run", "unit": "ms/op"}
    runs = [
        {"commit": {"id": f"c{night}"}, "date": 1735689600000 + night * 86400000, "tool": "jmh",
         "benches": [{**bench, "value": 0.12 * value}]}
        for night, value in enumerate(CALM)
    ]
    work.write("data.js", "window.BENCHMARK_DATA = " + json.dumps({"entries": {"all": runs}}))
    work.run("history import history data.js")
    for night in range(1, 4):
        raw = [factor * (score + night / 100) for score in scores]
        metric = {"score": sum(raw) / 5, "scoreUnit": "ms/op", "rawData": [raw]}
        work.write("in/jmh.json", json.dumps([
            {"jmhVersion": "1.37", "benchmark": "p.C.run", "mode": "avgt", "primaryMetric": metric}
        ]))
        work.run(f"report in {QUICK} --history history --date 2025-02-0{night}")
        assert verdicts(work) == [verdict]


def test_the_first_line_says_when_the_gate_cannot_tell(work):
    suite = Suite(work).add_unequal_runners(30)
    suite.judge(suite.draw(machine=1.4))
    assert re.match(r"\W*The whole run was \d+% slower, and the gate cannot tell", lead(work))


def lead(work):
    return summary(work).split("\n\n")[2]


def write_profile(work, folder, large, small):
    rows = f"Matmul,tt_dnn_device,0,{large}\nReshape,tt_dnn_device,0,{small}\n"
    header = "OP CODE,OP TYPE,DEVICE ID,DEVICE FW DURATION [ns]\n"
    work.write(f"{folder}/ops_perf_results.csv", header + rows)


@pytest.mark.parametrize(
    "large, small, status", [(900000, 1000, 0), (10**6, 1000, 1), (700000, 10**5, 1)]
)
def test_a_tiny_op_does_not_fail_a_faster_profile(work, large, small, status):
    write_profile(work, "old", 10**6, 500)
    write_profile(work, "new", large, small)
    work.run(f"report new {QUICK} --baseline old --gate", status)


def write_rounds(work, folder, rounds):
    for number, values in enumerate(rounds, 1):
        work.write(f"{folder}/round{number}.csv", results(**values))


@pytest.mark.parametrize("in_base, in_head", [([2], [9]), ([], [1, 5])])
def test_a_missing_round_shifts_no_pair(work, in_base, in_head):
    speeds = [7, 1, 19, 3, 12, 2, 16, 5, 9, 14]
    for side, factor, lacking in ("base", 1, in_base), ("head", 1.25, in_head):
        write_rounds(work, side, [{"a": factor * speed} for speed in speeds])
        for number in lacking:
            (work.folder / side / f"round{number}.csv").unlink()
    work.run("report base --formats json -o stored")
    for base in "base", "stored/results.json":
        work.run(f"report head {QUICK} --baseline {base} --gate", 1)
        [row] = work.table("changes")
        assert [float(row["ratio_low"]), float(row["ratio_high"])] == pytest.approx([1.25, 1.25])
        assert float(row["current"]) == pytest.approx(1.25 * float(row["baseline"]))
        assert "over 8 paired rounds" in row["evidence"]


def test_rounds_too_noisy_to_clear_a_commit_skip_it(work):
    write_rounds(work, "base", [{"a": 10}] * 10)
    write_rounds(work, "head", [{"a": a} for a in (6, 17, 7, 15, 8, 13, 5, 20, 10, 11)])
    work.run(f"report head {QUICK} --baseline base --bisect", 125)
    [row] = work.table("changes")
    assert 1 < float(row["ratio"]) < 1.05 and row["verdict"] == "inconclusive"


def test_rounds_are_paired_by_their_number(work):
    draw = random.Random(1)
    speeds = [draw.uniform(1, 20) for _ in range(12)]
    base, head = (
        [{"a": a * s * draw.gauss(1, 0.01), "b": s * draw.gauss(1, 0.01)} for s in speeds]
        for a in (1, 1.1)
    )
    head[4]["b"] *= 3
    write_rounds(work, "base", base)
    write_rounds(work, "head", head)
    work.run(f"report head {QUICK} --baseline base --gate", 1)
    a, b = work.table("changes")
    assert (a["verdict"], a["basis"], b["verdict"]) == ("regressed", "paired", "unchanged")
    logs = [math.log(now["a"] / before["a"]) for before, now in zip(base, head)]
    assert float(a["ratio"]) == pytest.approx(math.exp(stats.trim_mean(logs, 0.2)))
    interval = [math.exp(end) for end in stats.mstats.trimmed_mean_ci(logs)]
    assert [float(a["ratio_low"]), float(a["ratio_high"])] == pytest.approx(interval, rel=2e-3)


@pytest.mark.parametrize("file", ["all", "{date}", "run{night}", "build-1{night}/a", "a-{commit}"])
def test_what_grows_each_night_is_judged_by_its_latest(work, file):
    values = [*CALM[:5], 300]
    for night, value in enumerate(values, 1):
        date, commit = f"2025-01-0{night}", f"{9 - night}f1c9ab"
        name = file.format(date=date, night=night, commit=commit)
        work.write(f"in/{name}.csv", results(a=values[:night] if file == "all" else value))
        flags = f"--history history --date {date} --commit {commit}0d2e"
        work.run(f"report in {QUICK} {flags}")
    for _ in range(2):
        (row,) = work.table("changes")
        assert (row["verdict"], row["current"]) == ("regressed", "300")
        work.run(f"report in {QUICK} {flags} --gate", 1)


@pytest.mark.parametrize("file", ["a-{}", "{}/a"])
def test_a_file_named_by_an_unknown_hash_continues_the_one_before(work, file):
    for night, value in enumerate([*CALM[:5], 300, 301, 299, 300], 1):
        work.write(f"in/{file.format(f'{night * 3 % 10}f1c9ab')}.csv", results(a=value))
        flags = f"--history history --date 2025-01-0{night} {'--gate' if night > 1 else ''}"
        work.run(f"report in {QUICK} {flags}", int(night in (6, 7, 8)))
    assert [(row["before"], row["after"]) for row in work.table("open_regressions")] == [
        ("100", "300")
    ]


@pytest.mark.parametrize(
    "header, row",
    [
        ("date,name,value,unit", "2025-01-0{night},{name},{value},s"),
        ("date,name,value,unit", "2025-01-0{night}T02:0{minute}:00Z,{name},{value},s"),
        ("date,commit,name,value,unit", "2025-01-0{night},c{night},{name},{value},s"),
        ("date,case,time_s", "2025-01-0{night},{name},{value}"),
        ("date,commit,case,time_s", "2025-01-0{night},{night}f1c9ab,{name},{value}"),
    ],
)
def test_a_table_with_dates_is_judged_by_its_latest_rows(work, header, row):
    lines = [header]
    for night, value in enumerate([*CALM[:3], 300], 1):
        tonight = {"a": value, "b": 7.5} if night > 1 else {"a": value, "b": 7.5, "gone": 2.5}
        for minute, name in enumerate(tonight):
            lines.insert(1, row.format(night=night, minute=minute, name=name, value=tonight[name]))
        work.write("in/all.csv", "\n".join(lines) + "\n")
        gate = "--gate" if night > 1 else ""
        work.run(f"report in {QUICK} --history history --date 2025-01-0{night} {gate}", night // 4)
    found = {row["name"]: (row["verdict"], row["current"]) for row in work.table("changes")}
    assert found == {"a": ("regressed", "300"), "b": ("unchanged", "7.5"), "gone": ("missing", "")}


@pytest.mark.parametrize("stamp", ["date", "timestamp"])
def test_a_log_of_stamped_rows_and_their_commits_is_one_series(work, stamp):
    lines = [f"{stamp},commit,case,time_s"]
    for night, value in enumerate([*CALM[:5], 300], 1):
        lines += [f"2025-01-0{night}T02:0{minute}:00,{night}f1c9ab,{name},{time}"
                  for minute, (name, time) in enumerate([("a", value), ("b", 7.5 + night / 999)])]
        work.write("in/all.csv", "\n".join(lines) + "\n")
        gate = "--gate" if night > 1 else ""
        work.run(f"report in {QUICK} --history history --date 2025-01-0{night} {gate}", night // 6)
    found = {row["name"]: row["verdict"] for row in work.table("changes")}
    assert found == {"a": "regressed", "b": "unchanged"}


def test_an_older_dated_file_does_not_stand_in_for_a_damaged_one(work):
    damaged = 'case,time_ms\n"parse,36.93\nprint,45.17\n'
    for night, content in enumerate([damaged, TIMES, TIMES, damaged], 1):
        work.write(f"in/2025-01-0{night}.csv", content)
        if night > 1:
            run = work.run(f"report in {QUICK} --history history --date 2025-01-0{night}",
                           3 if night == 4 else 0)
    assert "2025-01-04.csv: error: " in run.stderr and "2025-01-01.csv: error" not in run.stderr


@pytest.mark.parametrize(
    "after, status",
    [({"a": 2}, 1), ({"a": 1}, 0), ({"a": 0.5}, 0), ({"b": 1}, 125), ({"a": [0.9, 1.2, 1.3]}, 125)],
)
def test_the_statuses_of_bisect(work, after, status):
    work.write("before/a.csv", results(a=1))
    judge(work, "--baseline before --bisect --history history", status, **after)
    assert not (work.folder / "history").exists()


def test_bisect_skips_a_commit_that_gave_no_results(work):
    work.write("before/a.csv", results(a=1))
    result = subprocess.run(
        [PROGRAM, "absent", "--baseline", "before", "--bisect"], cwd=work.folder, env=ENVIRONMENT
    )
    assert result.returncode == 125


@pytest.mark.parametrize("mistake", ["--treshold 5", "--set changes.treshold=5", "--since 7d"])
def test_a_mistake_in_the_command_stops_a_bisection(work, mistake):
    work.write("in/a.csv", results(a=1))
    work.run(f"report in --baseline in {mistake} --bisect", 128)
    work.run(f"report in --baseline in {mistake} --gate", 2)


def test_an_owner_follows_its_result(work):
    remember(work, a=CALM, b=CALM)
    work.write("in/benchfolio.yaml", 'changes: {owners: {a: "@parsers"}}')
    judge(work, "--history history --site site -o report --formats csv,md,html,json", a=150, b=150)
    assert re.search(r"\| a · time — @parsers \|", summary(work))
    assert "| b · time |" in summary(work)
    assert "@parsers" in work.text("site/index.html")


@pytest.mark.parametrize("since", ["c24", "2025-01-25", "2w"])
def test_a_digest_names_what_is_new_mended_open_and_drifting(work, since):
    remember(
        work,
        fresh=scaled((30, 1), (6, 1.5)),
        mended=scaled((10, 1), (18, 1.5), (8, 1)),
        old=scaled((10, 1), (26, 1.5)),
        long_mended=scaled((8, 1), (8, 1.5), (20, 1)),
        creeping=[100 + night * 0.6 for night in range(36)],
    )
    work.run(f"report --history history --since {since} {QUICK}")
    states = {row["name"]: row["state"] for row in work.table("digest")}
    assert states == {"fresh": "new", "mended": "mended", "old": "still open"}
    assert "Since 25 January 2025" in lead(work) and "creeping" in summary(work)


def test_the_summary_of_a_history_names_its_open_regressions(work):
    Suite(work).add(15).add(5, b1=2, b2=2).add(10, b1=2).add(b1=2, b3=4).store()
    work.run(f"--history history {QUICK}")
    assert "2 regressions are open" in summary(work)
    rows = re.findall(r"(New|Still open|Mended)\W+(b\d+)", summary(work))
    assert rows == [("New", "b3"), ("Still open", "b1")]


def test_a_label_selects_a_machine_of_the_history(work):
    remember(work, "--label machine=x --label os=a", a=CALM)
    remember(work, "--label machine=y --label os=a", a=CALM)
    work.run(f"report --history history --label machine=y {QUICK}")
    assert [row["labels"] for row in work.table("history")] == ["machine=y, os=a"]
    work.run(f"report --history history --label machine=z {QUICK}", 2)


def test_a_date_without_a_run_means_the_last_run_before_it(work):
    remember(work, a=[100, 200])
    row = judge(work, "--history history --no-record --baseline-run 2025-01-20", a=200)["a"]
    assert float(row["baseline"]) == 200


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_manuals_recipe_bisects_a_repository(work):
    """The program reports made-up times, so that the test measures nothing."""
    manual = (ROOT / "docs/ci.md").read_text("utf-8")
    for text, name in re.findall(r"```bash\n(#!/bin/bash\n# ([\w-]+).*?)```", manual, re.S):
        work.write(name, text).chmod(0o755)
    work.write(".gitconfig", "[user]\nname = Test\nemail = test@example.org\n")
    path = f"{PROGRAM.parent}:/usr/bin:/bin"
    environment = {**ENVIRONMENT, "PATH": path, "HOME": str(work.folder)}

    def shell(command):
        folder = work.folder / "repo"
        return subprocess.check_output(command, shell=True, cwd=folder, env=environment, text=True)

    for number in range(8):
        work.write("repo/build", f"#!/bin/sh\nexit {int(number == 3)}\n").chmod(0o755)
        time = 13 if number >= 6 else 10
        program = f"#!/bin/sh\necho name,time_ms\necho parse,{time}\n# {number}\n"
        work.write("repo/run-benchmarks", program).chmod(0o755)
        shell(f"git init -q && git add . && git commit -qm 'change {number}'")
    shell("git worktree add --detach ../good HEAD~7 && git bisect start HEAD HEAD~7")
    shell("git bisect run ../bisect-step")
    assert shell("git log -1 --format=%s refs/bisect/bad") == "change 6\n"
