"""Which earlier result a result continues: the same in a baseline, a history and the sections."""

import shutil
import zlib

import pytest

QUICK = "--formats csv,md"


def write(work, files):
    for path, results in files.items():
        rows = "".join(f"{name},{value},s\n" for name, value in results.items())
        work.write(path, "name,value,unit\n" + rows)


def downgrade(folder):
    """Rewrites a history as format 1, which has no files, suites or dimensions."""
    for path in folder.glob("*.run"):
        _, header, *rows, _ = path.read_text().splitlines()
        rows = ["\t".join(row.split("\t")[:11]) for row in rows]
        text = "\n".join(["# benchfolio history 1", header, *rows, ""])
        path.write_text(f"{text}# end, crc32 {zlib.crc32(text.encode()):08x}\n")


def pairs(work, against):
    """The (earlier, current) values that `new` gets against `old`."""
    if against == "baseline":
        flags = "--baseline old"
    else:
        work.run(f"report old --history history --run-id 1 --date 2025-01-01 {QUICK}")
        flags = "--history history"
    if against == "format 1":
        downgrade(work.folder / "history")
    work.run(f"report new {flags} {QUICK}")
    return sorted((row["baseline"], row["current"]) for row in work.table("changes"))


def codes(work):
    return [row["code"] for row in work.table("diagnostics")]


MOVES = {
    "a namesake appears": (
        {"old/main/r.csv": {"a": 1}},
        {"new/main/r.csv": {"a": 10}, "new/extra/r.csv": {"a": 20}},
        [("", "20"), ("1", "10")],
    ),
    "a namesake goes": (
        {"old/main/r.csv": {"a": 2}, "old/extra/r.csv": {"a": 1}},
        {"new/main/r.csv": {"a": 10}},
        [("1", ""), ("2", "10")],
    ),
    "a copy lengthens the ids": (
        {"old/gcc.csv": {"a": 1}, "old/clang.csv": {"a": 2}},
        {"new/gcc.csv": {"a": 10}, "new/clang.csv": {"a": 20}, "new/copy/gcc.csv": {"a": 30}},
        [("", "30"), ("1", "10"), ("2", "20")],
    ),
    "the files are dated": (
        {"old/gcc-2025-01-01.csv": {"a": 1}, "old/clang-2025-01-01.csv": {"a": 2}},
        {"new/gcc-2025-01-02.csv": {"a": 10}, "new/clang-2025-01-02.csv": {"a": 20}},
        [("1", "10"), ("2", "20")],
    ),
    "the folders are dated": (
        {"old/20250101T0200-arm/r.csv": {"a": 1}, "old/20250101T0215-x86/r.csv": {"a": 2}},
        {"new/20250102T0201-arm/r.csv": {"a": 10}, "new/20250102T0217-x86/r.csv": {"a": 20}},
        [("1", "10"), ("2", "20")],
    ),
    "a file moves": (
        {"old/one/r.csv": {"a": 1}, "old/two/r.csv": {"a": 2}},
        {"new/one/r.csv": {"a": 10}, "new/three/r.csv": {"a": 20}},
        [("1", "10"), ("2", "20")],
    ),
    "renamed files are known by their other results": (
        {"old/x.csv": {"a": 1, "b": 3}, "old/y.csv": {"a": 2, "c": 4}},
        {"new/q.csv": {"a": 10, "b": 30}, "new/p.csv": {"a": 20, "c": 40}},
        [("1", "10"), ("2", "20"), ("3", "30"), ("4", "40")],
    ),
}


@pytest.mark.parametrize("against", ["baseline", "history"])
@pytest.mark.parametrize("move", MOVES)
def test_a_result_stays_matched(work, move, against):
    old, new, expected = MOVES[move]
    write(work, old | new)
    assert pairs(work, against) == expected
    assert "ambiguous-match" not in codes(work)


@pytest.mark.parametrize("move", ["a namesake goes", "the files are dated"])
def test_a_history_of_format_1_is_matched_by_its_ids(work, move):
    old, new, expected = MOVES[move]
    write(work, old | new)
    assert pairs(work, "format 1") == expected


@pytest.mark.parametrize("against", ["baseline", "history", "format 1"])
def test_an_ambiguous_copy_hides_no_regression(work, against):
    write(work, {"old/r.csv": {"a": 1}, "new/p.csv": {"a": 1}, "new/q.csv": {"a": 10}})
    assert pairs(work, against) == [("", "1"), ("1", "10")]
    assert "ambiguous-match" in codes(work)


def test_another_variant_is_not_taken_for_a_lost_one(work):
    write(work, {"old/gcc.csv": {"a": 1}, "old/clang.csv": {"a": 2}})
    write(work, {"new/gcc.csv": {"a": 1}, "new/icc.csv": {"a": 9}})
    assert pairs(work, "baseline") == [("", "9"), ("1", "1"), ("2", "")]
    assert "ambiguous-match" in codes(work)
    rename = "{benchmarks/a/time@clang: benchmarks/a/time@icc}"
    work.run(f"report new --baseline old --gate --set 'changes.rename={rename}' {QUICK}", status=1)
    assert "ambiguous-match" not in codes(work)


@pytest.mark.parametrize("against", ["baseline", "history"])
def test_a_namesake_in_another_package(work, against):
    work.write("old/go.txt", "pkg: x/b\nBenchmarkSum-8 100 1000000000 ns/op\n")
    work.write(
        "new/go.txt",
        "pkg: x/a\nBenchmarkSum-8 100 9000000000 ns/op\n"
        "pkg: x/b\nBenchmarkSum-8 100 2000000000 ns/op\n",
    )
    assert pairs(work, against) == [("", "9"), ("1", "2")]


def test_a_series_keeps_its_past_through_changes_of_id(work):
    for night in range(6):
        shutil.rmtree(work.folder / "in", ignore_errors=True)
        write(work, {"in/main/r.csv": {"a": 10 + night}})
        if night in (2, 3):
            write(work, {"in/extra/r.csv": {"a": 500}})
        work.run(f"report in --history history --date 2025-01-0{night + 1} {QUICK}")
    values = [row["value"] for row in work.table("trends") if "@" not in row["series"]]
    assert values == ["10", "11", "12", "13", "14", "15"]


def test_the_section_follows_a_rename(work):
    write(work, {"old/r.csv": {"before": 1.25, "b": 3}, "new/r.csv": {"after": 1.26, "b": 3}})
    work.run("report new --baseline old --formats html")
    assert "1.25" not in work.text("report/index.html")
    work.run("report new --baseline old --set 'changes.rename={before: after}' --formats html")
    assert "1.25" in work.text("report/index.html").split('id="benchmarks"')[1]
