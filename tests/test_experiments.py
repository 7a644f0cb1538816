"""How a folder is understood, and what is said of it. All data is made up from simple laws, so
that each expected ratio can be worked out by hand."""

import json
import random
import re

import pytest
from pytest import approx

from harness import tool


def table(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def report(work, extra=""):
    work.run(f"report in --formats csv,md {extra}")
    return work.table("findings")


def roles(work):
    return {row["dimension"]: row["role"] for row in work.table("experiments")}


def go(**times):
    return "".join(f"Benchmark{name}-8 1000 {ns} ns/op\n" for name, ns in times.items())


def write_solvers(work):
    """fast takes half the time of slow; both gain from threads up to 8, by 5 times."""
    for solver, factor in (("slow", 2), ("fast", 1)):
        for threads, speedup in ((1, 1), (2, 2), (4, 4), (8, 5), (16, 4)):
            for run, noise in ((1, 0.99), (2, 1), (3, 1.01)):
                rows = [(n, factor * n / 100 / speedup * noise) for n in (1000, 2000, 4000)]
                work.write(f"in/{solver}/threads{threads}/run{run}.csv", table("n,time_s", rows))


def test_paths_become_variants_sweeps_and_repeats(work):
    write_solvers(work)
    findings = {row["kind"]: row for row in report(work)}
    assert roles(work) == {"folder": "compared", "threads": "swept", "n": "swept", "run": "repeats"}
    results = work.table("benchmarks")
    assert len(results) == 30 and {row["n"] for row in results} == {"3"}
    comparison, scaling = findings["comparison"], findings["scaling"]
    assert [comparison[key] for key in ("best", "against", "cases")] == ["fast", "slow", "15"]
    assert float(comparison["ratio"]) == approx(2)
    assert (scaling["best"], scaling["against"]) == ("8", "1")
    assert float(scaling["ratio"]) == approx(5)
    assert re.search(r"efficiency of 6[23]%\. On 16 threads it falls to 80%", scaling["text"])
    assert findings["sweep"]["text"].startswith("Time grows in proportion to n: by 4.00×")


def test_the_headline_leads_every_output(work):
    work.write("in/sort.csv", table("algorithm,n,time_s", [
        (name, n, n * cost) for name, cost in (("radix", 1), ("merge", 3)) for n in (1, 2, 4)]))
    result = work.run("report in")
    sentence = "radix is 3.00× as fast as merge"
    assert result.stderr.startswith(sentence)
    assert work.text("report/summary.md").split("\n\n")[2].startswith(f"**{sentence}**")
    assert sentence in " ".join(work.pdf_text().split())[:200]
    first_screen = work.text("report/index.html").split('id="benchmarks"')[0]
    assert sentence in first_screen and "How this was read" in first_screen
    assert f'id="{work.table("findings")[0]["figure"]}"' in first_screen
    work.run("report report/results.json -o again")
    assert work.table("findings", "again") == work.table("findings")


def test_a_change_of_order_is_placed(work):
    work.write("in/a.csv", table("algorithm,n,time_s", [
        row for n in (10, 20, 40, 80, 160)
        for row in (("simple", n, n * n / 25), ("clever", n, n))]))
    text = report(work)[0]["text"]
    assert text.startswith("clever is 1.60× as fast as simple")
    assert "simple is ahead up to n = 20, by 2.50× at n = 10" in text


def test_a_serial_variant_stands_for_every_count(work):
    rows = [("seq", 1, 12), ("omp", 1, 12), ("omp", 2, 6), ("omp", 4, 4), ("omp", 8, 3)]
    work.write("in/a.csv", table("impl,threads,time_s", rows))
    headline = report(work)[0]
    assert (headline["kind"], headline["best"], headline["against"]) == ("scaling", "8", "seq")
    assert [float(row["speedup"]) for row in work.table("benchmark_comparison")] == [1, 2, 3, 4]


def test_a_rival_without_threads_meets_the_best_count(work):
    times = [("seq", 1, 24), ("cuda", 1, 1), ("omp", 1, 24), ("omp", 4, 6), ("omp", 8, 8)]
    work.write("in/a.csv", table("impl,threads,time_s", times))
    assert report(work)[0]["text"] == (
        "cuda is 24.0× as fast as seq. Of the 3, the runner-up is omp, 6.00× behind. "
        "Each has its best count of threads.")


def test_the_peak_is_that_of_the_mean(work):
    gains = {"a": (1, 4, 4.1), "b": (1, 4, 4.1), "c": (1, 4, 1)}
    work.write("in/a.csv", table("dataset,threads,time_s", [
        (name, 4**i, 24 / gain) for name in gains for i, gain in enumerate(gains[name])]))
    assert "peaks at 4.00× on 4 threads" in report(work)[0]["text"]


@pytest.mark.parametrize("header", ["throughput_mcells_s", "throughput_frobs_s", "kitems_s"])
def test_a_rate_that_ends_in_s_is_no_time(work, header):
    work.write("in/a.csv", table(f"nodes,{header}", [(1, 10.5), (2, 20.5), (4, 31.5)]))
    assert "reaches 3.00× on 4 nodes" in report(work)[0]["text"]


def test_strong_and_weak_rates_are_not_averaged(work):
    for name, gain in (("strong", 3), ("weak", 4)):
        work.write(f"in/{name}.csv", table("nodes,gflops", [(1, 10), (2, 19), (4, 10 * gain)]))
    assert [float(row["ratio"]) for row in report(work)] == approx([3, 4])


def test_a_load_test_s_timeline_is_no_result(work):
    work.write("in/a.txt", go(Parse=100))
    work.write("in/timeline.csv", table("Time (s),CPU (%),VUs,RPS", [
        (7 * i, 50.5 + i, 10 * (i // 3), 100.25 * i) for i in range(30)]))
    report(work)
    assert [row["name"] for row in work.table("benchmarks")] == ["BenchmarkParse-8"]


def test_old_and_new_meet_though_the_package_was_renamed(work):
    work.write("in/old.txt", "pkg: example/first\n" + go(Parse=300))
    work.write("in/new.txt", "pkg: example/second\n" + go(Parse=100))
    assert report(work)[0]["text"] == "new is 3.00× as fast as old."


def test_a_sweep_names_what_lies_between_its_ends(work):
    work.write("in/a.csv", table("offset,time_s", [(0, 10), (8, 15), (16, 12), (32, 10)]))
    assert "In between, at 8, it is 1.50× that at 0." in report(work)[0]["text"]


def test_weak_scaling_has_no_speed_up(work):
    rows = [(1, 100, 10), (2, 200, 10.5), (4, 400, 11), (8, 800, 12.5)]
    work.write("in/a.csv", table("nodes,size,time_s", rows))
    text = report(work)[0]["text"]
    assert "weak-scaling efficiency of 80%" in text and "speed-up" not in text


@pytest.mark.parametrize("path, header, rows", [
    ("a.csv", "ranks,time_s,problem_size", [(1, 4, 1000), (2, 4.5, 2000), (4, 5, 4000)]),
    ("a.csv", "ranks,NX,time_s", [(1, 256, 4), (2, 512, 4.5), (4, 1024, 5)]),
    ("strong_and_weak/weak/a.csv", "ranks,time_s", [(1, 4), (2, 4.5), (4, 5)])])
def test_weak_scaling_is_known_by_a_size_or_a_name(work, path, header, rows):
    work.write(f"in/{path}", table(header, rows))
    assert "weak-scaling efficiency of 80%" in report(work)[0]["text"]


def test_machines_meet_whatever_their_cores(work):
    for machine, cores, factor in (("apple", 4, 3), ("pear", 16, 1)):
        work.write(f"in/{machine}.txt", "".join(
            f"Benchmark{name}-{procs} 10 {100 * factor} ns/op\n"
            for name, procs in (("Parse", cores), ("Print", cores), ("Crowd", 500))))
    headline = report(work)[0]
    assert (headline["best"], headline["cases"]) == ("pear", "3")


def test_a_counter_before_a_label_is_not_swept(work):
    for name, factor in (("0007_baseline", 4), ("0008_pooled", 2), ("0009_batched", 1)):
        work.write(f"in/{name}.txt", go(Parse=100 * factor, Print=300 * factor))
    assert report(work)[0]["text"].startswith("batched is 4.00× as fast as baseline")


def test_machines_meet_on_nodes_and_keep_their_own_curves(work):
    for machine, cores, cost in (("alpha", 24, 60), ("beta", 40, 30)):
        rows = [(nodes, nodes * cores, cost / nodes) for nodes in (1, 2, 4)]
        work.write(f"in/{machine}/times.csv", table("nodes,ranks,time_s", rows))
    findings = {row["kind"]: row for row in report(work)}
    assert float(findings["comparison"]["ratio"]) == approx(2)
    assert findings["comparison"]["cases"] == "3"
    assert float(findings["scaling"]["ratio"]) == approx(4)


def test_curves_that_peak_apart_are_named(work):
    gains = {"a": (1, 2, 1, 1), "b": (1, 2, 4, 3), "c": (1, 2, 4, 8)}
    work.write("in/a.csv", table("dataset,threads,time_s", [
        (name, 2**i, 24 / gain) for name in gains for i, gain in enumerate(gains[name])]))
    text = report(work)[0]["text"]
    assert "reaches 8.00× on 8 threads for c" in text
    assert "least is 2.00×, on 2 threads for a" in text


def test_a_server_saturates(work):
    rows = [(1, 100, 10), (4, 380, 11), (16, 950, 20), (64, 1000, 70), (256, 900, 300)]
    work.write("in/a.csv", table("clients,throughput_rps,latency_ms", rows))
    headline = report(work)[0]
    assert (headline["kind"], headline["best"]) == ("sweep", "64")
    assert "saturates at clients = 16, with 95%" in headline["text"]
    assert "latency grows by 7.00×" in headline["text"]


def test_dated_files_give_a_trend_and_no_rivals(work):
    for day, factor in (("2026-01-05", 4), ("2026-02-05", 3), ("2026-03-05", 2)):
        work.write(f"in/{day}.txt", go(Parse=100 * factor, Print=300 * factor))
    headline = report(work)[0]
    assert headline["kind"] == "trend" and "--history" in headline["text"]
    assert "2.00× better from 5 January 2026 to 5 March 2026" in headline["text"]
    assert not work.table("benchmark_speedups")


@pytest.mark.parametrize("names", [
    ("20k-atoms", "465k-atoms"), ("small", "large"), ("read", "write"), ("n100", "n200"),
    ("sparsity_0.1", "sparsity_0.5"), ("llama-7b", "llama-70b"), ("query1", "query2")])
def test_files_of_different_work_are_not_rivals(work, names):
    for name, factor in zip(names, (1, 7)):
        work.write(f"in/{name}.txt", go(Parse=100 * factor, Print=300 * factor))
    assert "comparison" not in [row["kind"] for row in report(work)]
    assert not work.table("benchmark_speedups")


def test_a_list_of_operations_gives_values_until_asked(work):
    work.write("in/a.csv", table("operation,latency_us", [("get", 40), ("put", 60), ("scan", 80)]))
    assert report(work)[0]["text"].startswith("Latency runs from 40.0\u00a0µs (get) to 80.0")
    assert "set benchmarks.compare to operation" in work.text("report/summary.md")
    headline = report(work, "--set benchmarks.compare=operation")[0]
    assert (headline["best"], float(headline["ratio"])) == ("get", approx(1.5))


def test_a_doubtful_comparison_calls_nothing_faster(work):
    work.write("in/apple.txt", go(Parse=100, Print=300))
    work.write("in/pear.txt", go(Parse=200, Print=600))
    assert report(work)[0]["text"].startswith("Time is 2.00× lower for apple than for pear")
    work.run("report in")
    assert "as fast as" not in work.text("report/index.html")


@pytest.mark.parametrize("numbers, times", [((1, 2, 4), (100, 110, 120)), ((1, 2, 3), (1, 5, 25))])
def test_runs_that_are_settings_are_not_pooled(work, numbers, times):
    for number, time in zip(numbers, times):
        work.write(f"in/run{number}.txt", go(Parse=time * 1000))
    report(work)
    assert len(work.table("benchmarks")) == 3


def test_a_failed_repeat_fails_its_result(work):
    for run, time in enumerate(("1.0", "timeout", "1.1"), 1):
        work.write(f"in/run{run}.csv", table("query,time_s", [("a", time), ("b", 2), ("c", 3)]))
    findings = report(work)
    assert [(row["name"], row["value"]) for row in work.table("benchmarks")] == [
        ("a", ""), ("b", "2"), ("c", "3")]
    assert findings[0]["kind"] == "values" and findings[-1]["text"].startswith("1 benchmark failed")


def test_phases_within_a_total_are_not_rivals(work):
    rows = [(n, 8 / n, 16 / n, 24 / n + 6) for n in (1, 2, 4)]
    work.write("in/a.csv", table("ranks,Blur(s),Sharpen(s),Total(s)", rows))
    assert [(row["kind"], float(row["ratio"])) for row in report(work)] == [("scaling", 2.5)]


def test_a_tie_names_the_last(work):
    work.write("in/a.csv", table("library,time_s", [("a", 1), ("b", 1.01), ("c", 3)]))
    assert report(work)[0]["text"].endswith("the last is c, 3.00× behind.")


def test_a_regression_in_most_runs_keeps_its_series_and_fails(work):
    for folder, times in (("old", (1.1, 1.12, 1.11, 1.13, 1.1)), ("in", (1.1, 5.2, 5, 5.1, 5.05))):
        for run, time in enumerate(times, 1):
            work.write(f"{folder}/run{run}.csv", table("query,time_s", [("a", time)]))
    work.run("report in --baseline old --formats csv", status=None)
    (change,) = work.table("changes")
    assert (float(change["baseline"]), float(change["current"])) == (1.11, 5.05)


def test_versions_that_are_one_number_stay_apart(work):
    work.write("in/a.csv", table("version,time_s", [("3.1", 9), ("3.9", 4), ("3.10", 2)]))
    headline = report(work)[0]
    assert (headline["best"], float(headline["ratio"])) == ("3.10", approx(4.5))


def test_a_cycle_of_wins_is_no_tie(work):
    rows = [("x", "A", 1), ("x", "B", 2), ("y", "B", 1), ("y", "C", 2),
            ("z", "C", 1), ("z", "A", 3)]
    work.write("in/a.csv", table("query,system,time_s", rows))
    text = report(work)[0]["text"]
    assert "None beats all others" in text and "equally" not in text


def test_cases_without_a_ratio_are_counted(work):
    rows = [("x", "A", "timeout"), ("x", "B", 2), ("y", "A", 1), ("y", "B", 2)]
    work.write("in/a.csv", table("query,system,time_s", rows))
    assert "leaves out 1 case in which A failed" in report(work)[0]["text"]


@pytest.mark.parametrize("header, rows, said", [
    ("impl,threads,time_s", [("gpu", "", 2), ("cpu", 1, 10), ("cpu", 2, 5), ("cpu", 4, 3)],
     "gpu is 1.50× as fast as cpu"),
    ("threads,chunk,time_s", [(1, 1000, 8), (2, 500, 4), (4, 250, 2)], "reaches 4.00× on 4"),
    ("threads,size,time_s", [(1, 10, 8), (2, 10, 4), (4, 10, 2), (8, 20, 3)], "4.00× on 4"),
    ("threads,time_s", [(0, 10), (1, 12), (2, 6), (4, 3)], "over 1 thread reaches 4.00×"),
    ("threads,time_s", [(1, 10), (2, 10), (4, 10)], "about the same on 1 thread and on 4"),
    ("rate,throughput_rps", [(1, 1), (2, 2), (4, 4), (8, 7), ("inf", 20)], "Leaving out rate")])
def test_unusual_counts_and_settings(work, header, rows, said):
    work.write("in/a.csv", table(header, rows))
    assert said in report(work)[0]["text"]


def test_growth_has_its_ratio_in_the_table(work):
    work.write("in/a.csv", table("size,time_s", [(10, 1), (100, 10), (1000, 100)]))
    row = report(work)[0]
    assert (row["best"], row["against"], float(row["ratio"])) == ("10", "1000", approx(100))


def test_a_copy_has_all_of_one_file_s_values(work):
    for name, times in (("ant", (1, 2, 3)), ("bee", (4, 5, 6)), ("cat", (1, 5, 3))):
        work.write(f"in/{name}.csv", table("query,time_s", zip("xyz", times)))
    report(work)
    assert "same-data" not in [row["code"] for row in work.table("diagnostics")]


def test_a_variant_with_few_cases_is_not_the_reference(work):
    rows = [("brute", n, 2 * n) for n in (1, 2)]
    rows += [(name, n, cost * n) for name, cost in (("greedy", 1), ("memo", 9))
             for n in range(1, 9)]
    work.write("in/a.csv", table("algorithm,n,time_s", rows))
    assert report(work)[0]["text"].startswith("greedy is 9.00× as fast as memo")
    assert "brute lacks the other 6 cases of greedy" in report(
        work, "--set benchmarks.reference=brute")[0]["text"]


def test_a_size_that_moves_with_the_swept_one_is_named(work):
    work.write("in/a.csv", table("n,m,time_s", [(n, 2 * n, n * n) for n in (10, 20, 40)]))
    assert report(work)[0]["text"].endswith("The value of m changes with it.")


def test_a_full_stop_in_a_name_does_not_end_the_headline(work):
    names = ("Say hello. Then stop and wait for a while", "Count. Go on counting for a long time")
    work.write("in/a.csv", table("system,n,time_s", [
        (name, n, cost * n) for name, cost in zip(names, (1, 2)) for n in (1, 2)] + [("c", 1, 9)]))
    work.run("report in")
    summary = json.loads(work.text("report/results.json"))["summary"]
    assert "2.00× as fast as" in summary["statement"]


def test_a_copy_counts_once(work):
    rows = [(system, n, n * cost) for system, cost in (("base", 3), ("ours", 1)) for n in (1, 2)]
    work.write("in/results.csv", table("system,n,time_s", rows))
    work.write("in/export/all.json", json.dumps(
        [{"system": system, "n": n, "time_s": time} for system, n, time in rows]))
    assert report(work)[0]["cases"] == "2"
    assert [row["dimension"] for row in work.table("benchmark_speedups")] == ["system"]


def test_a_variant_that_ran_few_cases_does_not_win(work):
    rows = [(name, f"q{i}", cost * i) for name, cost in (("a", 4), ("b", 2)) for i in range(1, 10)]
    work.write("in/a.csv", table("system,query,time_s", rows + [("c", "q1", 0.1)]))
    headline = report(work)[0]
    assert headline["best"] == "b"
    assert "c is 20.0× ahead of b in the 1 case that they share" in headline["text"]


def test_settings_name_the_parts_the_repeats_and_the_metric(work):
    for machine, cost in (("x86", 2), ("arm", 1)):
        rows = [(batch, size, cost * size + batch, 10 / cost)
                for batch in (0, 1, 2) for size in (8, 16)]
        work.write(f"in/{machine}-O2.csv", table("batch,size,time_s,memory_mb", rows))
    work.write("in/benchfolio.yaml", """
inputs: {paths: ["{machine}-O2.csv"]}
benchmarks: {repeats: [batch], metric: memory}
""")
    headline = report(work)[0]
    assert (headline["dimension"], headline["metric"], headline["best"]) == (
        "machine", "memory", "x86")
    times = [row for row in work.table("benchmarks") if row["metric"] == "time"]
    assert sorted(float(row["value"]) for row in times) == [9, 17, 17, 33]
    assert not any("batch" in row["name"] for row in times)


def test_a_faulty_template_is_refused(work):
    work.write("in/a.txt", go(Parse=1000))
    assert "inputs.paths" in work.run("report in --set inputs.paths=a{b", status=2).stderr


def test_inspect_gives_the_reasons(work):
    write_solvers(work)
    text = work.run("inspect in", env={"COLUMNS": "200"}).stdout
    assert "inputs.paths: {folder}/threads{threads}/run{repeat}.csv" in text
    assert re.search(r"run +path +3 +repeats +repeats +it is called so", text)


def test_init_writes_settings_that_give_the_same_report(work):
    write_solvers(work)
    before = report(work), work.table("metrics")
    work.run("init in")
    assert '\n  paths:\n    - "{folder}/threads{threads}/run{repeat}.csv"' in work.text(
        "in/benchfolio.yaml")
    assert (report(work), work.table("metrics")) == before


def test_the_order_of_rows_does_not_change_the_winner(work):
    generator = random.Random(7)
    for _ in range(5):
        costs = dict(zip(("ant", "bee", "cat", "dog"), generator.sample(range(2, 40, 2), 4)))
        rows = [(name, n, cost * n) for name, cost in costs.items() for n in (1, 2, 3)]
        generator.shuffle(rows)
        work.write("in/a.csv", table("engine,n,time_s", rows))
        headline = report(work)[0]
        assert headline["best"] == min(costs, key=costs.get)
        assert float(headline["ratio"]) == approx(costs[headline["against"]] / min(costs.values()))


def test_a_large_folder_has_a_short_pdf(work):
    for number in range(12):
        rows = [(system, f"q{i}", cost * i + number, i * cost, i + cost)
                for system, cost in (("base", 3), ("ours", 1)) for i in range(1, 31)]
        work.write(f"in/size{number + 1}00.csv",
                   table("system,query,time_s,memory_mb,p99_ms", rows))
    work.run("report in")
    assert int(re.search(r"Pages: +(\d+)", tool("pdfinfo", work.report / "report.pdf"))[1]) < 8


def test_an_anonymous_report_has_no_folder_in_its_findings(work):
    for folder, factor in (("zebrahost", 1), ("yakhost", 2)):
        for threads in (1, 2, 4):
            work.write(f"in/{folder}/okapi_threads{threads}_quagga{threads % 2}.txt",
                       go(Parse=4000 * factor // threads, Print=8000 * factor // threads))
    work.run("report in --anonymous")
    assert work.table("findings")[0]["kind"] in ("comparison", "scaling")
    for name, content in work.snapshot().items():
        assert not re.search(rb"(?i)zebra|yakhost|okapi|quagga", name.encode() + content), name
    work.run("report in -o stored")
    work.run("report stored/results.json --anonymous")
    for name, content in work.snapshot().items():
        assert not re.search(rb"(?i)zebra|yakhost|okapi|quagga", name.encode() + content), name


def test_a_variant_has_one_colour_in_all_figures(work):
    work.write("in/t.csv", table("system,n,time_ms,setup_ms", [
        (name, n, cost * n * 1.1, cost * n * 2.3)
        for name, cost in (("base", 9), ("mid", 3), ("top", 1)) for n in (1, 2, 4, 8)]))
    work.run("report in --formats html")
    for name in ("mid", "top"):
        colours = re.findall(rf'class="f-(series\d)-text">{name}<', work.text("report/index.html"))
        assert len(colours) >= 2 and len(set(colours)) == 1
