"""Folders that invite a false sentence. All data is made up from simple laws."""

import json

from pytest import approx

from test_experiments import go, report, roles, table


def of_kind(findings, kind):
    return [row for row in findings if row["kind"] == kind]


def test_numbers_in_headers_are_sizes_and_no_rivals(work):
    work.write("in/times.csv", table("algorithm,time_512,time_1024,time_2048",
                                     [("a", 1.5, 6.1, 24.2), ("b", 3.0, 12.2, 48.4)]))
    comparisons = of_kind(report(work), "comparison")
    assert [(row["best"], row["cases"]) for row in comparisons] == [("a", "3")]
    assert roles(work)["variant"] == "swept"


def test_percentiles_are_measures_and_no_rivals(work):
    work.write("in/load.csv", table(
        "framework,latency_mean_ms,latency_percentile_90_ms,99th percentile latency (ms)",
        [("a", 1.1, 2.2, 3.3), ("b", 2.2, 4.4, 6.6)]))
    assert {row["dimension"] for row in of_kind(report(work), "comparison")} == {"framework"}
    metrics = {row["metric"] for row in work.table("benchmarks")}
    assert metrics == {"latency", "latency_p90", "p99_latency"}


def test_parts_of_a_run_in_headers_are_no_rivals(work):
    work.write("in/md.csv", table("atoms,routine_bond_s,routine_shake_s,rank0_ms,rank1_ms",
                                  [(1000, 1.1, 0.13, 1.7, 1.9), (2000, 2.3, 0.27, 3.1, 3.3)]))
    assert not of_kind(report(work), "comparison")


def test_a_compact_time_stamp_is_no_time(work):
    work.write("in/gc.csv", table("time,pause_ms", [(20240131120000 + i, 5.1) for i in range(3)]))
    report(work)
    assert [float(row["value"]) for row in work.table("benchmarks")] == [approx(0.0051)]


def test_heap_among_sorts_is_no_memory(work):
    work.write("in/sorts.csv", table("Taille,Bubble,Quick,Merge,Heap", [
        (n, n * n / 7e9, n / 7e6, n / 3e6, n / 1.3e6) for n in (1000, 2000, 4000)]))
    report(work)
    results = work.table("benchmarks")
    assert len(results) == 12 and {row["better"] for row in results} == {""}


def test_t_before_a_phase_is_a_time(work):
    work.write("in/mpi.csv", table("procs,t_wall,bytes",
                                   [(1, 8.8, 100), (2, 4.4, 200), (4, 2.2, 300)]))
    assert report(work)[0]["text"].startswith("The speed-up over 1 process reaches 4.00×")


def test_a_plan_that_follows_from_query_and_index_keeps_no_rivals_apart(work):
    work.write("in/pg.csv", table("setup,query,time_ms,plan", [
        ("baseline", "q1", 8.8, "scan"), ("baseline", "q2", 4.4, "scan"),
        ("indexed", "q1", 2.2, "lookup"), ("indexed", "q2", 4.4, "scan")]))
    first = report(work)[0]
    assert (first["best"], first["cases"]) == ("indexed", "2")
    assert float(first["ratio"]) == approx(2)


def test_prompts_are_no_rivals(work):
    prompts = ["What was the original price of this shirt", "Name the largest of all the planets"]
    work.write("in/llm.csv", table("text,model,time_s", [
        (text, model, cost * (i + 1.1)) for i, text in enumerate(prompts)
        for model, cost in (("m7", 1), ("m70", 5))]))
    assert not of_kind(report(work), "comparison")


def test_commands_that_differ_in_a_size_are_no_rivals(work):
    work.write("in/runs.csv", table("Command,time_s", [(f"solve 50 {n}", n * 1.1) for n in (1, 2)]))
    assert not of_kind(report(work), "comparison")


def test_commands_that_differ_in_an_option_are_rivals(work):
    work.write("in/runs.csv", table("Command,time_s", [("make -j 1", 4.4), ("make -j 4", 1.1)]))
    assert report(work)[0]["text"].startswith("make -j 4 is 4.00× as fast as make -j 1")


def test_files_in_two_formats_are_no_rivals(work):
    rows = [("a", 1.1), ("b", 2.3)]
    work.write("in/first.csv", table("query,time_s", rows))
    work.write("in/second.json", json.dumps([{"query": q, "time_s": 1.5 * t} for q, t in rows]))
    assert not of_kind(report(work), "comparison")


def test_a_long_log_of_gauges_is_a_monitors_though_it_names_what_ran(work):
    work.write("in/thermal.csv", table("timestamp,model,vram_mb,temp_c", [
        (1700000000.5 + i, f"m{i // 150}", 900.5 + i, 60 + i % 9) for i in range(300)]))
    work.write("in/speed.csv", table("model,time_s", [("m0", 1.1), ("m1", 2.3)]))
    report(work)
    assert {row["source"] for row in work.table("benchmarks")} == {"in/speed.csv"}


def test_numbered_runs_in_a_log_are_repeats(work):
    work.write("in/solve.log", "run 1: 3.1 s\nrun 2: 3.3 s\nrun 3: 3.2 s\n")
    report(work)
    assert [(row["metric"], row["n"], row["value"]) for row in work.table("benchmarks")] == [
        ("time", "3", "3.2")]


def test_serial_and_parallel_times_in_a_log_are_rivals(work):
    work.write("in/out.txt", "Sequential time: 8.4 s\nParallel time: 2.1 s\n")
    assert report(work)[0]["text"].startswith("Parallel is 4.00× as fast as Sequential")


def test_names_over_the_same_sizes_are_rivals_unless_they_name_work(work):
    def write(first, second):
        work.write("in/bench.txt", "".join(
            go(**{f"{name}/{n}": n * cost}) for name, cost in ((first, 1), (second, 3))
            for n in (10, 100, 1000)))
    write("Radix", "Bubble")
    comparison = of_kind(report(work), "comparison")[0]
    assert (comparison["best"], comparison["cases"]) == ("BenchmarkRadix", "3")
    assert "3.00× lower" in comparison["text"]
    write("Insert", "Rehash")
    assert not of_kind(report(work), "comparison")


def test_a_name_with_two_colons_is_a_variant_too(work):
    work.write("in/bench.txt", go(**{"Sort/burst": 100, "Sort/std::stable": 300}))
    report(work, "--set benchmarks.compare=arg")
    assert float(work.table("findings")[0]["ratio"]) == approx(3)


def test_rivals_that_ran_different_cases_get_no_places(work):
    """On size 1, b beats c; yet c is closer to a, since it skipped the size at which b is slow."""
    work.write("in/runs.csv", table("algorithm,dataset,time_s", [
        ("a", "x", 1.1), ("a", "y", 1.1), ("b", "x", 2.2), ("b", "y", 55), ("c", "x", 3.3)]))
    text = report(work)[0]["text"]
    assert "no clear order" in text and "best two" not in text and "runner-up" not in text


def test_the_last_place_is_named(work):
    work.write("in/runs.csv", table("algorithm,time_s", [("a", 1.1), ("b", 2.2), ("c", 11)]))
    assert report(work)[0]["text"].endswith("best two of the 3; the last is c, 10.0× behind.")


def test_a_lead_that_depends_on_the_case_is_called_so(work):
    times = {"w": (1.1, 11), "x": (1.1, 4.4), "y": (5.5, 1.1), "z": (2.2, 1.1)}
    work.write("in/runs.csv", table("system,query,time_s", [
        (system, query, pair[i])
        for query, pair in times.items() for i, system in enumerate("ab")]))
    first = report(work)[0]
    assert first["text"].startswith("Which of a and b is faster depends on the case. a is 1.41×")


def test_curves_that_go_both_ways_have_no_mean(work):
    work.write("in/runs.csv", table("query,n,time_s", [
        (query, n, time) for query, times in (("p", (1.1, 2.2, 4.4)), ("q", (2.2, 1.5, 1.1)))
        for n, time in zip((1, 2, 3), times)]))
    assert report(work)[0]["text"] == (
        "From n = 1 to 3, time grows by 4.00× for p, but falls by 2.00× for q.")


def test_time_that_halves_is_not_weak_scaling(work):
    work.write("in/runs.csv", table("threads,chunk_size,time_s",
                                    [(n, 10 * n, 8.8 / n) for n in (1, 2, 4, 8)]))
    text = report(work)[0]["text"]
    assert "8.00× on 8 threads" in text and "weak" not in text


def test_the_nodes_of_a_tree_are_no_resource(work):
    work.write("in/runs.csv", table("leaf_nodes,time_s", [(n, n * 1.1) for n in (10, 20, 40)]))
    assert not of_kind(report(work), "scaling")


def test_tables_of_one_name_are_alike_though_one_has_more_notes(work):
    work.write("in/old/runs.csv", table("query,time_s", [("p", 4.4), ("q", 2.2)]))
    work.write("in/new/runs.csv", table("chip,query,time_s", [("M1", "p", 2.2), ("M1", "q", 1.1)]))
    assert report(work)[0]["text"].startswith("new is 2.00× as fast as old")


def test_files_are_named_without_the_words_that_they_share(work):
    for name, cost in (("lite", 1.1), ("mongo", 2.2)):
        work.write(f"in/{name}_results.csv", table("query,time_s", [("p", cost), ("q", 3 * cost)]))
    assert report(work)[0]["text"].startswith("Time is 2.00× lower for lite than for mongo")


def test_a_summary_of_raw_files_is_not_said_twice(work):
    rows = [("a", "p", 1.1), ("a", "q", 1.1), ("b", "p", 2.2), ("b", "q", 8.8)]
    work.write("in/raw.csv", table("system,query,time_s", rows))
    work.write("in/summary.csv", table("engine,case_id,latency_s", rows))
    assert len(of_kind(report(work), "comparison")) == 1


def test_a_failure_is_named_by_what_sets_it_apart(work):
    work.write("in/runs.csv", table("system,n,k,time_s",
                                    [("a", 5, 2, 1.1), ("b", 5, 2, 2.2), ("c", 5, 2, "timeout")]))
    assert "1 benchmark failed: c." in [row["text"] for row in report(work)]


def test_saved_runs_are_a_trend(work):
    for number, seconds in ((1, 0.011), (2, 0.033)):
        stats = dict.fromkeys(("min", "max", "mean", "median"), seconds) | {"rounds": 5}
        work.write(f"in/000{number}_baseline.json", json.dumps({
            "machine_info": {}, "datetime": f"2026-01-0{number}T10:00:00", "version": "4.0.0",
            "benchmarks": [{"name": "test_f", "fullname": "t.py::test_f", "stats": stats}]}))
    assert report(work)[0]["text"].startswith("Time got 3.00× worse from 0001 to 0002.")


def test_with_and_without_keep_their_noun(work):
    work.write("in/gc.csv", table("heap,time-no-agent,time-with-agent", [("a", 1.1, 2.2)]))
    assert report(work)[0]["text"].startswith("no agent is 2.00× as fast as with agent")


def test_a_parameter_of_a_few_results_does_not_lead_a_suite(work):
    for machine, cost in (("ash", 10), ("elm", 20)):
        times = {f"Op{letter}": cost for letter in "ABCDEFGHIJKL"}
        times |= {"Sign/algorithm=p": cost, "Sign/algorithm=q": 7 * cost}
        work.write(f"in/{machine}.txt", go(**times))
    assert [report(work)[0][key] for key in ("best", "against", "cases")] == ["ash", "elm", "14"]


def test_ids_are_not_swept(work):
    work.write("in/runs.csv", table("image_id,time_s", [(n, n + 1.1) for n in range(4)]))
    assert [row["kind"] for row in report(work)] == ["values"]


def test_names_whose_parts_do_not_cross_are_rivals_whole(work):
    costs = {"torch_fp32": 4, "torch_fp16": 2, "onnx_fp32": 3, "onnx_int8": 1}
    work.write("in/runs.csv", table("name,build,batch_size,time_ms", [
        (name, f"p{cost}", n, n * cost * 1.1) for name, cost in costs.items() for n in (1, 2, 4)]))
    first = of_kind(report(work), "comparison")[0]
    assert first["best"] == "onnx_int8" and float(first["ratio"]) == approx(4)


def test_a_time_stamp_in_a_name_keeps_no_files_apart(work):
    work.write("in/old.txt", go(**{"Read/1680628443": 200}))
    work.write("in/new.txt", go(**{"Read/1680628966": 100}))
    assert report(work)[0]["text"].startswith("new is 2.00× as fast as old")


def test_two_sizes_alone_are_a_sweep(work):
    for version, cost in ((13, 1.1), (18, 2.2)):
        work.write(f"in/pg{version}.csv", table("query,time_s", [("p", cost), ("q", 3 * cost)]))
    assert report(work)[0]["text"].startswith("Time grows by 2.00× from pg = 13 to 18")


def test_a_failure_that_every_setting_has_once_was_injected(work):
    work.write("in/runs.csv", table("system,duration_s,failure", [
        (system, cost * (1 + fails), fails)
        for system, cost in (("a", 1.13), ("b", 2.27), ("c", 3.3), ("c", 3.4))
        for fails in (False, True)]))
    assert [report(work)[0][key] for key in ("best", "cases")] == ["a", "2"]
    assert not any(row["failure"] for row in work.table("benchmarks"))


def test_the_unbeaten_wins_though_it_met_fewer(work):
    rows = [("a", "x", 2.2), ("a", "y", 2.2), ("b", "x", 1.1)]
    rows += [(name, "y", 3.3 + i) for i, name in enumerate("cde")]
    work.write("in/runs.csv", table("system,query,time_s", rows))
    assert report(work)[0]["best"] == "b"


def test_a_progress_bar_is_no_table(work):
    work.write("in/run.log", "  0%|   | 0/9 [00:00<?, ?it/s]\n" + "".join(
        f" {i}0%|#  | {i}/9 [00:0{i}<00:09, 1.{i}it/s]\n" for i in range(1, 9)))
    work.write("in/speed.csv", table("model,time_s", [("m0", 1.1), ("m1", 2.3)]))
    report(work)
    assert {row["source"] for row in work.table("benchmarks")} == {"in/speed.csv"}


def test_headers_among_other_times_are_aspects_and_no_rivals(work):
    work.write("in/serve.csv", table(
        "batch,wall_ms,throughput_rps,latency_ms,queue_ms,sched_ms",
        [(n, 31.1 * n, 911.3 / n, 7.7 * n, 1.3 * n, 5.9 * n) for n in (1, 2, 4)]))
    assert not of_kind(report(work), "comparison")


def test_compression_is_no_rival_of_decompression(work):
    work.write("in/codecs.csv", table("tool,compression_ms,decompression_ms",
                                      [("a", 40.4, 4.4), ("b", 80.8, 8.8)]))
    assert {row["dimension"] for row in of_kind(report(work), "comparison")} == {"tool"}


def test_a_column_with_a_baseline_outranks_one_called_variant(work):
    work.write("in/attention.csv", table("variant,baseline,time_ms", [
        (mask, name, cost * slowness) for mask, cost in (("causal", 1.1), ("window", 3.3))
        for name, slowness in (("naive", 4), ("fused", 1))]))
    assert report(work)[0]["text"].startswith("fused is 4.00× as fast as naive")


def test_variants_with_flags_of_their_own_meet_at_their_best(work):
    flags = {"c1": ["-O0", "-O2"], "c2": ["-O0", "-O2"]}
    rows = [(name, flag, n, n * (i + 1.1) * (1 + 5 * k))
            for i, name in enumerate(["fastc", "c1", "c2", "d1", "d2", "e1", "e2", "f1", "f2"])
            for k, flag in enumerate(flags.get(name, [f"--{name}", f"--{name}-opt"]))
            for n in (100, 200, 400)]
    work.write("in/compile.csv", table("compiler,flags,functions,time_ms", rows))
    first = report(work)[0]
    assert (first["best"], first["against"]) == ("fastc", "c1")
    assert float(first["ratio"]) == approx(2.1 / 1.1)
    assert first["text"].endswith("Each has its best flags.")


def test_the_inputs_on_which_the_loser_wins_are_named(work):
    costs = {"random": (1.1, 110), "reversed": (1.1, 220), "sorted": (4.4, 1.1)}
    work.write("in/sorts.csv", table("algorithm,input,n,time_ms", [
        (name, order, n, n * cost) for order, pair in costs.items()
        for name, cost in zip(("quick", "bubble"), pair) for n in (10, 20, 40)]))
    assert "bubble is ahead on average for sorted (4.00×)." in report(work)[0]["text"]


def test_wins_that_cancel_are_no_tie(work):
    work.write("in/kv.csv", table("system,operation,time_ms", [
        ("a", "get", 1.1), ("a", "set", 2.2), ("a", "scan", 3.3),
        ("b", "get", 2.2), ("b", "set", 1.1), ("b", "scan", 3.3)]))
    assert report(work)[0]["text"].startswith("Which of a and b is faster depends on the case.")


def test_the_best_of_many_cases_is_no_headline(work):
    """Each of 30 matrices is best on another count, and one alone scales."""
    def time(case, threads):
        if case == 0:
            return 8.8 / threads
        return 4.4 if threads == (2, 4, 8)[case % 3] else 8.8
    work.write("in/spmv.csv", table("matrix,threads,time_ms", [
        (f"m{case}", threads, time(case, threads))
        for case in range(30) for threads in (1, 2, 4, 8)]))
    first = report(work)[0]
    assert first["cases"] == "30" and float(first["ratio"]) == approx(2 ** (13 / 30))
    assert first["text"].endswith("The most is 8.00×, on 8 threads for m0.")


def test_files_that_are_only_numbered_are_no_sweep(work):
    for number, time in ((1, 1.1), (2, 5.5), (3, 2.2)):
        work.write(f"in/benchmark_{number}.csv", table("operation,time_ms", [("get", time)]))
    assert [row["kind"] for row in report(work)] == ["values"]


def test_nan_is_no_variant(work):
    work.write("in/omp.csv", table("scheduler,matrix,time_ms", [
        (name, matrix, cost) for name, cost in (("Nan", 1.1), ("static", 4.4), ("guided", 2.2))
        for matrix in ("m1", "m2")]))
    assert "Nan" not in report(work)[0]["text"]


def test_a_monitor_may_start_with_the_time_since_its_last_sample(work):
    work.write("in/energy.csv", table(
        "Delta,Time,CPU_USAGE_0,DRAM_ENERGY (J),PACKAGE_ENERGY (J)",
        [(200 * (i > 0), 1772117262227 + 200 * i, 50.5, 590.1 + i, 6078.3 + 9 * i)
         for i in range(9)]))
    work.write("in/times.csv", "name,time_ms\nsort,1.5\n")
    assert "a monitor's log" in work.run("inspect in").stdout


def test_a_number_and_a_word_one_space_apart_are_two_columns(work):
    work.write("in/bench.log", "model   cache backend   time_us\n" + "".join(
        f"llama {n:7} {name:9} {n * cost:7.1f}\n"
        for n in (1024, 4096) for name, cost in (("flex", 0.011), ("fused", 0.033))))
    first = report(work)[0]
    assert (first["dimension"], first["best"], first["cases"]) == ("backend", "flex", "2")


def test_tables_under_the_names_of_languages_are_rivals(work):
    work.write("in/tables.txt", "".join(
        f"|------+---------|\n| {name} | |\n| n | time_ms |\n|------+---------|\n"
        f"| 32 | {cost} |\n| 64 | {4 * cost} |\n\n"
        for name, cost in (("Octave", 9.9), ("Fortran", 1.1))))
    assert report(work)[0]["text"].startswith("Fortran is 9.00× as fast as Octave")


def test_bars_without_spaces_part_the_cells_of_a_csv(work):
    work.write("in/psql.csv", "compiler|query|time_ms\ngcc|q1|2.2\nclang|q1|1.1\n")
    assert report(work)[0]["text"].startswith("clang is 2.00× as fast as gcc")


def test_a_load_is_judged_by_any_rate(work):
    work.write("in/serve.csv", table("concurrency,p50_ms,aggregate_tps",
                                     [(n, 4000.5 + n, 60.5 * n) for n in (1, 2, 4)]))
    assert report(work)[0]["text"].startswith("Aggregate throughput is highest at concurrency = 4")


def test_an_operation_is_no_rival_of_its_inverse(work):
    work.write("in/codec.csv", table("image,compr_time,decompr_time",
                                     [("a.png", 10.7, 2.21), ("b.png", 21.3, 4.43)]))
    assert not of_kind(report(work), "comparison")


def test_lists_of_settings_are_no_rivals(work):
    work.write("in/bert.csv", table("what,time_ms", [('"batch=1, seq=32"', 1.1),
                                                     ('"batch=1, seq=64"', 2.3)]))
    assert not of_kind(report(work), "comparison")


def test_a_rate_that_only_falls_does_not_saturate(work):
    work.write("in/kv.csv", table("clients,throughput_rps", [(10, 900.5), (100, 600.5),
                                                             (1000, 300.5)]))
    text = report(work)[0]["text"]
    assert text.startswith("Throughput falls by 3.00×") and "saturates" not in text


def test_a_chart_of_some_cases_has_one_that_is_like_the_mean(work):
    leads = [0.5] * 5 + [8] * 14 + [4]  # their geometric mean is 3.86
    work.write("in/kv.csv", table("system,query,n,time_ms", [
        (system, f"q{query}", n, 1.1 * n * (lead if system == "base" else 1))
        for query, lead in enumerate(leads) for system in ("base", "ours") for n in (1, 2, 4)]))
    chart = report(work)[0]["chart"]
    panels = {row["panel"] for row in work.table("finding_points") if row["chart"] == chart}
    assert "q19" in panels and len(panels) < 20


def test_runs_that_are_numbered_in_their_labels_are_repeats(work):
    work.write("in/log.txt", "".join(f"Run #0{run} completed in: {ms} ms\n"
                                     for run, ms in ((1, 12.5), (2, 14.5), (3, 13.5))))
    report(work)
    assert [(row["n"], float(row["value"])) for row in work.table("benchmarks")] == [
        ("3", approx(0.0135))]


def test_a_name_may_stand_before_the_labels_of_a_line(work):
    work.write("in/gemm.log", "Naive | Time: 74.4 ms | GFLOPS: 1845.1\n"
                              "Tiled | Time: 37.2 ms | GFLOPS: 3690.2\n")
    assert report(work)[0]["text"].startswith("Tiled is 2.00× as fast as Naive")


def test_a_column_called_value_that_copies_a_time_hides_nothing(work):
    work.write("in/maps.csv", table("test,impl,value,median_ms", [
        ("insert", "a", 1.25, 1.25), ("insert", "b", 3.75, 3.75)]))
    assert report(work)[0]["text"].startswith("a is 3.00× as fast as b")


def test_a_list_of_readings_keeps_no_rivals_apart(work):
    work.write("in/runs.csv", table("system,cpu_time,avg_cpu_time", [
        (name, f"{cost + run / 7};{cost - run / 7}", cost)
        for name, cost in (("a", 1.1), ("b", 3.3)) for run in range(3)]))
    assert report(work)[0]["text"].startswith("CPU time is 3.00× lower for a than for b")


def test_short_job_numbers_are_no_sweep(work):
    for job, time in ((28107, 1.1), (28109, 7.7), (28113, 9.9)):
        work.write(f"in/output_{job}.csv", table("operation,time_ms", [("gemm", time)]))
    assert [row["kind"] for row in report(work)] == ["values"]


def test_readings_under_a_word_for_rivals_are_not_compared(work):
    work.write("in/power.csv", table("debug_build,time_ms",
                                     [(7.0164 + i / 7, 1.1 + i) for i in range(8)]))
    assert not of_kind(report(work), "comparison")


def test_a_log_of_shares_of_the_processor_is_a_monitor(work):
    work.write("in/usage.csv", table("timestamp,cpu,memory", [
        (1752005756 + i, f"{7.25 * i}%", f"{0.46 + i / 8}%") for i in range(9)]))
    work.write("in/times.csv", "name,time_ms\nsort,1.5\n")
    assert "a monitor's log" in work.run("inspect in").stdout


def test_engines_that_ran_different_models_do_not_meet(work):
    speeds = {"vllm": 100, "sglang": 50, "qwen3_moe_vllm": 900, "llama-70b-sglang": 7}
    work.write("in/engines.csv", table("engine,concurrency,throughput", [
        (engine, clients, speed * clients + 0.5) for engine, speed in speeds.items()
        for clients in (1, 4, 16)]))
    comparisons = of_kind(report(work), "comparison")
    assert [(row["best"], row["against"]) for row in comparisons] == [("vllm", "sglang")]
    assert {(row["reference"], row["candidate"]) for row in work.table("benchmark_speedups")} == {
        ("vllm", "sglang")}


def test_irregular_file_names_lose_the_words_that_their_columns_repeat(work):
    for step, mesh in enumerate(["wing", "hull", "pipe", "duct", "vane", "fan", "pump"]):
        for order, precision in enumerate(["f32", "f64"]):
            for build, time in [("base", 8.8), ("patched", 4.4)]:
                words = [build, mesh, precision]
                turn = (step + order) % 3
                work.write(f"in/{'_'.join(words[turn:] + words[:turn])}.csv", table(
                    "mesh,workload,n,time_ms",
                    [(mesh, precision, n, time * n * (step + order + 1)) for n in (10, 20)]))
    first = of_kind(report(work), "comparison")[0]
    assert (first["best"], first["against"], first["cases"]) == ("patched", "base", "28")
    assert float(first["ratio"]) == approx(2)


def test_the_length_of_a_timed_run_does_not_lead(work):
    work.write("in/r.csv", table("allocator,size,duration,time_per_iteration", [
        (name, size, length + size / 10, cost * size)
        for name, length, cost in [("a", 30.5, 4.5), ("b", 36.5, 1.5)] for size in (1, 2, 4)]))
    first = of_kind(report(work), "comparison")[0]
    assert (first["metric"], first["best"]) == ("time_per_iteration", "b")
    assert float(first["ratio"]) == approx(3)


def test_a_time_that_every_run_shares_does_not_lead(work):
    work.write("in/r.csv", table("server,clients,elapsed_s,latency_ms", [
        (name, clients, 10.01 + clients / 1000, cost * clients)
        for name, cost in [("a", 4.5), ("b", 1.5)] for clients in (1, 2, 4)]))
    first = of_kind(report(work), "comparison")[0]
    assert (first["metric"], first["best"]) == ("latency", "b")


def test_equal_values_are_given_once(work):
    work.write("in/r.csv", table("case,time_s", [(name, 7.25) for name in ("x", "y", "z")]))
    assert report(work)[0]["text"] == "Time is 7.25\u00a0s in each of 3 results."


def test_a_run_is_kept_when_its_time_happens_to_be_round(work):
    for run, seconds in enumerate([110, 113, 120, 105], 1):
        work.write(f"in/run_{run}.json", json.dumps(
            {"max_cpu_percent": 131 + 3 * run, "build_time_sec": seconds}))
    work.write("in/settings.json", json.dumps({"warmup_time_sec": 30}))
    assert not of_kind(report(work), "sweep")
    (build,) = [row for row in work.table("benchmarks") if row["unit"] == "s"]
    assert (build["n"], build["value"]) == ("4", "111.5")
    assert [row["path"] for row in work.table("inputs") if row["status"] == "skipped"] == [
        "in/settings.json"]


def test_what_a_run_printed_names_no_case(work):
    work.write("in/r.csv", "engine,latency_s,answer\n" + "".join(
        f'{engine},{latency},"{answer}"\n' for engine, latency, answer in [
            ("a", 1.5, "yes"), ("a", 1.7, "no\nor"), ("a", 1.6, "yes"),
            ("b", 3.1, "no\nbut"), ("b", 3.3, "yes"), ("b", 3.2, "yes")]))
    first = of_kind(report(work), "comparison")[0]
    assert (first["best"], first["cases"], float(first["ratio"])) == ("a", "1", approx(2))
