"""clang's time traces and cargo's timings. The files are made up, in the tools' layouts."""

import json

import pytest

from harness import tool

MS = 1000


def event(name, start_ms, duration_ms, detail=None):
    return {"ph": "X", "tid": 1, "ts": start_ms * MS, "dur": duration_ms * MS, "name": name,
            **({"args": {"detail": detail}} if detail else {})}


def as_pairs(events):
    """Headers as clang 19 writes them."""
    for item in events:
        if item["name"] != "Source":
            yield item
            continue
        yield {"ph": "b", "id": 0, "ts": item["ts"], "name": "Source", "args": item["args"]}
        yield {"ph": "e", "id": 0, "ts": item["ts"] + item["dur"], "name": "Source"}


def trace(events, **members):
    frame = [event("Frontend", 0, 600), event("Frontend", 600, 100), event("Backend", 700, 250),
             event("ExecuteCompiler", 0, 1000), event("Total Frontend", 0, 700),
             event("Total Source", 0, 400), event("Frontend", 450, 90)]
    return json.dumps({"traceEvents": list(events) + frame, **members})


def hotspots(work):
    return {row["name"]: [float(row[key]) for key in ("duration_s", "self_s", "count", "units")]
            for row in work.table("build_hotspots")}


def test_headers_add_up_over_units_in_both_forms_without_home_folders(work):
    events = [event("Source", 20, 100, "/home/ada/app/lib/../net/config.h"),
              event("Source", 10, 300, "/home/ada/app/net/socket.h"),
              event("Source", 400, 50, "C:\\Users\\ada\\config.h")]
    work.write("in/CMakeFiles/app.dir/a.cpp.json", trace(events))
    work.write("in/net/b.cpp.json", trace(as_pairs(events)))
    work.run("report in --strict")
    assert hotspots(work) == {"socket.h": pytest.approx([0.6, 0.4, 2, 2]),
                              "net/config.h": pytest.approx([0.2, 0.2, 2, 2]),
                              "config.h": pytest.approx([0.1, 0.1, 2, 2])}
    [summary] = work.table("build_summary")
    assert [summary[key] for key in ("sum_s", "frontend_s", "backend_s")] == ["2", "1.4", "0.5"]
    assert {row["part"] for row in work.table("build_cost")} == {"CMakeFiles/app.dir", "net"}
    assert "ada" not in work.text("report/data/build_hotspots.csv").replace("header", "")


def test_a_recursive_template_counts_once(work):
    work.write("in/a.json", trace([
        event("InstantiateClass", 30, 10, "Fib<1>"), event("InstantiateClass", 20, 50, "Fib<2>"),
        event("InstantiateFunction", 10, 100, "run<Fib<2>, (1 > 0)>"),
        event("InstantiateFunction", 200, 5, "std::operator<<<std::char_traits<char>>"),
        event("InstantiateFunction", 210, 5, "std::operator<<int, int>"),
        event("InstantiateFunction", 220, 5, "Ptr<int>::operator->"),
        event("InstantiateFunction", 230, 5, "f((lambda at /home/ada/a.cpp:3:1))::operator()<X>")]))
    work.run("report in --strict")
    found = hotspots(work)
    assert found.pop("Fib<>") == pytest.approx([0.05, 0.05, 2, 1])
    assert found.pop("run<>") == pytest.approx([0.1, 0.05, 1, 1])
    assert set(found) == {"std::operator<<<>", "std::operator<<>", "Ptr<>::operator->",
                          "f()::operator()<>"}


def test_a_long_trace_is_known_by_its_start_and_a_cut_one_is_an_error(work):
    text = trace(event("InstantiateClass", i / 10, 0.1, f"T<{i}>") for i in range(5000))
    work.write("in/whole.json", text)
    work.write("in/cut.json", text[:-500])
    assert "cut.json" in work.run("report in", 3).stderr
    assert [row["unit"] for row in work.table("build_cost")] == ["whole"]


def test_traces_have_a_timeline_unless_ninja_gives_one(work):
    for folder in ("make", "ninja"):
        for name, start_s in (("a", 0), ("b", 0.5)):
            work.write(f"in/{folder}/{name}.json", trace([], beginningOfTime=(1e9 + start_s) * 1e6))
    work.write("in/ninja/.ninja_log", "# ninja log v5\n0\t1100\t1\ta.o\taa\n")
    work.run("report in --strict")
    assert {row["target"]: row["busy_s"] for row in work.table("build_summary")} == {
        "in/ninja/.ninja_log": "1.1", "in/ninja (clang)": "", "in/make (clang)": "1.5"}


TWO_BUILDS = ("0\t900\t0\tgone.o\t11\n0\t1000\t0\ta.o\taa\n"
              "0\t900\t0\ta.o\taa\n0\t950\t0\tb.o\tbb\n")


@pytest.mark.parametrize("log", ["", TWO_BUILDS])
def test_a_trace_of_an_older_build_is_left_out(work, log):
    # With a log, the older build may be as recent as it likes.
    for name, start_s in (("gone", -5 if log else -86400), ("a", 0), ("b", 0.5)):
        work.write(f"in/{name}.json", trace([], beginningOfTime=(1e9 + start_s) * 1e6))
    if log:
        work.write("in/.ninja_log", "# ninja log v5\n" + log)
    for options, units in (("", ["a", "b"]), ("--set build_cost.build=latest", ["a", "b", "gone"])):
        work.run(f"report in --formats csv {options}")
        rows = work.table("build_cost")
        assert [row["unit"] for row in rows if "clang" in row["target"]] == units


def unit(name, start, duration, **members):
    return {"name": name, "version": "1.0.0", "mode": "todo", "target": "", "start": start,
            "duration": duration, **members}


def page(units, started, profile="dev", error=""):
    cells = {"Profile": profile, "Total units": 5, "Build start": started}
    if error:
        cells["Error"] = error
    rows = "".join(f"<tr>\n<td>{key}:</td><td>{value}</td>\n</tr>" for key, value in cells.items())
    return (f"\n<html><head><title>Cargo Build Timings — app</title></head><table>{rows}</table>"
            f"<script>\nconst UNIT_DATA = {json.dumps(units, indent=2)};\n</script></html>")


FULL = [unit("log", 0.5, 1, target=" build script"),
        unit("log", 1.5, 0.5, target=" build script (run)", mode="run-custom-build"),
        unit("log", 2, 2, rmeta_time=0.5),
        unit("syn", 0.5, 3, sections=[["frontend", {"start": 0, "end": 1}]]),
        unit("app", 4, 4, target=' app "bin"')]


@pytest.mark.parametrize("choice, sum_s, busy_s", [
    ("last", "1", "1"), ("largest", "10.5", "7.5"), ("latest", "7.5", "")])
def test_cargos_pages_are_one_log_of_builds(work, choice, sum_s, busy_s):
    again = page([unit("syn", 0, 0), unit("app", 0.1, 1, target=' app "bin"')], "2026-01-02T00:00Z")
    work.write("in/t/cargo-timing-20260101T000000Z.html", page(FULL, "2026-01-01T00:00Z"))
    work.write("in/t/cargo-timing-20260102T000000Z.html", again)
    work.write("in/t/cargo-timing.html", again)
    stderr = work.run(f"report in --set build_cost.build={choice}").stderr
    assert [(row["sum_s"], row["busy_s"]) for row in work.table("build_summary")] == [
        (sum_s, busy_s)]
    assert ("small incremental" in stderr) == (choice == "last")


def test_cargos_units_add_up_by_crate_and_profiles_stay_apart(work):
    work.write("in/cargo-timing-20260101T000000Z.html", page(FULL, "2026-01-01T00:00Z"))
    work.write("in/cargo-timing.html", page(FULL[:1], "2026-01-02T00:00Z", "release", "1 job"))
    assert "stopped at an error" in work.run("report in").stderr
    assert {row["name"]: row["duration_s"] for row in work.table("build_totals")
            if row["target"] == "in (dev)" and row["by"] == "crate"} == {
        "app": "4", "log": "3.5", "syn": "3"}
    assert {row["unit"]: row["backend_s"] for row in work.table("build_cost")
            if row["backend_s"]} == {"log 1.0.0": "1.5", "syn 1.0.0": "2"}
    assert {row["dimensions"]: row["failed"] == "true" for row in work.table("metrics")} == {
        "tool=cargo, profile=dev": False, "tool=cargo, profile=release": True}


def test_a_page_that_is_cut_short_is_an_error(work):
    work.write("in/cargo-timing.html", page(FULL, "2026-01-01T00:00Z")[:-60])
    work.write("in/a.json", trace([]))
    assert "no complete UNIT_DATA" in work.run("report in", 3).stderr


def test_a_small_build_fits_the_first_page_and_keeps_its_figures_for_papers(work):
    work.write("in/.ninja_log", "# ninja log v5\n" + "".join(
        f"{i * 100}\t{i * 150 + 300}\t{i + 1}\td{i % 2}/f{i}.o\th{i}\n" for i in range(6)))
    work.run("report in --preset ieee")
    first, *rest = tool("pdftotext", work.report / "report.pdf", "-").split("\f")
    assert "Figure 1" in first and all(f"f{i}.o" in first for i in range(6))
    assert not any("Figure" in text for text in rest)
    assert (work.report / "figures" / "build-cost-ninja-parallelism.pdf").exists()


def test_each_profile_and_the_traces_meet_their_own_baseline(work):
    for night, slower in (("old", 1), ("new", 2)):
        for day, profile, seconds in ((1, "dev", 3), (2, "release", 20)):
            units = [unit(name, 1, seconds * slower) for name in "abc"]
            work.write(f"{night}/t/cargo-timing-2026010{day}T000000Z.html",
                       page(units, f"2026-01-0{day}T00:00Z", profile))
        work.write(f"{night}/a.json", trace([]))
    work.run("report new --baseline old")
    text = work.text("report/index.html")
    assert all(f"(baseline: {total}" in text for total in ("9.00", "60.0", "1.00"))
