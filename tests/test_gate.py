"""What a team does with the gate: pull requests, budgets, open regressions and stored runs."""

import json

import pytest

from test_nightly import CALM, QUICK, against, judge, remember, results

HISTORY = "--history history --gate"
LINKS = "--set report.commit_url=https://example.org/p/commit/{commit}"


def summary(work):
    return work.text("report/summary.md").replace("\u00a0", " ")


def codes(work):
    return [row["code"] for row in work.table("diagnostics")]


def test_a_pull_request_is_judged_and_not_recorded(work):
    remember(work, a=CALM)
    stored = work.snapshot("history")
    row = judge(work, f"{HISTORY} --pull-request --commit pr", status=1, a=200)["a"]
    assert (row["last_good"], row["first_bad"]) == ("c11", "pr")
    assert work.snapshot("history") == stored
    assert "base (12 January 2025, commit c11, run r11)" in summary(work)


def test_a_pull_request_is_not_blamed_for_its_base(work):
    remember(work, a=CALM + [200])
    judge(work, f"{HISTORY} --pull-request", a=200)
    judge(work, f"{HISTORY} --pull-request --baseline-run c11", status=1, a=200)


def test_a_base_that_was_never_measured_falls_back_on_the_latest(work):
    remember(work, a=CALM)
    judge(work, f"{HISTORY} --pull-request --baseline-run abcdef12", status=1, a=200)
    assert "no-such-run" in codes(work)
    assert "abcdef12" in work.run(f"report in {HISTORY} --baseline-run abcdef12", status=2).stderr


@pytest.mark.parametrize("name", ["r2", "c2", "2025-01-03", "2025-01-03T12:00:00Z"])
def test_a_stored_run_is_named_by_id_commit_or_date(work, name):
    remember(work, a=[10, 20, 30, 40])
    assert judge(work, f"--history history --baseline-run {name}", a=50)["a"]["baseline"] == "30"


def test_any_two_stored_runs(work):
    remember(work, "--label machine=arm", a=[10, 20, 30, 40])
    stored = work.snapshot("history")
    work.run(f"report --history history --baseline-run r0 --current-run c2 {QUICK}")
    assert [(r["baseline"], r["current"]) for r in work.table("changes")] == [("10", "30")]
    assert "baseline (1 January 2025, commit c0, run r0, machine=arm)" in summary(work)
    work.run(f"report --history history --baseline-run r1 {QUICK}")
    assert [(r["baseline"], r["current"]) for r in work.table("changes")] == [("20", "40")]
    assert work.snapshot("history") == stored


@pytest.mark.parametrize(
    "flags",
    [
        "in --baseline-run r0",
        "in --pull-request",
        "in --history history --current-run r0",
        "in --history history --baseline in --baseline-run r0",
    ],
)
def test_flags_that_do_not_go_together(work, flags):
    remember(work, a=CALM)
    work.write("in/a.csv", "name,value,unit\na,1,s\n")
    work.run(f"report {flags}", status=2)


@pytest.mark.parametrize(
    "row, budget, status",
    [
        ("a,5.1,ms", "5 ms", 1),
        ("a,5,ms", "5000 us", 0),
        ("a,5.1,ms", "0.005", 1),
        ("a,899,req/s", "900 req/s", 1),
        ("a,901,req/s", "900 req/s", 0),
        ("a,1.9,GB/s", "2000 MB/s", 1),
        ("a,1048577,B", "1 MiB", 1),
        ("a,1048576,B", "1 MiB", 0),
    ],
)
def test_a_budget_needs_no_past(work, row, budget, status):
    work.write("in/a.csv", f"name,value,unit\n{row}\n")
    work.run(f"report in --gate --set 'changes.budget={{a: {budget}}}' {QUICK}", status)
    assert (work.table("changes")[0]["verdict"] == "over budget") == bool(status)


def test_a_budget_that_checks_nothing_is_a_warning(work):
    judge(work, "--gate --set 'changes.budget={a: 5 MB}'", status=4, a=1)
    assert "unused-budget" in codes(work)


def test_a_regression_names_its_commits(work):
    remember(work, a=CALM)
    row = judge(work, f"{HISTORY} --commit c12 {LINKS}", status=1, a=200)["a"]
    assert (row["last_good"], row["first_bad"]) == ("c11", "c12")
    assert "[c11..c12](https://example.org/p/compare/c11...c12)" in summary(work)


def test_compare_url_links_a_range_in_the_report_and_the_site(work):
    remember(work, a=CALM)
    flags = f"{LINKS} --set 'report.compare_url=https://example.org/diff?new={{to}}&old={{from}}'"
    judge(work, f"{HISTORY} --commit c12 {flags} --formats csv,md,html", 1, a=200)
    work.run(f"site site --history history {flags}")
    assert "[c11..c12](https://example.org/diff?new=c12&old=c11)" in summary(work)
    for page in "report/index.html", "site/index.html":
        assert 'href="https://example.org/diff?new=c12&amp;old=c11"' in work.text(page)


def test_a_regression_stays_open_until_it_is_fixed(work):
    remember(work, a=CALM + [2 * value for value in CALM[:6]], b=CALM + CALM[:6])
    judge(work, f"{HISTORY} --no-record", a=200, b=100)
    assert "Nothing got worse" not in summary(work)
    assert "**Still worse** | a · time | 100 s | 200 s" in summary(work)
    keep = f"{HISTORY} --no-record --set changes.keep_failing=true"
    assert judge(work, keep, status=1, a=200, b=100)["a"]["first_bad"] == "c12"
    judge(work, f"{keep} --pull-request", a=200, b=100)
    judge(work, keep, a=100, b=100)
    assert "Still worse" not in summary(work)


def test_an_accepted_regression_is_the_new_level(work):
    remember(work, a=CALM + [2 * value for value in CALM[:6]])
    flags = f"{HISTORY} --no-record --set changes.keep_failing=true --set 'changes.accept=%s'"
    judge(work, flags % "[{results: [a], commit: c12, reason: checks its input}]", a=200)
    assert "checks its input" in summary(work) and "Still worse" not in summary(work)
    judge(work, flags % "[{results: a, commit: c12, reason: checks its input}]", status=1, a=400)
    judge(work, flags % "[{results: a, commit: c99, reason: a slip}]", status=1, a=200)
    assert "unknown-commit" in codes(work)
    assert "reason" in work.run("report in " + flags % "[{results: a, commit: c12}]", 2).stderr


def test_a_missing_result_fails_a_retry_too(work):
    remember(work, a=CALM, b=CALM)
    judge(work, f"{HISTORY} --no-record", a=100)
    assert "Nothing got worse" not in summary(work) and "b · time" in summary(work)
    flags = f"{HISTORY} --commit new --set changes.missing=fail --junit junit.xml"
    for attempt in range(2):
        judge(work, f"{flags} --run-id try{attempt}", status=1, a=100)
        assert 'failures="1"' in work.text("junit.xml")
    judge(work, f"{flags} --run-id try2 --set changes.ignore=b", a=100)


def test_a_result_without_a_direction_is_named_and_never_fails(work):
    work.write("old/a.csv", "name,value,unit\na,1,s\nscore,10,points\n")
    work.write("new/a.csv", "name,value,unit\na,1,s\nscore,30,points\n")
    work.run(f"report new --baseline old --gate {QUICK}")
    assert "Nothing got worse" not in summary(work)
    assert "**Changed** | score" in summary(work) and "+200" in summary(work)


def test_import_keeps_and_names_results_without_a_direction(work):
    work.write("past.csv", "run,date,name,value,unit\n1,2025-01-01,score,10,points\n")
    assert "score" in work.run("history import history past.csv").stderr
    work.write("in/a.csv", "name,value,unit,better\nscore,5,points,higher\n")
    work.run(f"report in {HISTORY} {QUICK}", status=1)


def test_the_sizes_of_a_sweep_are_one_row(work):
    before = {f"sort/{size}": 10 for size in (8, 64, 512, 4096)} | {"sha256": 1, "sha512": 1}
    after = {name: 2 * value for name, value in before.items()} | {"sort/64": 15}
    against(work, before, after)
    rows = [line for line in summary(work).splitlines() if line.startswith("| **Worse**")]
    assert len(rows) == 3
    assert "sort/8 to 4096 · time (4 results)" in rows[0] and "+50% to +100%" in rows[0]


def test_a_stored_run_is_not_judged_by_later_runs_of_its_day(work):
    rows = [f"r{n},2025-01-01,a,{value},s\n" for n, value in enumerate([10, 20, 90, 90, 90])]
    work.write("past.csv", "run,date,name,value,unit\n" + "".join(rows))
    work.run("history import history past.csv")
    work.run(f"report --history history --current-run r1 {QUICK}")
    assert [(r["baseline"], r["current"]) for r in work.table("changes")] == [("10", "20")]


def test_a_pull_requests_trends_end_at_its_base(work):
    remember(work, a=CALM + [200] * 4)
    judge(work, f"{HISTORY} --pull-request --baseline-run c11", a=100)
    assert [row["runs"] for row in work.table("history")] == ["13"]
    assert not work.table("change_points")


def test_an_id_names_a_baseline_of_another_machine(work):
    for machine, time in ("arm", 10), ("x86", 20):
        judge(work, f"--history history --label machine={machine} --run-id {machine}-1", a=time)
    work.run(f"report --history history --baseline-run arm-1 --current-run x86-1 {QUICK}")
    assert [(r["baseline"], r["current"]) for r in work.table("changes")] == [("10", "20")]
    assert "run arm-1, machine=arm)" in summary(work)


def test_one_sweep_does_not_take_every_trend_chart(work):
    sizes = {f"sort/{2**power}": CALM + [300 + power] * 5 for power in range(8)}
    remember(work, parse=CALM + [150] * 5, **sizes)
    work.run(f"report --history history {QUICK}")
    assert {row["name"] for row in work.table("trends")} == {"sort/128", "parse"}


@pytest.mark.parametrize(
    "text, words",
    [
        ("run,date,name,value,unit,ratio\n1,2025-01-01,a,1,s,5.5\n", "under ratio are not"),
        ("run,date,name,value,unit\n1,2025-01-01,a,1,s\n1,2025-01-02,a,5,s\n", "different dates"),
        ("run,commit,name,value,unit\n1,c1,a,1,s\n1,c2,a,5,s\n", "different dates or commits"),
    ],
)
def test_import_says_what_it_leaves_out_or_pools(work, text, words):
    work.write("past.csv", text)
    assert words in work.run("history import history past.csv").stderr


@pytest.mark.parametrize("glob", ["*rse*", "b*/parse/t?me", "*/time", "p[a-c]rse", "?*ars[e]"])
def test_a_threshold_applies_wherever_its_globs_wildcards_are(work, glob):
    setting = f"--set 'changes.threshold={{\"{glob}\": 200}}'"
    rows = against(work, {"parse": 1}, {"parse": 2}, setting)
    assert rows["parse"]["verdict"] == "unchanged"


def fleet(nights, slower=2, **own):
    """Twelve series that all run `slower` times as long for their last `nights`."""
    factors = dict.fromkeys("abcdefghijkl", slower) | own
    return {
        name: CALM[shift:] + CALM[:shift] + [factor * value for value in CALM[:nights]]
        for shift, (name, factor) in enumerate(factors.items())
    }


@pytest.mark.parametrize("nights, words, status", [(2, "got worse", 1), (7, "is still worse", 0)])
def test_a_slow_run_is_one_finding_and_hides_no_other(work, nights, words, status):
    series = fleet(nights, c=10)
    remember(work, **{name: values[:-1] for name, values in series.items()})
    work.write("in/a.csv", results(**{name: values[-1] for name, values in series.items()}))
    printed = work.run(f"report in {HISTORY} {QUICK}", status).stderr
    assert f"whole run {words} (11 results)** and **1 {words} on its own**." in summary(work)
    rows = [line.split(" | ")[1] for line in summary(work).splitlines() if line.startswith("| **")]
    assert sorted(rows) == ["The whole run (11 results)", "c · time"]
    assert ("benchmarks/c/time" in printed and "whole run (11" in printed) == bool(status)


def test_a_passing_gate_says_what_it_would_have_shown(work):
    noisy = [100, 112, 90, 107, 95, 110, 88, 103, 97, 100, 115, 86]
    remember(work, a=CALM, b=CALM[::-1], c=noisy)
    rows = judge(work, f"{HISTORY} --formats csv,md,html", a=100, b=100, c=100)
    largest = round(float(rows["c"]["detectable_pct"]))
    assert largest > 20 and f"and of {largest}% in the noisiest" in summary(work)
    assert "The noisiest results" in work.text("report/index.html")


def test_what_finds_no_row_on_the_first_screen_is_named(work):
    names = "abcdefghijklmn"
    worse = {name: CALM + [(2 + i) * 100] * 6 for i, name in enumerate(names[:5])}
    series = dict.fromkeys(names, CALM + CALM[:6]) | worse
    remember(work, **series)
    judge(work, HISTORY, **{name: values[-1] for name, values in series.items()})
    assert "**Also still worse (2):** d · time; e · time." in summary(work)
    assert "**5 results are still worse**; 9 are unchanged." in summary(work)


def test_a_result_over_its_budget_keeps_its_commits(work):
    remember(work, a=CALM + [2 * value for value in CALM[:6]])
    row = judge(work, f"{HISTORY} --set 'changes.budget={{a: 150 s}}'", status=1, a=200)["a"]
    assert (row["verdict"], row["last_good"], row["first_bad"]) == ("over budget", "c11", "c12")


def test_a_sweep_is_named_by_its_range(work):
    before = {f"send/with {count} tasks": 10 for count in (4, 8, 32)}
    against(work, before, dict.fromkeys(before, 20))
    assert "send/with 4 to 32 tasks · time (3 results)" in summary(work)


def test_runs_without_a_date_are_not_given_one(work):
    rows = [f"{run},a,{value},s\n" for run, value in enumerate(CALM + [200] * 6)]
    work.write("past.csv", "run,name,value,unit\n" + "".join(rows))
    work.run("history import history past.csv")
    judge(work, HISTORY, a=200)
    assert "open for 7 runs" in summary(work) and "1970" not in summary(work)


def test_a_percentage_near_zero_is_not_called_noisy(work):
    rows = [f"r{n},2025-01-{n + 1:02},{name},{value},{unit},lower\n" for n, value in enumerate(CALM)
            for name, value, unit in (("a", value, "s"), ("loss", value / 5000, "%"))]
    work.write("past.csv", "run,date,name,value,unit,better\n" + "".join(rows))
    work.run("history import history past.csv")
    work.write("in/a.csv", "name,value,unit,better\na,100,s,lower\nloss,0.02,%,lower\n")
    work.run(f"report in {HISTORY} {QUICK}")
    assert max(float(row["detectable_pct"]) for row in work.table("changes")) > 1000
    assert "would show a regression" in summary(work) and "noisiest" not in summary(work)


def test_the_jobs_of_one_commit_in_a_data_js_are_one_run(work):
    jobs = [("c1", "a"), ("c1", "b"), ("c2", "a"), ("c2", "b"), ("c2", "a"), ("c2", "b")]
    entries = [
        {
            "commit": {"id": commit},
            "date": 1735700000000 + 1000 * index,
            "tool": "cargo",
            "benches": [{"name": name, "value": 5, "unit": "ns/iter"}],
        }
        for index, (commit, name) in enumerate(jobs)
    ]
    work.write("data.js", "window.BENCHMARK_DATA = " + json.dumps({"entries": {"all": entries}}))
    assert "Added 3 runs" in work.run("history import history data.js").stderr
    work.run("report --history history --current-run c2-2 --formats csv")
    assert [row["verdict"] for row in work.table("changes")] == ["unchanged"] * 2
