"""Nothing is lost: the report folder and the history under kills, full disks and other runs."""

import collections
import re
import shutil
import time

import pytest

from specimens import GOOD, obey_permissions, read_inputs, start, strace

OLD = "report in -j1 --title Old --formats md,json --history history --run-id old --junit out/j.xml"
NEW = "report in -j1 --title New --formats md,csv --history history --run-id new --junit out/j.xml"
CHANGING_CALLS = ("?mkdir,?mkdirat,write,?link,?linkat,?rename,?renameat,renameat2,?unlink,"
                  "?unlinkat,?rmdir,flock")
PARTS = ("report", "history", "out")


class Scene:
    """An old report, history and JUnit file, and what a new run that goes well makes of them."""

    def __init__(self, work, in_place):
        self.work = work
        work.write("in/a.csv", GOOD)
        work.run(OLD)
        work.write("report/notes/mine.txt", "not benchfolio's")
        self.old = self.state()
        # Without the exchange of two folders, as on NFS.
        self.always = ["-e", "inject=renameat2:error=EINVAL"] if in_place else []
        assert self.run() == 0
        self.calls = collections.Counter(re.findall(r"^\d+ +(\w+)\(", work.text("trace"), re.M))
        if in_place:
            del self.calls["renameat2"]
        self.new = self.state()

    def state(self):
        return {part: self.work.snapshot(part) for part in PARTS}

    def run(self, *options):
        wrapper = strace("-o", "trace", "-e", f"trace={CHANGING_CALLS}", *self.always, *options)
        return start(self.work, NEW + " -q", wrapper).wait(120)

    def faults(self, fault, calls):
        """Starts from the old state with a fault in each call in turn; yields the exit status."""
        for call in filter(re.compile(calls).match, self.calls):
            for nth in range(1, self.calls[call] + 1):
                for part, files in self.old.items():
                    shutil.rmtree(self.work.folder / part)
                    for name, content in files.items():
                        self.work.write(f"{part}/{name}", content)
                yield self.run("-e", f"inject={call}:{fault.format(nth)}")

    def assert_no_drafts(self):
        assert not list(self.work.folder.rglob(".benchfolio-draft*"))


def visible(files):
    return {name: content for name, content in files.items() if not name.startswith(".")}


@pytest.mark.unsanitized
@pytest.mark.parametrize("in_place", [False, True], ids=["exchange", "in place"])
def test_killed_at_each_system_call(work, in_place):
    scene = Scene(work, in_place)
    seen = set()
    for status in scene.faults("signal=KILL:when={}", "link|rename" if in_place else "(?!mkdir)"):
        assert status == -9
        now = scene.state()
        for part in PARTS:
            old, new = visible(scene.old[part]), visible(scene.new[part])
            if in_place and part == "report":  # each file is whole, and none is missing
                assert set(old) & set(new) <= set(now[part])
                assert visible(now[part]).items() <= old.items() | new.items()
            else:
                assert visible(now[part]) in (old, new)
        seen.add(now["report"]["summary.md"])
        work.run(NEW)
        assert scene.state() == scene.new
        scene.assert_no_drafts()
    assert len(seen) == 2


@pytest.mark.unsanitized
@pytest.mark.parametrize("in_place, when, calls", [
    (False, "{}+", "write"), (False, "{}", "mkdir|link|rename"), (True, "{}", "rename")],
    ids=["for good", "for a moment", "in place"])
def test_disk_fills_at_each_system_call(work, in_place, when, calls):
    scene = Scene(work, in_place)
    statuses = set()
    for status in scene.faults(f"error=ENOSPC:when={when}", calls):
        now = scene.state()
        is_new = {part: visible(now[part]) == visible(scene.new[part]) for part in PARTS}
        assert status == (0 if all(is_new.values()) else 5)
        assert all(is_new[part] or now[part] == scene.old[part] for part in PARTS)
        scene.assert_no_drafts()
        statuses.add(status)
    assert 5 in statuses


@pytest.mark.parametrize("locked", PARTS)
def test_read_only_folder(work, locked):
    work.write("in/a.csv", GOOD)
    work.run(OLD)
    before = work.snapshot(locked)
    (work.folder / locked).chmod(0o555)
    errors = work.run(NEW, 5, preexec_fn=obey_permissions).stderr
    (work.folder / locked).chmod(0o755)
    assert re.search(f"^{locked}.*: error: .*Permission denied", errors, re.M)
    assert work.snapshot(locked) == before


def test_runs_at_once_leave_one_whole_report_and_every_run(work):
    work.write("in/a.csv", GOOD)
    commands = [f"report in --formats md,csv,json --title T{n} --run-id {n}" for n in range(8)]
    wholes = []
    for command in commands:
        work.run(command + " -o alone")
        wholes.append(work.snapshot("alone"))
    for _ in range(3):
        runs = [start(work, command) for command in commands]
        assert [run.wait(120) for run in runs] == [0] * 8
        assert work.snapshot() in wholes
    runs = [start(work, command + " --history history") for command in commands * 2]
    assert [run.wait(120) for run in runs] == [0] * 16
    assert sorted(name[0] for name in work.snapshot("history")) == list("01234567")
    assert not list(work.folder.rglob(".benchfolio-draft*"))


@pytest.mark.unsanitized
def test_file_added_just_before_the_exchange_is_kept(work):
    work.write("in/a.csv", GOOD)
    read_inputs(work)
    trace = work.write("trace", "")
    run = start(work, "report in --formats md", strace(
        "-o", trace, "-e", "trace=renameat2", "-e", "inject=renameat2:delay_enter=500000"))
    while "renameat2" not in trace.read_text() and run.poll() is None:
        time.sleep(0.01)
    work.write("report/history/late.run", "late")
    assert run.wait(120) == 0
    assert set(visible(work.snapshot())) == {"summary.md", "history/late.run"}


@pytest.mark.parametrize("target", ["report", "."])
def test_only_its_own_files_are_replaced(work, target):
    work.write("in/a.csv", GOOD)
    mine = {"CNAME": b"1", "data/mine.csv": b"2", "old/index.html": b"3"}
    for name, content in mine.items():
        work.write(f"{target}/{name}", content)
    read_inputs(work, f"-o {target}")
    work.run(f"report in --formats md -o {target}")
    after = visible(work.snapshot(target))
    assert mine.items() <= after.items()
    assert set(after) - set(mine) - {"in/a.csv"} == {"summary.md"}


@pytest.mark.parametrize("name", ["summary.md", "data"])
def test_file_in_the_way_is_kept(work, name):
    work.write("in/a.csv", GOOD)
    work.write(f"report/{name}", "mine")
    assert name in work.run("report in --formats md,csv", 5).stderr
    assert work.snapshot() == {name: b"mine"}


def test_neither_links_nor_the_manifest_lead_out_of_the_folder(work):
    work.write("in/a.csv", GOOD)
    work.write("outside/kept.txt", "kept")
    work.run("report in --formats md")
    (work.report / "data").symlink_to("../outside")
    work.write("report/.benchfolio", work.text("report/.benchfolio")
               + f"../outside/kept.txt\ndata/kept.txt\n{work.folder}/outside/kept.txt\n")
    read_inputs(work, status=5)
    work.run("report in --formats md")
    assert work.snapshot("outside") == {"kept.txt": b"kept"}


@pytest.mark.parametrize("formats", ["md", "html,csv"])
@pytest.mark.parametrize("emptied", [".benchfolio", "*"])
def test_emptied_manifest_does_not_block_the_next_run(work, formats, emptied):
    work.write("in/a.csv", GOOD)
    work.run(f"report in --formats {formats}")
    whole = work.snapshot()
    for path in filter(lambda path: path.is_file(), work.report.rglob(emptied)):
        path.write_bytes(b"")
    work.run(f"report in --formats {formats}")
    assert work.snapshot() == whole


def test_empty_manifest_gives_no_right_to_another_page(work):
    work.write("in/a.csv", GOOD)
    work.write("report/.benchfolio", "")
    work.write("report/index.html", "mine")
    work.run("report in --formats html", 5)
    assert work.text("report/index.html") == "mine"


@pytest.mark.unsanitized
def test_files_are_flushed_before_they_get_their_names(work):
    work.write("in/a.csv", GOOD)
    wrapper = strace("-o", "trace", "-y", "-e", "trace=fsync,renameat2,?link,linkat")
    assert start(work, NEW, wrapper).wait(120) == 0
    report, history = work.text("trace").split("RENAME_EXCHANGE")
    for name in work.snapshot():
        assert re.search(rf"fsync\(\d+<.*-draft-\w+/{re.escape(name)}>", report), name
    assert re.search(r"fsync\(.*/history/\.benchfolio-draft.*\n.*link.*\n.*fsync\(.*/history>",
                     history)
