"""Verdicts and the history folder, on small made-up series."""

import subprocess
import xml.etree.ElementTree as xml
from concurrent.futures import ThreadPoolExecutor

import pytest
from scipy import stats

from harness import ENVIRONMENT, PROGRAM

CALM = [100, 101, 99, 100.5, 99.5, 100, 101, 99, 100.2, 99.8, 100.4, 99.6]
QUICK = "--formats csv,md"


def results(**series):
    rows = [
        f"{name},{value},s\n"
        for name, values in series.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    return "name,value,unit\n" + "".join(rows)


def remember(work, flags="", **series):
    rows = [
        f"r{night},2025-{1 + night // 28:02}-{1 + night % 28:02},c{night},{name},{value},s\n"
        for name, values in series.items()
        for night, value in enumerate(values)
    ]
    work.write("past.csv", "run,date,commit,name,value,unit\n" + "".join(rows))
    work.run(f"history import history past.csv {flags}")


def judge(work, flags, status=0, **series):
    work.write("in/a.csv", results(**series))
    work.run(f"report in {QUICK} {flags}", status)
    return {row["name"]: row for row in work.table("changes")}


def verdict(work, tonight, flags=""):
    row = judge(work, f"--history history --no-record {flags}", a=tonight)["a"]
    return row["verdict"], row["basis"]


def against(work, before, after, flags=""):
    work.write("before/a.csv", results(**before))
    return judge(work, f"--baseline before {flags}", **after)


@pytest.mark.parametrize(
    "past, tonight, expected",
    [
        (CALM, 110, ("regressed", "history")),
        (CALM, 90, ("improved", "history")),
        (CALM, 104.5, ("unchanged", "history")),  # clear of the noise, but below 5%
        ([100, 112, 90, 107, 95, 110, 88, 103, 97, 100], 110, ("inconclusive", "history")),
        ([100] * 8, 105, ("inconclusive", "history")),  # a few equal times prove no quiet machine
        ([100] * 8, 120, ("regressed", "history")),
        ([100] * 60, 106, ("regressed", "history")),
        (
            CALM + [value * 1.5 for value in CALM[:5]],
            150,
            ("unchanged", "history"),
        ),  # since its step
        (CALM + [value * 1.5 for value in CALM[:5]], 100, ("improved", "history")),
        (CALM + [150], 150, ("regressed", "history")),  # still worse on the second night
        (CALM + [150], 100, ("unchanged", "history")),  # a spike's end is no gain
        ((CALM + [150]) * 2 + CALM, 150, ("inconclusive", "history")),  # it keeps spiking
        (CALM + [150] + CALM + [150], 150, ("regressed", "history")),  # twice in a row
        (CALM + [150] + CALM + [50], 150, ("inconclusive", "history")),
        (CALM[:7], 110, ("regressed", "threshold")),
        ([100, 120, 100], 110, ("inconclusive", "threshold")),  # within the range seen
    ],
)
def test_history(work, past, tonight, expected):
    remember(work, a=past)
    assert verdict(work, tonight) == expected


def test_confirm_setting(work):
    remember(work, a=CALM + [150] + CALM)
    assert verdict(work, 150, "--set changes.confirm=none")[0] == "regressed"
    remember(work, "--label m=calm", a=CALM)
    assert verdict(work, 150, "--label m=calm --set changes.confirm=all")[0] == "inconclusive"


def test_samples_are_tested_as_scipy_does(work):
    before, after = [10, 11, 12, 13, 14, 15.5], [13.5, 15, 16, 17, 18, 19]
    row = against(work, {"a": before}, {"a": after})["a"]
    assert (row["verdict"], row["basis"]) == ("regressed", "test")
    assert float(row["p"]) == pytest.approx(
        stats.mannwhitneyu(before, after, method="exact").pvalue
    )
    assert float(row["change_pct"]) == pytest.approx(100 * (16.5 / 12.5 - 1))


def test_many_series_raise_the_bar(work):
    before, after = list(range(10, 20)), [x + 4.5 for x in range(10, 20)]  # p is 0.007
    assert against(work, {"a": before}, {"a": after})["a"]["verdict"] == "regressed"
    others = {f"b{i}": before for i in range(20)}
    row = against(work, {"a": before, **others}, {"a": after, **others})["a"]
    assert row["verdict"] == "inconclusive"
    assert float(row["p_adjusted"]) == pytest.approx(21 * float(row["p"]))


@pytest.mark.parametrize("count", [1, 3, 4, 5, 8])
def test_more_samples_never_hide_a_regression(work, count):
    usual = [100 + i / 10 for i in range(count)]
    others = {f"b{i}": usual for i in range(100)}
    row = against(work, {"a": usual, **others}, {"a": [2 * x for x in usual], **others})["a"]
    assert (row["verdict"], row["basis"]) == ("regressed", "test" if count == 8 else "threshold")


def test_thresholds_by_glob_absolute_ignore_and_rename(work):
    work.write(
        "in/benchfolio.yaml",
        """changes:
      threshold: {"*": 5, "benchmarks/lax*": 50}
      absolute: {tiny: 0.5}
      ignore: [flaky]
      rename: {old: new}""",
    )
    rows = against(
        work,
        dict(lax=1, tiny=0.1, flaky=1, old=1, zero=0),
        dict(lax=1.4, tiny=0.5, flaky=9, new=1, zero=0),
        "--gate -c in/benchfolio.yaml",
    )
    assert {name: row["verdict"] for name, row in rows.items()} == dict(
        lax="unchanged", tiny="unchanged", flaky="regressed", new="unchanged", zero="unchanged"
    )
    assert rows["flaky"]["gated"] == "false"


def test_rename_keeps_a_history(work):
    remember(work, old=CALM)
    assert verdict(work, 150) == ("new", "")
    assert verdict(work, 150, "--set changes.rename.old=a") == ("regressed", "history")


@pytest.mark.parametrize("renames, idle", [
    ("{old: new}", False), ("{old: between, between: new}", False),
    ("{benchmarks/old/time: benchmarks/new/time}", False),
    ("{odl: new}", True), ("{old: nwe}", True)])
def test_a_rename_that_joins_nothing_is_noted(work, renames, idle):
    work.write("in/benchfolio.yaml", f"changes: {{rename: {renames}}}")
    against(work, dict(old=1, other=1), dict(new=1, other=1))
    assert ("unused-rename" in work.text("report/data/diagnostics.csv")) == idle


@pytest.mark.parametrize("glob, says_so", [("*", True), ("a", False)])
def test_a_gate_that_cannot_fail_says_so(work, glob, says_so):
    work.write("before/a.csv", results(a=1, b=1))
    work.write("in/a.csv", results(a=2, b=1))
    run = work.run(f"report in {QUICK} --baseline before --gate --set changes.ignore={glob}")
    assert ("The gate cannot fail" in run.stderr) == says_so


def test_new_and_missing_stay_out_of_the_mean(work):
    rows = against(work, dict(a=4, b=1, gone=7), dict(a=1, b=1, added=9))
    assert (rows["gone"]["verdict"], rows["gone"]["current"]) == ("missing", "")
    assert (rows["added"]["verdict"], rows["added"]["baseline"]) == ("new", "")
    (summary,) = work.table("change_summary")
    assert (summary["in_mean"], float(summary["gain_pct"])) == ("2", pytest.approx(100))


def test_the_gate_and_junit(work):
    work.write("before/a.csv", results(a=1, b=1, gone=1))
    work.write("in/broken.csv", 'name,value,unit\n"c,1,s\n')
    judge(work, "--baseline before --gate --junit out/j.xml", 1, a=2, b=1)  # 1 wins over 3
    suite = xml.parse(work.folder / "out/j.xml").find("testsuite")
    assert [suite.get(k) for k in ("tests", "failures", "errors", "skipped")] == [
        "4",
        "1",
        "1",
        "1",
    ]
    assert suite.find("testcase[failure]").get("name") == "a: time"
    assert "1 result got worse" in work.text("report/summary.md")
    judge(work, "--baseline before --gate", 3, other=1)  # 3 wins over 4
    (work.folder / "in/broken.csv").unlink()
    judge(work, "--baseline before --gate", 4, other=1)
    judge(work, "--gate", 4, a=1)
    judge(work, "--baseline before", 0, a=2)


def test_a_failed_benchmark_fails_the_gate_with_no_past(work):
    work.write(
        "in/h.json",
        '{"results": [{"command": "x", "mean": 1, "median": 1, "times": [1],'
        ' "exit_codes": [1]}]}',
    )
    work.run(f"report in {QUICK} --gate", 1)
    assert [(r["verdict"], r["current"]) for r in work.table("changes")] == [("failed", "")]


def test_the_summary_fits_a_comment(work):
    names = [f"benchmark_{'x' * 200}_{i}" for i in range(1500)]
    against(work, dict.fromkeys(names[:1000], 1), dict.fromkeys(names[500:], 2))
    text = work.text("report/summary.md")
    assert len(text) < 65536 and "500 results got worse" in text


def runs_listed(work):
    return work.run("history list history").stdout.splitlines()[1:]


def test_a_run_is_recorded_once_even_if_it_fails(work):
    remember(work, a=CALM)
    judge(work, "--history history --gate --run-id x", 1, a=200)
    stored = work.snapshot("history")
    judge(work, "--history history --gate --run-id x", 1, a=200)
    assert work.snapshot("history") == stored and len(runs_listed(work)) == len(CALM) + 1
    assert work.table("baselines")[0]["runs"] == "12"  # it is not compared with itself
    judge(work, "--history history --no-record --run-id y", a=100)
    assert work.snapshot("history") == stored


def test_labels_form_separate_series(work):
    remember(work, "--label machine=fast", a=CALM)
    remember(work, "--label machine=slow", a=[3 * value for value in CALM])
    assert verdict(work, 300, "--label machine=slow")[0] == "unchanged"
    assert verdict(work, 300, "--label machine=fast")[0] == "regressed"
    assert verdict(work, 300)[0] == "new"


@pytest.mark.parametrize(
    "damage, cause",
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace(b"\t100\t", b"\t900\t"), "check sum"),
        (lambda text: text.replace(b"history 2", b"history 3"), "later benchfolio"),
        (lambda text: b"", "empty"),
    ],
)
def test_a_damaged_file_costs_only_its_run(work, damage, cause):
    remember(work, a=CALM)
    (victim,) = (work.folder / "history").glob("r0-*")
    victim.write_bytes(damage(victim.read_bytes()))
    assert judge(work, "--history history --no-record", a=150)["a"]["basis"] == "history"
    assert work.table("baselines")[0]["runs"] == "11"
    (warning,) = work.table("diagnostics")
    assert victim.name in warning["path"] and cause in warning["message"]
    assert len(runs_listed(work)) == len(CALM) - 1


def test_git_may_change_the_line_ends(work):
    remember(work, a=CALM)
    for path in (work.folder / "history").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert len(runs_listed(work)) == len(CALM)


def test_concurrent_jobs_all_add_to_one_run(work):
    def job(number):
        work.write(f"in{number}/a.csv", results(**{f"part{number}": 1}))
        return subprocess.run(
            [
                PROGRAM,
                f"in{number}",
                "-o",
                f"out{number}",
                "--formats",
                "csv",
                "-q",
                "--history",
                "history",
                "--run-id",
                "shared",
            ],
            cwd=work.folder,
            env=ENVIRONMENT,
        ).returncode

    assert list(ThreadPoolExecutor(6).map(job, range(6))) == [0] * 6
    work.run(f"report --history history {QUICK}")
    assert [(r["runs"], r["series"]) for r in work.table("history")] == [("1", "6")]


def test_export_and_import_give_the_same_files(work):
    work.write("in/a.csv", results(**{"=odd": [1, 2, 3], '"a,b"': 0.1}))
    work.run(f"report in {QUICK} --history history --label m=x --label branch=main --commit abc "
             "--partial")
    work.write("all.csv", work.run("history export history").stdout)
    work.run("history import copy all.csv")
    assert work.snapshot("copy") == work.snapshot("history") != {}


def test_a_step_names_its_commits_and_drift_its_pinned_run(work):
    remember(
        work,
        stepped=CALM + [1.2 * value for value in CALM],
        creeping=[value + 0.6 * night for night, value in enumerate(CALM + CALM)],
    )
    work.run("report --history history --set report.commit_url=https://example.org/c/")
    (step,) = work.table("change_points")
    assert [step[k] for k in ("name", "run", "last_commit", "first_commit")] == [
        "stepped",
        "r12",
        "c11",
        "c12",
    ]
    assert float(step["change_pct"]) == pytest.approx(20)
    assert 'href="https://example.org/c/c12"' in work.text("report/index.html")
    assert [row["name"] for row in work.table("drift")] == ["creeping"]
    work.run(f"report --history history {QUICK} --set changes.pinned=c2")
    assert {r["name"]: (r["pinned"], r["steps"]) for r in work.table("drift")} == {
        "creeping": ("100.2", "0"),
        "stepped": ("99", "1"),
    }


def test_a_matrix_merges_by_label_without_its_artifacts(work):
    for night, times in (("1", {"arm": 4, "x86": 1}), ("2", {"arm": 4, "x86": 2})):
        for machine, time in times.items():
            work.write("in/a.csv", results(a=time))
            work.run(f"report in --formats json --label machine={machine} -o {night}/{machine}")
        work.run(f"report {night}/x86/results.json {night}/arm/results.json -o {night}/all")
    work.run("report 2/all/results.json --baseline 1/all --gate", status=1)
    assert [(r["job"], r["value"]) for r in work.table("benchmarks")] == [
        ("machine=arm", "4"),
        ("machine=x86", "2"),
    ]
    assert [(r["labels"], r["verdict"]) for r in work.table("changes")] == [
        ("machine=arm", "unchanged"),
        ("machine=x86", "regressed"),
    ]
    work.run("report report/results.json --gate -o again", status=1)  # stored verdicts stand


def test_a_baseline_is_judged_with_the_historys_noise(work):
    remember(work, a=CALM)
    row = against(work, {"a": 70}, {"a": 100}, "--history history --no-record")["a"]
    assert (row["verdict"], row["basis"], row["baseline"]) == ("regressed", "history", "70")


@pytest.mark.parametrize("repeats", [1, 6])
def test_a_young_history_does_not_forget_a_regression_overnight(work, repeats):
    verdicts = [
        judge(
            work,
            f"--history history --run-id {night}",
            a=[level + night / 100 + i / 10 for i in range(repeats)],
        )["a"]["verdict"]
        for night, level in enumerate([100, 100, 100, 100, 150, 150, 150])
    ]
    assert verdicts[3:] == ["unchanged", "regressed", "regressed", "regressed"]


def test_the_same_measurement_on_another_day_is_the_same_run(work):
    for day in (1, 2):
        judge(work, f"--history history --commit abc --date 2025-06-0{day}", a=1)
    assert len(runs_listed(work)) == 1


def job(work, folder, time, flags=""):
    work.write("in/a.csv", results(a=time))
    work.run(f"report in --formats json -o {folder} {flags}")
    return f"{folder}/results.json"


def test_a_merged_gate_sees_a_failure_in_a_job_without_verdicts(work):
    judged = job(work, "arm", 1, "--label m=arm --baseline in")
    work.write(
        "bad/h.json",
        '{"results": [{"command": "x", "mean": 1, "median": 1, "times": [1], "exit_codes": [1]}]}',
    )
    work.run("report bad --formats json --label m=x86 -o x86")
    work.run(f"report {judged} x86/results.json --gate {QUICK}", status=1)
    assert {r["labels"]: r["verdict"] for r in work.table("changes")} == {
        "m=arm": "unchanged",
        "m=x86": "failed",
    }
    assert (
        "are not revised" in work.run(f"report {judged} --set changes.threshold=1 {QUICK}").stderr
    )


def test_a_machine_that_did_not_report_is_missing(work):
    arm, x86 = job(work, "arm", 1, "--label m=arm"), job(work, "x86", 1, "--label m=x86")
    work.run(f"report {arm} {x86} -o both --formats json")
    work.run(f"report {arm} --baseline both {QUICK}")
    assert {r["labels"]: r["verdict"] for r in work.table("changes")} == {
        "m=arm": "unchanged",
        "m=x86": "missing",
    }


def test_jobs_without_labels_are_never_compared_with_each_other(work):
    a, b = job(work, "a", 1), job(work, "b", 2)
    work.run(f"report {a} {b} -o both --formats json")
    work.run(f"report {b} --baseline both --gate {QUICK}", status=4)
    work.run(f"report {b} {a} --baseline both --gate {QUICK}")
