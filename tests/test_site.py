"""What a site says, and how it is brought up to date."""

import collections
import csv
import gzip
import json
import re
import shutil

import pytest

from harness import FIXTURES, ROOT
from pages import Page, crawl
from specimens import start, strace
from team_site import NIGHTS, add_night, commit, day, import_nights, values_ms
from test_docs import shell

TIMES = "name,value,unit\nparse,{},s\nscan,1,s\n"


@pytest.fixture
def copy(team, work):
    shutil.copytree(team.folder, work.folder, dirs_exist_ok=True)
    return work


def overview(work):
    return Page(work.folder / "site/index.html")


def result(work, name):
    return overview(work).follow("Results").follow(f"{name} · ")


def short(night):
    return commit(night)[:10]


def test_every_page_is_reached_and_no_link_is_broken(team):
    site = team.folder / "site"
    assert set(crawl(site / "index.html")) == set(site.rglob("*.html"))


def test_the_overview_gives_new_open_and_accepted_regressions_by_machine(team):
    page = overview(team)
    assert "1 result got worse on arm. No new regression on x86." in page.text
    rows = page.table("regressions-results") + page.table("accepted-results")
    found = {(re.sub(r"/\d+| · \w+", "", row["Result"]), row["State"], row["Machine"],
              round(float(row["Change"].strip("+%")), -1), row["Since"].split()[0]) for row in rows}
    assert found == {
        ("parse", "New", "arm", 100, f"{short(98)}…{short(99)}"),
        ("sort and 2 related", "Open", "x86", 50, f"{short(89)}…{short(90)}"),
        *((name, state, machine, size, f"{short(night - 1)}…{short(night)}")
          for name, state, size, night in [
              ("decode", "Open", 30, 80),
              ("serve “keeps its index in memory”", "Accepted", 50, 20)]
          for machine in ("arm", "x86"))}
    assert page.address_of(f"{short(98)}…").endswith(f"/compare/{commit(98)}...{commit(99)}")


def test_a_result_page_gives_its_runs_steps_and_every_value(team):
    page = result(team, "decode")
    rows = page.table("runs-list")
    assert len(rows) == 60 and rows[0]["Run"] == "8 Jan 2026" and rows[0]["Commit"] == short(99)
    assert rows[0]["x86 (ms)"] == f"{values_ms('x86', 99)['decode']:.1f}"
    assert [row["Commit"] for row in rows if row["Note"]] == [short(80)]
    assert f"commit {short(99)} · machine x86" in page.follow(rows[0]["x86 (ms)"]).text
    with page.target(page.address_of("CSV")).open() as file:
        stored = {(row["labels"], row["date"][:10], row["commit"]): 1000 * float(row["value"])
                  for row in csv.DictReader(file)}
    assert stored == pytest.approx({
        (f"machine={machine}", str(day(night)), commit(night)): values_ms(machine, night)["decode"]
        for machine in ("arm", "x86") for night in range(NIGHTS)})


def test_a_step_on_both_machines_is_told_once(team):
    text = result(team, "decode").text
    (sizes,) = re.findall(r"([\d.% to]+) worse since 20 December 2025 on both machines", text)
    assert all(29.5 < float(size) < 30.5 for size in re.findall(r"[\d.]+", sizes))
    assert "on x86" in result(team, "sort/64").text.split("Steady at")[0]
    assert ("4 earlier regressions are still open: 1 on arm and 4 on x86, with 1 in common."
            in overview(team).text)


def test_a_budget_is_named_and_drawn(copy):
    copy.run("site site --history history --set 'changes.budget={scan: 15 ms}'")
    page = result(copy, "scan")
    assert "Over budget at 20." in page.text and "Its budget is 15.0 ms." in page.text
    assert ">budget</text>" in page.path.read_text("utf-8")
    assert "1 result is over budget on arm." in overview(copy).text


def test_an_old_accepted_step_is_listed_with_its_reason(team):
    oldest = result(team, "serve").table("runs-list")[-1]
    assert oldest["Commit"] == short(20) and "keeps its index in memory" in oldest["Note"]


def test_a_member_of_a_sweep_links_to_the_others(team):
    assert "sort/1024 · " in result(team, "sort/64").follow("1024").text


def test_machines_are_compared_by_their_recent_levels(copy):
    add_night(copy, "x86", NIGHTS, {**values_ms("x86", NIGHTS), "scan": 10.4})  # mere noise
    rows = overview(copy).follow("Machines").table("side-by-side-values")
    speedups = {row["Result"].split()[0]: float(row["Speed-up of x86"].strip("×")) for row in rows}
    assert speedups["scan"] == pytest.approx(2, abs=0.02)
    assert speedups["parse"] == pytest.approx(4, abs=0.04)  # since arm's step


def test_reports_link_to_their_own_machines_neighbours_and_to_results(team):
    newest = overview(team).follow("8 Jan 2026")
    assert "machine arm" in newest.text
    assert newest.follow("parse · ").path == result(team, "parse").path
    earlier = newest.follow("← 7 Jan")
    assert "7 January 2026" in earlier.text and "machine arm" in earlier.text
    assert earlier.follow("8 Jan 2026 →").path == newest.path
    assert earlier.follow("Overview").path.parent.name == "site"


def test_the_site_command_gives_the_same_site_from_the_reports_settings(copy):
    before = copy.snapshot("site")
    copy.run("site site --history history -j3")
    assert copy.snapshot("site") == before


def test_a_stopped_machine_and_an_incomplete_night_are_named(copy):
    import_nights(copy, "old", range(50))
    for night in (NIGHTS, NIGHTS + 1):  # the second night lacks only what the first did
        add_night(copy, "x86", night, {"scan": 10})
    page = overview(copy)
    assert "old has stopped reporting. Its last run was on 19 November 2025, 52 days" in page.text
    assert "The latest run of x86 is incomplete. It has values for 1 of 7 results." in page.text
    assert "got worse on arm" in page.text and "No new regression on" not in page.text
    assert page.table("reports-reports")[1]["Verdict"] == "Incomplete"


def test_a_change_of_environment_is_marked(work):
    for night, cores in enumerate([8, 8, 4, 4]):
        work.write("in/a.json", json.dumps({"context": {"num_cpus": cores}, "benchmarks": [
            {"name": "BM_a", "real_time": 5, "cpu_time": 5, "time_unit": "ms", "iterations": 9}]}))
        work.run(f"in --history history --site site --formats html --date {day(night)}")
    page = result(work, "BM_a")
    assert [row["Note"] for row in page.table("runs-list")] == ["", "cores from 8 to 4", "", ""]
    assert page.text.count("cores from 8 to 4") > 1


def test_an_address_outlasts_a_rename(copy):
    address = result(copy, "scan").path
    copy.run("site site --history history --set 'changes.rename={scan: search}'")
    assert result(copy, "search").path != address and "has moved" in Page(address).text
    crawl(address)


def test_runs_without_dates_are_charted_in_order(work):
    work.write("past.csv", "run,name,value,unit\n"
               + "".join(f"{n},a,{n + 1},s\n" for n in range(12)))
    work.run("history import history past.csv")
    work.run("site site --history history")
    page = result(work, "a")
    assert [row["Run"] for row in page.table("runs-list")] == [f"Run {n}" for n in range(12)][::-1]
    assert "1970" not in page.text + overview(work).text


def test_without_a_history_the_reports_give_the_results(work):
    for folder, night, time in (("z first", 1, 1), ("2026/b#2", 2, 1.01), ("a", 3, 2)):
        work.write("in/a.csv", TIMES.format(time))
        work.run(["in", "-o", f"site/{folder}", "--date", f"2026-01-0{night}", "--history", "h"])
    work.write("site/notes.txt", "kept")
    work.write("site/results/mine.html", "kept")
    for _ in range(2):
        work.run("site site")
    reports = overview(work).follow("Reports").table("summary-reports")
    assert [row["Verdict"] for row in reports] == ["Worse", "Steady", "Not compared"]
    assert [row["Value (s)"] for row in result(work, "parse").table("runs-list")] == [
        "2.00", "1.01", "1.00"]
    assert work.folder / "site/2026/b#2/index.html" in crawl(work.folder / "site/index.html")
    assert 'url=a/index.html"' in work.text("site/latest.html")
    assert work.text("site/notes.txt") == work.text("site/results/mine.html") == "kept"


def test_a_pull_request_is_listed_and_is_no_run_of_the_site(work):
    for night, flags in enumerate(["", "", "--pull-request"]):
        work.write("in/a.csv", TIMES.format(night + 1))
        work.run(f"in --history history --site site --formats json --date {day(night)} {flags}")
    for command in ("site site --history history", "site site"):
        work.run(command)
        assert len(overview(work).table("reports-reports")) == 3
        assert len(result(work, "parse").table("runs-list")) == 2


def test_single_files_and_reports_of_the_first_release_are_listed_and_left_as_they_are(work):
    work.write("in/a.csv", TIMES.format(1))
    work.run("in --single-file -o site/mail/night.html --date 2026-02-03 --commit abc")
    old_page = ('<meta name="generator" content="benchfolio 1.0.0">'
                '<title>Old · 5 March 2024</title><p class="lead">Nothing got <b>worse</b>.</p>')
    work.write("site/old.html", old_page)
    work.write("site/old/index.html", old_page)
    work.write("site/old/results.json",
               gzip.decompress((FIXTURES / "stored/1/results.json.gz").read_bytes()))
    before = work.snapshot("site")
    work.write("site/index.html", old_page)  # that release's overview, with its latest.html
    work.write("site/latest.html", '<meta name="benchfolio" content="site">')
    work.run("site site")
    assert before.items() <= work.snapshot("site").items()
    page = overview(work).follow("Reports")
    assert {"mail/night.html", "old.html", "old/index.html"} <= set(page.addresses)
    assert [row["Summary"] for row in page.table("summary-reports")
            if row["Report"] == "5 Mar 2024"] == ["Nothing got worse."]
    (mailed,) = [row for row in page.table("summary-reports") if row["Report"] == "3 Feb 2026"]
    assert mailed["Commit"] == "abc" and len(mailed["Summary"]) > 20
    assert mailed["Summary"] in Page(work.folder / "site/mail/night.html").text


def test_a_copy_that_stands_by_itself_and_the_gates_status(work):
    for night, (time, status) in enumerate([(1, 4), (2, 1)]):
        work.write("in/a.csv", TIMES.format(time))
        work.run(f"in --history h --site site -o report --gate --date {day(night)}", status)
    shutil.rmtree(work.folder / "site")
    crawl(work.report / "index.html")


@pytest.mark.parametrize("host, site", [("GITHUB", "pages/site"), ("CI_PROJECT", "public")])
def test_a_pages_recipe_publishes_a_failing_night_too(work, host, site):
    (recipe,) = re.findall(rf"benchfolio results .*--site .*commit_url=\${host}.*",
                           (ROOT / "docs/ci.md").read_text("utf-8"))
    for night, (time, status) in enumerate([(1, 4), (1.01, 0), (2, 1)]):
        work.write("results/a.csv", TIMES.format(time))
        run = shell(work, recipe, GITHUB_SHA=commit(night), CI_COMMIT_SHA=commit(night),
                    GITHUB_SERVER_URL="https://example.org", GITHUB_REPOSITORY="our/project",
                    CI_PROJECT_URL="https://example.org/our/project",
                    SOURCE_DATE_EPOCH=str(86400 * (20000 + night)))
        assert run.returncode == status, run.stderr
    page = crawl(work.folder / site / "index.html")[work.folder / site / "index.html"]
    assert "1 result got worse" in page.text
    assert page.address_of(short(2)).startswith("https://example.org/our/project/")


def test_a_site_among_the_inputs_is_not_read(work):
    work.write("in/a.csv", TIMES.format(1))
    for night in range(2):
        assert "(1 file read)" in work.run(f"in --site in/site --date {day(night)}").stderr


def test_a_site_never_replaces_a_page_that_is_not_its_own(work):
    work.write("in/a.csv", TIMES.format(1))
    work.run("report in -o site/one")
    work.write("site/index.html", "ours")
    assert "is in the way" in work.run("site site", 5).stderr
    assert work.text("site/index.html") == "ours"
    assert "no report below" in work.run("site in", 2).stderr


def test_a_report_never_replaces_a_site(copy):
    assert "is in the way" in copy.run("in -o site", 5).stderr


def test_a_site_that_lost_its_hidden_files_is_still_updated(copy):
    (copy.folder / "site/.benchfolio-site").unlink()
    add_night(copy, "arm", NIGHTS)
    assert "9 January 2026" in overview(copy).text


@pytest.mark.parametrize("command, message", [
    ("in --site site --history h --anonymous", "cannot be anonymous"),
    ("in --site site --formats pdf", "needs json"),
    ("site site --history nowhere", "not a history folder")])
def test_usage_errors_write_nothing(work, command, message):
    work.write("in/a.csv", TIMES.format(1))
    assert message in work.run(command, 2).stderr
    assert not (work.folder / "site").exists()


def test_jobs_at_once_leave_a_site_with_every_run(work):
    work.write("in/a.csv", TIMES.format(1))
    jobs = [start(work, f"in -q --history history --site site --formats html --label machine=m{n}")
            for n in range(4)]
    assert [job.wait(120) for job in jobs] == [0] * 4
    assert len(overview(work).table("summary-machines")) == 4
    assert len(overview(work).table("reports-reports")) == 4
    crawl(work.folder / "site/index.html")


@pytest.mark.unsanitized
@pytest.mark.parametrize("fault, calls", [("signal=KILL", "write,?rename,?renameat,?link,?linkat"),
                                          ("error=ENOSPC", "write,?rename,?renameat")])
def test_an_interrupted_update_leaves_whole_pages_and_working_links(work, fault, calls):
    work.write("in/a.csv", "name,value,unit\nsort/1,1,s\n")
    work.run("in --history history --date 2026-01-01 --formats md")
    work.run("site site --history history")
    work.write("site/mine.txt", "kept")
    old = work.snapshot("site")
    work.write("in/a.csv", "name,value,unit\nsort/1,2,s\nsort/2,3,s\n")
    work.run("in --history history --date 2026-01-02 --formats md")

    def update(*options):
        shutil.rmtree(work.folder / "site")
        for name, content in old.items():
            work.write(f"site/{name}", content)
        wrapper = strace("-o", "trace", "-e", f"trace={calls}", *options)
        return start(work, "site site --history history -j1 -q", wrapper).wait(120)

    assert update() == 0
    new = work.snapshot("site")
    for call, count in collections.Counter(
            re.findall(r"^\d+ +(\w+)\(", work.text("trace"), re.M)).items():
        for nth in range(1, count + 1):
            status = update("-e", f"inject={call}:{fault}:when={nth}")
            left = {name: content for name, content in work.snapshot("site").items()
                    if not name.startswith(".") and "/.benchfolio-draft" not in name}
            assert all(content in (old.get(name), new[name]) for name, content in left.items())
            assert status != 5 or all(content == old.get(name) for name, content in left.items()
                                      if not name.endswith(".run"))
            assert left["mine.txt"] == b"kept"
            crawl(work.folder / "site/index.html")
            work.run("site site --history history")
            assert work.snapshot("site") == new
