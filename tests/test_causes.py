"""A change is traced to its parts. Every input is made up, and its numbers are worked out here."""

import json
import random
import re
import shutil

import pytest

from harness import FIXTURES

OP_HEADER = "OP CODE,OP TYPE,DEVICE FW DURATION [ns],DEVICE KERNEL DURATION [ns],CORE COUNT\n"


def ninja_log(seconds):
    steps = enumerate(sorted(seconds, key=seconds.get))  # in the order in which they end
    lines = [f"0\t{round(1000 * seconds[name])}\t0\t{name}\t{i:x}" for i, name in steps]
    return "# ninja log v5\n" + "\n".join(lines) + "\n"


def folded(samples):
    return "".join(f"{stack} {count}\n" for stack, count in samples.items())


def op_profile(*ops):
    rows = [f"{name},tt_dnn_device,{us * 1000:.0f},1,{cores}\n" for name, us, cores in ops]
    return OP_HEADER + "".join(rows)


def compare(work, name, before, after, options="", formats="csv,md"):
    work.write(f"old/{name}", before)
    work.write(f"new/{name}", after)
    return plain(work.run(f"report new --baseline old --formats {formats} {options}").stderr)


def night(work, day, files, options="", status=0):
    for name, content in files.items():
        work.write(f"in/{name}", content)
    command = f"report in --history h --date 2026-03-{day:02} --commit c{day} --formats csv,md"
    return plain(work.run(f"{command} {options}", status=status).stderr)


def plain(text):
    return text.replace("\u00a0", " ")


def causes(work, series=""):
    return {row["part"]: row for row in work.table("causes") if series in row["series"]}


def amounts(row):
    return [float(row[column]) for column in ("baseline", "current", "change")]


def test_a_folder_is_named_where_many_of_its_steps_grew_alike(work):
    before = {f"src/ui/w{i}.o": 2 for i in range(12)} | {f"src/db/t{i}.o": 3 for i in range(12)}
    before["src/parser.o"] = 4
    after = {name: s + 0.9 * ("/ui/" in name) for name, s in before.items()} | {"src/parser.o": 9.6}
    said = compare(work, ".ninja_log", ninja_log(before), ninja_log(after))
    assert "took 16.4 s more: the folder src/ui +10.8 s, parser.o +5.60 s." in said


def test_no_folder_is_blamed_when_everything_slows_alike(work):
    before = {f"{folder}/f{i}.o": 2 for folder in ("a", "a/b", "c") for i in range(9)}
    after = {name: 3 for name in before}
    assert "no step stands out" in compare(work, ".ninja_log", ninja_log(before), ninja_log(after))


def test_no_step_is_blamed_among_many_that_moved_both_ways(work):
    before = {f"f{i}.o": 10 for i in range(41)}
    after = {name: 14 if i < 22 else 6 for i, name in enumerate(before)}
    options = "--set changes.threshold=1"
    said = compare(work, ".ninja_log", ninja_log(before), ninja_log(after), options)
    assert "12.0 s more: no step stands out" in said


def test_a_step_that_moved_is_the_same_step(work):
    before = {"lib/x/mod.o": 10, "lib/y/mod.o": 20, "main.o": 5}
    after = {"core/x/mod.o": 10, "core/y/mod.o": 20, "main.o": 9}
    said = compare(work, ".ninja_log", ninja_log(before), ninja_log(after))
    assert "4.00 s more: main.o +4.00 s." in said
    assert list(causes(work)) == ["main.o", ""] and not work.table("cause_groups")


def test_addresses_lines_and_process_ids_do_not_part_a_function(work):
    def profile(pid, address, line, clone, count):
        top = f"process {pid};run (/b{pid}/job.py:{line})"
        return folded({f"{top};jit@0x{address}": 900, f"{top};hash.isra.{clone}": count})

    before, after = profile(4711, "7f12ab34", 10, 0, 500), profile(4802, "7fffcc00", 14, 3, 1500)
    compare(work, "p.folded", before, after)
    assert {part: amounts(row) for part, row in causes(work).items() if "hash" not in part} == {
        "": [900, 900, 0]
    }
    assert [amounts(row) for part, row in causes(work).items() if part] == [[500, 1500, 1000]]


def test_a_part_that_appears_where_another_vanishes_counts_by_the_difference(work):
    before = op_profile(("GemmA", 100, 8), ("Norm", 50, 8))
    after = op_profile(("GemmB", 110, 8), ("Norm", 90, 4))
    said = compare(work, "ops.csv", before, after)
    assert "50.0 µs more: Norm +40.0 µs (cores 8 → 4), GemmB in place of GemmA +10.0 µs." in said
    assert amounts(causes(work)["GemmA"]) == [100, 0, -100]
    assert causes(work)["GemmB"]["replaces"] == "GemmA"


def test_a_renamed_op_is_the_same_part(work):
    before, after = op_profile(("Old", 100, 8)), op_profile(("New", 150, 8))
    compare(work, "ops.csv", before, after, "--set 'changes.rename={Old: New}'")
    assert {part: amounts(row) for part, row in causes(work).items()} == {"New": [100, 150, 50]}


def test_a_change_within_sampling_error_is_no_cause(work):
    # 20 more of 40 samples is 2 standard errors; 60 more of 20 is 6.
    before = folded({"main;blur": 40, "main;sharpen": 20})
    said = compare(work, "p.folded", before, folded({"main;blur": 60, "main;sharpen": 80}))
    assert "sharpen" in said and "blur" not in said
    assert amounts(causes(work)[""]) == [40, 60, 20]


@pytest.mark.parametrize("seed", range(6))
def test_the_parts_of_a_series_add_up_to_its_change(work, seed):
    draw = random.Random(seed)

    def build():
        names = [f"d{draw.randrange(4)}/e{draw.randrange(3)}/s{draw.randrange(400)}.o"
                 for _ in range(draw.choice([3, 40, 900]))]
        return {name: draw.randrange(1, 10 ** draw.randrange(2, 6)) / 1000 for name in names}

    before, after = build(), build()
    if seed % 2:
        compare(work, ".ninja_log", ninja_log(before), ninja_log(after))
    else:
        night(work, 1, {".ninja_log": ninja_log(before)})
        night(work, 2, {".ninja_log": ninja_log(after)}, "--baseline-run c1")
    rows = [amounts(row) for row in work.table("causes")]
    old, new = sum(before.values()), sum(after.values())
    assert [sum(column) for column in zip(*rows)] == pytest.approx([old, new, new - old])
    assert all(row[0] >= -1e-9 and row[1] >= -1e-9 for row in rows)


def test_an_op_that_regressed_opens_its_section_though_the_total_barely_moved(work):
    def files(day, small):
        return {"a/ops.csv": op_profile(("Long", 9000 + day % 3, 8), ("Tail", 10, 8)),
                "b/ops.csv": op_profile(("Huge", 1000 + day % 2, 8), ("Small", small, 8))}

    for day in range(1, 10):
        night(work, day, files(day, 20))
    night(work, 10, files(10, 40))
    said = night(work, 11, files(11, 40), "--gate --formats csv,md,html --set ops.details=1", 1)
    assert "Small took 20.0 µs more" in said
    assert amounts(causes(work)["Small"]) == pytest.approx([20, 40, 20], rel=1e-3)
    assert 'id="ops-b-before-and-now"' in work.text("report/index.html")


def test_a_history_keeps_the_largest_parts_in_bounded_space(work):
    before = {f"{'deep/' * 30}step{i}.o": 1 + i / 1000 for i in range(3000)}
    small = next(iter(before))
    for day in (1, 2, 3):
        night(work, day, {".ninja_log": ninja_log(before)})
    night(work, 4, {".ninja_log": ninja_log(before | {small: 2001})})
    assert {0 < f.stat().st_size <= 128 * 1024 for f in work.folder.glob("h/*.costs")} == {True}
    row = causes(work)[small]
    assert float(row["current"]) == 2001 and re.fullmatch(r"at most 3\.\d+.s before", row["detail"])


def test_a_run_with_lost_or_damaged_parts_is_still_judged(work):
    for day in (1, 2, 3):
        night(work, day, {".ninja_log": ninja_log({"a.o": 5, "b.o": 5})})
    first, second, third = sorted(work.folder.glob("h/*.costs"))
    second.unlink()
    third.write_text(third.read_text("utf-8").replace('"a.o",5', '"a.o",1'), "utf-8")
    said = night(work, 4, {".ninja_log": ninja_log({"a.o": 9, "b.o": 5})}, "--gate", 1)
    assert "a.o +4.00 s" in said and work.table("cause_totals")[0]["runs"] == "1"


def test_a_site_gives_the_cause_and_keeps_it_without_the_history(work):
    for day, seconds in enumerate([5, 5, 5, 5, 9], 1):
        night(work, day, {".ninja_log": ninja_log({"a.o": seconds, "b.o": 5})})
    work.run("site s --history h")
    shutil.rmtree(work.folder / "h")
    work.run("site s")
    (page,) = work.folder.glob("s/results/*.html")
    assert "took 4.00 s more: a.o +4.00 s." in plain(re.sub("<.*?>", "", page.read_text("utf-8")))


def timings(**seconds):
    results = [{"command": name, "mean": s, "stddev": 0, "median": s, "min": s, "max": s,
                "times": [s * (1 + i / 1000) for i in (-2, -1, 0, 0, 1, 2)]}
               for name, s in seconds.items()]
    return json.dumps({"results": results})


@pytest.mark.parametrize(
    ("file", "options"),
    [("parse.folded", ""), ("cpu.folded", "--set 'changes.profiles={par*: cpu.*}'")],
)
def test_a_profile_explains_its_benchmark_in_the_benchmarks_unit(work, file, options):
    # Both profiles ran for 3,000 samples, so only their shares tell.
    work.write(f"old/{file}", folded({"main;scan": 1501, "main;emit": 1499}))
    work.write(f"new/{file}", folded({"main;scan": 2001, "main;emit": 999}))
    said = compare(work, "t.json", timings(parse=2, lex=1), timings(parse=3, lex=2), options)
    assert "The benchmark parse took 1.00 s more: scan +1.00 s" in said
    assert amounts(causes(work, "benchmarks/parse")["scan"]) == pytest.approx([1, 2, 1], rel=1e-3)
    assert not causes(work, "benchmarks/lex")


def test_a_profile_of_fewer_rounds_is_not_better_and_is_drawn_for_the_same_work(work):
    for side, ns, scan, emit in ("old", 1000, 2001, 1999), ("new", 3000, 1667, 333):
        work.write(f"{side}/Parse.folded", folded({"main;scan": scan, "main;emit": emit}))
        work.write(f"{side}/go.txt", "".join(f"BenchmarkParse-8 100 {ns + i} ns/op\n"
                                             for i in (-2, -1, 0, 0, 1, 2)))
    said = plain(work.run("report new --baseline old --formats csv").stderr)
    assert "The benchmark BenchmarkParse-8 took 2.00 µs more: scan +2.00 µs" in said
    assert "better" not in said and "direction" not in said
    before = {row["frame"]: float(row["baseline_self"]) for row in work.table("cost_frames")}
    assert before == pytest.approx({"": 0, "main": 0, "scan": 333, "emit": 333}, abs=1)


def test_varying_periods_in_folded_stacks_do_not_hide_sampling_error(work):
    rare = {f"main;f{i}": 900_001 + 997 * i for i in range(30)}  # one sample each
    said = compare(work, "a.folded", folded(rare | {"main;hot": 40_000_003}),
                   folded(rare | {"main;hot": 49_000_003}))  # 44 and 54 samples
    assert "no function changed by more than its sampling error" in said


def test_a_group_is_named_whole_where_its_named_part_is_the_lesser(work):
    before = {f"src/{folder}/w{i}.o": 2 for i in range(12) for folder in ("ui", "db")}
    after = {name: s + ("/ui/" in name) for name, s in before.items()} | {"src/ui/w0.o": 6}
    said = compare(work, ".ninja_log", ninja_log(before), ninja_log(after))
    assert "took 15.0 s more: the folder src/ui +15.0 s." in said


def test_long_operators_are_named_briefly(work):
    out = f"std::ostream& ns::operator<< <{'std::pair<a, b>, ' * 20}c>(std::ostream&, Row const&)"
    at = "ns::Map<std::basic_string<char>, std::vector<Row> >::operator[](Key const&) const"
    said = compare(work, "a.folded", folded({f"{out};{at}": 1001, "main": 999}),
                   folded({f"{out};{at}": 3001, "main": 999}))
    assert "ns::Map::operator[] +2,000 (in ns::operator<<)" in said


def test_the_page_shows_a_change_of_ops_once(work):
    compare(work, "ops_perf_results.csv", op_profile(("A", 10, 8), ("B", 10, 8)),
            op_profile(("A", 30, 8), ("B", 15, 8)), formats="html")
    page = work.text("report/index.html")
    assert page.count("The change in all ops since the baseline") == 1
    assert 'id="ops-time-by-name"' in page and 'id="ops-what-changed"' not in page


def test_a_profile_that_did_not_change_blames_no_function(work):
    for side in ("old", "new"):
        work.write(f"{side}/parse.folded", folded({"main;scan": 9001, "main;emit": 999}))
    said = compare(work, "t.json", timings(parse=2), timings(parse=3))
    assert "took 1.00 s more" in said and "scan" not in said and "emit" not in said


def test_a_kernel_is_placed_in_the_op_that_launched_it(work):
    def trace(rows, us):
        def event(cat, name, ts, dur, **args):
            return {"ph": "X", "cat": cat, "name": name, "pid": 0, "tid": 7, "ts": ts, "dur": dur,
                    "args": args}

        return json.dumps({"schemaVersion": 1, "traceEvents": [
            event("kernel", "each", 100, us, correlation=1, stream=7),
            event("kernel", "each", 900, 50, correlation=2, stream=7),
            event("cpu_op", "aten::linear", 10, 20),
            event("cpu_op", "aten::add", 12, 8, **{"Input Dims": [[rows, 8], [8], []]}),
            event("cpu_op", "aten::relu", 40, 8),
            event("cuda_runtime", "cudaLaunchKernel", 14, 2, correlation=1),
            event("cuda_runtime", "cudaLaunchKernel", 42, 2, correlation=2),
        ]})

    said = compare(work, "t.json", trace(32, 100), trace(64, 200))
    assert "each +100 µs (in aten::add; shape 32×8, 8 → 64×8, 8)" in said


def test_clangs_front_end_is_traced_to_a_new_header_with_all_that_it_brings(work):
    def trace(*spans):
        end = max(ts + dur for _, _, ts, dur in spans) + 100
        spans += (("Frontend", "", 0, end), ("ExecuteCompiler", "", 0, end + 100))
        return json.dumps({"traceEvents": [
            {"ph": "X", "name": name, "ts": 1000 * ts, "dur": 1000 * dur, "args": {"detail": what}}
            for name, what, ts, dur in spans]})

    kept = ("Source", "kept.h", 0, 500)
    parts = [("Source", f"part{i}.h", 500 + 100 * i, 100) for i in range(9)]
    added = [("Source", "regex.h", 500, 1000), *parts, ("InstantiateClass", "Nfa<char>", 510, 40)]
    compare(work, "a.cpp.json", trace(kept), trace(kept, *added))
    rows = causes(work, "frontend_s")
    own = [float(rows[part]["change"]) for part in ("part0.h", "Nfa<>")]
    assert own == pytest.approx([0.06, 0.04])
    assert "took 1.00 s more: **regex.h** +1.00 s" in plain(work.text("report/summary.md"))


def test_stored_results_keep_their_causes_and_serve_as_a_baseline(work):
    before, after = op_profile(("A", 10, 8), ("B", 10, 8)), op_profile(("A", 30, 4), ("B", 10, 8))
    said = compare(work, "ops.csv", before, after, formats="json").splitlines()[0]
    assert said in plain(work.run("report report/results.json -o again").stderr)
    work.run("report old --baseline report/results.json --formats csv -o back")
    assert work.table("causes", "back")[0]["detail"] == "cores 4 → 8"


def test_results_stored_without_trees_still_show_their_difference(work):
    work.write("old/ops.csv", op_profile(("A", 10, 8), ("B", 10, 8)))
    work.write("old/.ninja_log", ninja_log({"a.o": 1, "b.o": 1}))
    work.write("new/ops.csv", op_profile(("A", 30, 8), ("B", 10, 8)))
    work.write("new/.ninja_log", ninja_log({"a.o": 1, "b.o": 4}))
    work.run("report old --formats json")
    stored = json.loads(work.text("report/results.json"))
    del stored["tables"]["cost_parts"], stored["tables"]["cost_frames"]
    work.write("earlier.json", json.dumps(stored))
    work.run("report new --baseline earlier.json --formats csv")
    changed = {part: amounts(row) for part, row in causes(work).items() if part}
    assert changed == {"A": [10, 30, 20], "b.o": [1, 4, 3]}


def test_the_first_format_of_stored_parts_opens(work):
    shutil.copytree(FIXTURES / "stored_costs" / "1", work.folder / "h")
    said = night(work, 2, {".ninja_log": ninja_log({"src/a.o": 9, "src/b.o": 3})})
    assert "took 4.00 s more: a.o +4.00 s." in said


def test_an_anonymous_report_names_no_folder_in_its_causes(work):
    for side, us in (("old", 10), ("new", 30)):
        for folder in ("secretone", "secrettwo"):
            work.write(f"{side}/{folder}/ops.csv", op_profile(("A", us, 8), ("B", 10, 8)))
    work.run("report new --baseline old --anonymous --formats csv,md,json")
    assert len([row for row in work.table("causes") if row["part"] == "A"]) == 2
    assert not [name for name, data in work.snapshot().items() if b"secret" in data]
