"""A site loses no run, report or setting unless it is asked to."""

import collections
import re
import shutil
import tarfile

import pytest

from harness import FIXTURES
from pages import Page, crawl
from specimens import start, strace

NIGHTS = [1, 1.01, 0.99, 1, 1.01, 2, 2.01, 2]  # a regression on the sixth, which stays open
SETTINGS = "report: {title: Our nights, author: Us}\nchanges: {budget: {scan: 0.5 s}}\n"


def run_night(work, number, time, flags="--history history --formats html,json"):
    work.write("in/a.csv", f"name,value,unit\nparse,{time},s\nscan,1,s\n")
    return work.run(f"in --site site --date 2026-01-{number:02} --run-id {number} "
                    f"--commit c{number} {flags}")


@pytest.fixture(params=["html,json", "html"])
def nights(work, request):
    work.write("c.yaml", SETTINGS)
    for number, time in enumerate(NIGHTS, 1):
        run_night(work, number, time, f"--history history -c c.yaml --formats {request.param}")
    return work


def values(work):
    (path,) = work.folder.glob("site/results/parse-*.csv")
    return [float(line.split(",")[-2]) for line in path.read_text().splitlines()[1:]]


def overview(work):
    return Page(work.folder / "site/index.html")


@pytest.mark.parametrize("flags, kind", [
    ("--history history --current-run 8 --baseline-run 1", "Comparison"),
    ("--history history --current-run 8", "Comparison"),
    ("in --history history --baseline-run 1 --run-id 8 --commit c8 --date 2026-01-08",
     "Comparison"),
    ("in --history history --no-record --date 2026-02-01", "Comparison"),
    ("new/results.json --baseline new", "Comparison"),
    ("in --history history --pull-request --date 2026-02-01", "Pull request"),
    ("in --history history --pull-request --run-id 8 --commit c8 --date 2026-01-08",
     "Pull request"),
    ("--history history --date 2026-02-01", "Trends")])
def test_other_kinds_of_report_change_only_the_lists_of_reports(nights, flags, kind):
    nights.run("in -o new --formats json --run-id 8 --commit c8 --date 2026-01-08")
    before = nights.snapshot("site")
    nights.run(f"report {flags} --site site --title Other --set report.author=Them "
               "--set 'changes.budget={parse: 1 ms}' --formats html,json,md")
    after = nights.snapshot("site")
    assert {name for name in before if after[name] != before[name]} == {
        "index.html", "reports.html"}
    (added,) = [name for name in set(after) - set(before) if name.endswith("summary.md")]
    assert f"{kind} · " in nights.text(f"site/{added}")
    assert f"{kind} · " in Page((nights.folder / "site" / added).with_name("index.html")).text
    rows = overview(nights).follow("Reports").table("summary-reports")
    assert sum(kind in row["Report"] for row in rows) == 1 and len(rows) == len(NIGHTS) + 1
    nights.run("site site")
    assert "Our nights" in overview(nights).text and values(nights) == NIGHTS
    assert nights.text("site/latest.html").encode() == before["latest.html"]


@pytest.mark.parametrize("flags", ["", "--history empty", "--history short"])
def test_a_night_without_the_whole_history_adds_to_the_site(nights, flags):
    (nights.folder / "short").mkdir()
    shutil.copy(next(nights.folder.glob("history/1-*")), nights.folder / "short")
    errors = run_night(nights, 9, 2, f"{flags} --formats json").stderr
    assert values(nights) == [*NIGHTS, 2]
    assert "1 earlier regression is still open" in overview(nights).text
    assert ("none of the site's earlier runs" in errors) == ("empty" in flags)
    run_night(nights, 10, 2.01)
    assert values(nights) == [*NIGHTS, 2, 2.01]


def test_runs_leave_when_asked_to(nights):
    next(nights.folder.glob("history/3-*")).unlink()
    next(nights.folder.glob("history/4-*")).write_text("damaged")
    nights.run("site site --history history")
    assert values(nights) == NIGHTS
    nights.run("site site --history history --prune")
    run_night(nights, 9, 2)
    assert values(nights) == [*NIGHTS[:2], *NIGHTS[3:], 2]


@pytest.fixture
def released(work):
    """Format 2's site: five nights, of which the first two have no report, and a pull request."""
    with tarfile.open(FIXTURES / "stored/2/site.tar.xz") as archive:
        for member in archive.getmembers():
            if member.isfile():
                work.write(member.name, archive.extractfile(member).read())
    return work


def test_a_site_of_format_2_opens_whole(released):
    before = released.snapshot("site")
    released.run("site site --history history")
    after = released.snapshot("site")
    assert set(before) <= set(after)
    assert all(after[name] == before[name] for name in before if name.endswith((".csv", ".json")))
    crawl(released.folder / "site/index.html")
    assert "Old nights" in overview(released).text and "2026-01-05" in released.text(
        "site/latest.html")
    assert "Pull request" in overview(released).table("reports-reports")[0]["Report"]


def test_a_site_of_format_2_is_not_cut_down_by_a_shorter_history(released):
    (released.folder / "short").mkdir()
    shutil.copy(next(released.folder.glob("history/1-*")), released.folder / "short")
    assert "shows 1 run that no history" in released.run("site site --history short", 5).stderr
    assert values(released) == [1, 1.01, 0.99, 2, 2.01]
    shutil.copy(next(released.folder.glob("history/2-*")), released.folder / "short")
    released.run("site site --history short")
    assert values(released) == [1, 1.01, 0.99, 2, 2.01]


@pytest.mark.unsanitized
def test_the_next_night_clears_what_a_killed_one_left(work):
    run_night(work, 1, 1)
    shutil.copytree(work.folder, work.folder / "saved", ignore=shutil.ignore_patterns("saved"))
    calls = "?rename,?renameat,renameat2,?link,?linkat,flock"

    def killed_night(*options):
        for name in ("site", "history"):
            shutil.rmtree(work.folder / name)
            shutil.copytree(work.folder / "saved" / name, work.folder / name)
        start(work, "in -q -j1 --history history --site site --formats html --date 2026-01-02",
              strace("-o", "trace", "-e", f"trace={calls}", *options)).wait(120)

    killed_night()
    counts = collections.Counter(re.findall(r"^\d+ +(\w+)\(", work.text("trace"), re.M))
    assert counts["flock"] > 3
    for call, count in counts.items():
        for nth in range(1, min(count, 10) + 1):
            killed_night("-e", f"inject={call}:signal=KILL:when={nth}")
            run_night(work, 3, 1)
            assert [path for path in (work.folder / "site").rglob("*") if "draft" in path.name
                    or (path.is_dir() and not any(path.iterdir()))] == []
