"""Two runs side by side: in a site with scripts and without, and on the command line. The feed."""

import json
import random
import re
from datetime import date, timedelta
from xml.etree import ElementTree

import pytest

from browser import JENKINS_POLICY
from harness import Workspace
from pages import Page
from team_site import NIGHTS, commit
from test_causes import night, ninja_log

RUNS = 40
SETTINGS = """
changes:
  pinned: arm-3
  budget: {limited: 1.2 s}
  ignore: [ignored]
  rename: {old-name: renamed}
  owners: {step: "@core", mended: "@io"}
"""
WORDS = {"regressed": "Worse", "improved": "Better", "unchanged": "Same", "new": "New",
         "inconclusive": "Inconclusive", "missing": "Missing", "failed": "Failed",
         "over budget": "Over budget"}
ROWS = """[...document.querySelectorAll('#summary-pair tbody tr:not([hidden])')].map(row =>
  [...row.cells].map(cell => cell.textContent.replace(/\\s+/g, ' ').trim()))"""
LEAD = "document.querySelector('.lead').textContent"
IS_DONE = "document.querySelector('#comparison')?.ariaBusy == 'false'"
ATOM = {"": "http://www.w3.org/2005/Atom"}


def made_up_results(run, rng):
    """Name: value, unit and direction. Times have 1% of noise, and `noisy` has 15%."""
    def time(level, noise=0.01):
        return level * rng.gauss(1, noise), "s", "lower"

    results = {
        "steady": time(0.002),
        "noisy": time(1, 0.15),
        "step": time(1.3 if run >= 20 else 1),
        "mended": time(2 if 10 <= run < 25 else 1),
        "drift": time(1 + 0.008 * run),
        "spiky": time(1.5 if run % 7 == 5 else 1),
        "tonight": time(2 if run == RUNS - 1 else 1),
        "limited": time(1.5 if run >= 30 else 1),
        "ignored": time(2 if run >= 15 else 1),
        "old-name" if run < 12 else "renamed": time(0.5 if run >= 22 else 1),
        "size": (4096 + 1024 * (run == 17), "B", "lower"),
        "errors": (3 * (run >= 28), "", "lower"),
        "rate": ((500 if run >= 8 else 400) * rng.gauss(1, 0.01), "op/s", "higher"),
        "hits": (90 - 10 * (run >= 33) + rng.random(), "%", "higher"),
        "shape": (7 if run < 9 else 9, "", ""),
        "broken": (None, "s", "lower") if run in (17, RUNS - 1) else time(1),
    }
    if run < 18:
        results["gone"] = time(1)
    if run >= RUNS - 3:
        results["young"] = (10 + 2 * (run - RUNS + 3), "B", "lower")
    return results


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """x86 takes half as long as arm. `young` has samples that lie 1 to either side of its value."""
    work, rng = Workspace(tmp_path_factory.mktemp("mixed")), random.Random(1)
    rows = ["run,date,series,analysis,name,metric,unit,better,value,commit,labels,order,failed,low,"
            "high,samples"]
    for machine, speed in ("arm", 1), ("x86", 0.5):
        for run in range(RUNS):
            for name, (value, unit, better) in made_up_results(run, rng).items():
                shown = "" if value is None else value * (speed if unit == "s" else 1)
                samples = f"{value - 1} {value} {value + 1}" if name == "young" else ""
                rows.append(f"{machine}-{run},{date(2025, 1, 1) + timedelta(run)}T02:00:00Z,"
                            f"benchmarks/{name}/m,benchmarks,{name},m,{unit},{better},{shown},"
                            f"{commit(run)},machine={machine},0,{value is None},,,{samples}")
    work.write("past.csv", "\n".join(rows) + "\n")
    work.write("c.yaml", SETTINGS)
    work.run("history import history past.csv")
    work.run("site site --history history -c c.yaml")
    return work


def changes_of(mixed, work, baseline, current, machine):
    work.run(["report", "--history", mixed.folder / "history", "-c", mixed.folder / "c.yaml",
              "--baseline-run", baseline, "--current-run", current, "--label",
              f"machine={machine}", "--formats", "csv"])
    return {row["name"].replace("old-name", "renamed"): row for row in work.table("changes")}


def compare(browser, work, query="", **view):
    browser.open(f"{(work.folder / 'site/compare.html').as_uri()}?{query}", **view)
    browser.wait_for(IS_DONE)
    return {row[0].split(" · ")[0]: row[1:] for row in browser.evaluate(ROWS)}


def number(text):
    return float(re.match(r"[-+\d.]+", text.replace("−", "-").replace(",", ""))[0])


@pytest.mark.parametrize("baseline, current, verdicts", [
    (3, 39, dict(steady="unchanged", step="regressed", mended="unchanged", drift="regressed",
                 tonight="regressed", limited="over budget", renamed="improved", rate="improved",
                 errors="regressed", hits="regressed", broken="failed", gone="missing",
                 young="new")),
    (4, 5, dict(spiky="inconclusive", step="unchanged")),
    (19, 20, dict(step="regressed", spiky="inconclusive")),  # the runs after it show that it lasts
    (16, 17, dict(size="regressed", broken="failed")),  # an exact amount has no spikes
    (17, 26, dict(mended="improved", broken="new")),
    (37, 38, dict(young="inconclusive")),  # 9 to 11, and 11 to 13
    (37, 39, dict(young="regressed")),
])
def test_two_stored_runs_are_judged_in_hindsight(mixed, work, baseline, current, verdicts):
    changes = changes_of(mixed, work, f"arm-{baseline}", f"arm-{current}", "arm")
    assert {name: changes[name]["verdict"] for name in verdicts} == verdicts
    assert changes["noisy"]["verdict"] in ("unchanged", "inconclusive")


@pytest.mark.unsanitized
@pytest.mark.parametrize("baseline, current, machine", [
    ("arm-3", "arm-39", "arm"), ("arm-4", "arm-5", "arm"), ("arm-2", "arm-9", "arm"),
    (commit(16)[:7], commit(17), "x86"), ("2025-01-18", "2025-01-27T01:00:00Z", "x86"),
    ("arm-37", "arm-38", "arm"), ("arm-35", "arm-6", "arm"), ("arm-39", "x86-38", "x86"),
])
def test_the_page_agrees_with_the_command_line(browser, mixed, work, baseline, current, machine):
    changes = changes_of(mixed, work, baseline, current, machine)
    rows = compare(browser, mixed, f"baseline={baseline}&current={current}&machine={machine}")
    has_undirected = (work.folder / "report/data/undirected_changes.csv").exists()
    assert (rows.pop("shape")[0] == "Changed") == has_undirected
    assert {name: row[0] for name, row in rows.items()} == {
        name: WORDS[row["verdict"]] for name, row in changes.items()}
    for name, row in changes.items():
        if row["change_pct"] and row["unit"] != "%":
            assert number(rows[name][3]) == pytest.approx(float(row["change_pct"]), abs=0.051)
            assert row["verdict"] == "over budget" or row["evidence"].split(";")[0].endswith(
                f"up to {rows[name][4]}")
    (summary,) = work.table("change_summary")
    size, way = re.search(r"are ([\d.]+)% (\w+)\.$", browser.evaluate(LEAD)).groups()
    assert float(size) * (1 if way == "better" else -1) == pytest.approx(
        float(summary["gain_pct"]), abs=0.051)
    assert browser.complaints() == []


@pytest.mark.unsanitized
@pytest.mark.parametrize("link, baseline", [
    ("The pinned run", "arm-3"), ("A week earlier", "arm-32"), ("A month earlier", "arm-9")])
def test_without_scripts_the_latest_run_is_compared_in_the_same_words(
        browser, server, mixed, link, baseline):
    compare(browser, mixed, f"baseline={baseline}")
    by_script = browser.evaluate(ROWS), browser.evaluate(LEAD)
    browser.open(f"{server(mixed.folder / 'site', JENKINS_POLICY)}/compare.html")
    browser.follow(link)
    assert (browser.evaluate(ROWS), browser.evaluate(LEAD)) == by_script


def test_a_baseline_says_its_true_age(work):
    work.write("past.csv", "run,date,name,value,unit\na,2025-01-01,x,1,s\nb,2025-03-02,x,2,s\n")
    work.run("history import history past.csv")
    work.run("site site --history history")
    page = Page(work.folder / "site/compare.html")
    assert [row["Against"] for row in page.table("latest-pairs")] == ["60 days earlier"]
    assert "1 result is worse." in page.follow("60 days").text


@pytest.mark.unsanitized
def test_a_change_has_its_largest_step_and_only_two_runs_are_loaded(browser, mixed):
    rows = compare(browser, mixed)  # against the pinned run
    assert re.fullmatch(rf"{commit(19)[:10]}…{commit(20)[:10]} \+(29|30)\.\d%", rows["step"][-1])
    assert rows["mended"][-1] == ""
    loaded = [url.split("/compare/")[1] for url in browser.requests() if "/compare/" in url]
    assert sorted(re.match("[a-z]+(-arm)?", name)[0] for name in loaded) == [
        "results-arm", "run", "run", "runs"]


@pytest.mark.unsanitized
def test_the_choice_and_the_search_are_in_the_address_and_survive_back(browser, mixed):
    def type_into(selector, text):
        browser.evaluate(f"document.querySelector({json.dumps(selector)}).focus()")
        browser.call("Input.insertText", text=text)
        browser.press("Enter", 13)
        browser.wait_for(IS_DONE)

    compare(browser, mixed)
    type_into("[aria-label^='Baseline by']", "2025-01-16")
    assert browser.evaluate("document.activeElement.ariaLabel").startswith("Baseline by")
    browser.evaluate("document.querySelector('[aria-label=\"Current machine\"]').focus()")
    browser.press("ArrowDown", 40)
    browser.wait_for(f"{IS_DONE} && location.search.includes('x86-39')")
    type_into(".filter", "@io")
    assert browser.evaluate(LEAD).startswith("x86 against arm: ")
    (row,) = shown = browser.evaluate(ROWS)
    assert row[1] == "Better" and number(row[4]) == pytest.approx(-75, abs=2)  # 2 s, and 0.5 s
    address = browser.evaluate("location.href")
    browser.follow("mended")
    browser.evaluate("history.back()")
    browser.wait_for(IS_DONE)
    assert browser.evaluate(ROWS) == shown
    browser.open(address)
    browser.wait_for(IS_DONE)
    assert browser.evaluate(ROWS) == shown


@pytest.mark.unsanitized
@pytest.mark.parametrize("query, words", [
    ("baseline=<b>v9", "This site has no run, commit or date “<b>v9”."),
    ("baseline=2024-12-31", "arm has no run on or before 2024-12-31."),
    ("machine=risc", "This site has no machine “risc”."),
    ("baseline=arm-5&current=arm-5", "are the same run"),
])
def test_an_address_that_names_no_pair_says_so(browser, mixed, query, words):
    assert compare(browser, mixed, query) == {}
    assert words in browser.evaluate("document.querySelector('[role=alert]').textContent")


def test_machines_have_an_overall_figure_and_a_choice_of_reference(team):
    page = Page(team.folder / "site/machines.html")
    expected = (2**3 * 4 * (4 / 3) ** 3) ** (1 / 7)  # arm's parse has doubled, and x86 sorts slowly
    size = re.search(r"x86 is ([\d.]+)× as fast as arm", page.text)[1]
    assert float(size) == pytest.approx(expected, rel=0.006)
    other = page.follow("x86")
    size = re.search(r"arm is ([\d.]+)× as fast as x86", other.text)[1]
    assert float(size) == pytest.approx(1 / expected, rel=0.006)
    assert other.table("side-by-side-values")[0]["Speed-up of arm"] == "0.500×"


def feed_of(work):
    entries = ElementTree.parse(work.folder / "site/feed.xml").findall("entry", ATOM)
    return {entry.findtext("title", namespaces=ATOM): entry for entry in entries}


def test_the_feed_has_new_and_mended_regressions_with_their_owners(mixed):
    feed = {re.sub(r" [+−][\d.]+%", "", title): entry for title, entry in feed_of(mixed).items()}
    titles = [title for title in feed if " on arm" in title]
    assert titles[0] == "Regression on arm: tonight · m"
    assert [title for title in titles if "@" in title] == [
        "Mended on arm: mended · m (@io)", "Regression on arm: step · m (@core)",
        "Regression on arm: mended · m (@io)"]
    assert not [title for title in titles if re.search("ignored|rate|renamed|spiky", title)]
    step = feed["Regression on arm: step · m (@core)"]
    assert [each.get("term") for each in step.findall("category", ATOM)] == [
        "regression", "arm", "@core"]
    assert f"{commit(19)[:10]}…{commit(20)[:10]}" in "".join(step.itertext())
    assert "step · m" in Page(mixed.folder / "site" / step.find("link", ATOM).get("href")).text


def test_the_feed_tells_a_sweep_once_and_nothing_that_is_accepted(team):
    titles = [re.sub(r"/\d+| [+][\d.]+%", "", title) for title in feed_of(team)]
    assert titles == ["Regression on arm: parse · time",
                      "Regression on x86: sort · time, and 2 more",
                      "Regression on arm: decode · time", "Regression on x86: decode · time"]
    assert commit(NIGHTS - 1) in team.text("site/feed.xml")


def test_a_regression_keeps_its_entry_from_night_to_night(work):
    ids = []
    for runs in (21, 22, 26):
        work.write("past.csv", "run,date,name,value,unit\n" + "".join(
            f"r{run},2025-01-{run + 1:02},<a>&,{(100 + run % 2) * (2 if run >= 20 else 1)},s\n"
            for run in range(runs)))
        work.run("history import history past.csv")
        work.run("site site --history history")
        ((title, entry),) = feed_of(work).items()
        assert title.startswith("Regression: <a>& · time +")
        ids.append(entry.findtext("id", namespaces=ATOM))
    assert len(set(ids)) == 1


def test_a_step_has_its_cause_in_a_comparison_and_in_the_feed(work):
    for day, seconds in enumerate([5, 5, 5, 5, 9], 1):
        night(work, day, {".ninja_log": ninja_log({"a.o": seconds, "b.o": 5})})
    work.run("site site --history h")
    for file in "compare-previous.html", "compare/results.js", "feed.xml":
        assert "% (a.o +4.00\u00a0s)" in work.text(f"site/{file}")


def action_data(repository):
    runs = [{"commit": {"id": commit(run), "url": f"{repository}/commit/{commit(run)}"},
             "date": 1735689600000 + run * 86400000, "tool": "customSmallerIsBetter",
             "benches": [{"name": "parse", "value": 10, "unit": "ms"}]} for run in range(3)]
    return "window.BENCHMARK_DATA = " + json.dumps({"entries": {"Suite": runs}})


def test_an_import_links_its_commits_and_says_how_to_join_a_machine(work):
    work.write("in/a.csv", "name,value,unit\nparse,10,ms\n")
    tonight = f"in --history history --label machine=arm --formats html --commit {commit(9)}"
    work.run(tonight)
    work.write("data.js", action_data("https://example.org/made/up"))
    said = work.run("history import history data.js").stderr
    assert "import again with --label machine=arm" in said
    for path in (work.folder / "history").iterdir():
        if '"labels":{}' in path.read_text():
            path.unlink()
    assert "--label" not in work.run("history import history data.js --label machine=arm").stderr
    work.run("site site --history history")
    page = Page(work.folder / "site/results.html").follow("parse")
    assert len(page.table("runs-list")) == 4 and "Value (ms)" in page.table("runs-list")[0]
    assert page.address_of(commit(1)[:10]) == f"https://example.org/made/up/commit/{commit(1)}"
    work.run(tonight)
    assert f"https://example.org/made/up/commit/{commit(9)}" in work.text("report/index.html")


def test_an_import_takes_only_web_addresses(work):
    work.write("data.js", action_data("file:///made/up"))
    work.run("history import history data.js")
    work.run("site site --history history")
    assert "file:" not in work.text("site/machines.html")


def test_results_that_are_no_longer_run_are_last(work):
    work.write("past.csv", "run,date,name,value,unit\nr0,2025-01-01,a,1,s\n" + "".join(
        f"r{run},{date(2025, 1, 1) + timedelta(run)},b,1,s\n" for run in range(35)))
    work.run("history import history past.csv")
    work.run("site site --history history")
    rows = Page(work.folder / "site/results.html").table("summary-results")
    assert [(row["Result"][0], row["State"]) for row in rows] == [
        ("b", "Steady"), ("a", "No longer run")]


def test_nameless_benchmarks_of_an_import_are_all_left_out(work):
    benches = [{"name": name, "value": 5, "unit": "ns/iter"} for name in ("", "parse", "", "")]
    entry = {"commit": {"id": commit(1)}, "date": 1735689600000, "benches": benches}
    work.write("data.js", "window.BENCHMARK_DATA = " + json.dumps({"entries": {"all": [entry]}}))
    work.run("history import history data.js")
    work.run("site site --history history")
    rows = Page(work.folder / "site/results.html").table("summary-results")
    assert [row["Result"] for row in rows] == ["parse · time"]


def test_only_a_fall_to_nothing_is_one_of_100_percent(browser, work):
    levels = {"tiny": 1, "small": 30, "none": 0}
    work.write("past.csv", "run,date,name,value,unit\n" + "".join(
        f"r{run},{date(2025, 1, 1) + timedelta(run)},{name},{now if run > 4 else 100000},ns\n"
        for run in range(10) for name, now in levels.items()))
    work.run("history import history past.csv")
    work.run("site site --history history")
    expected = {"tiny": "−99.999%", "small": "−99.97%", "none": "−100.0%"}
    assert {name: row[3] for name, row in compare(browser, work).items()} == expected
    rows = Page(work.folder / "site/compare-week.html").table("summary-pair")
    assert {row["Result"].split(" · ")[0]: row["Change"] for row in rows} == expected
