"""Nsight Compute's CSV in each of its forms. The profiles are made up, with round numbers."""

import csv
import io

import pytest

OP = "smsp__sass_thread_inst_executed_op_{}_pred_on.sum"
PEAK = "sm__sass_thread_inst_executed_op_{}_pred_on.sum.peak_sustained"
TENSOR = "sm__ops_path_tensor_{}.sum"
LEAD = ["ID", "Process ID", "Process Name", "Host Name", "Kernel Name", "Block Size", "CC"]

# At 1 GHz: 10,000 GFLOP/s in FP32 and 200 in FP64; 500 GB/s from DRAM and 2,000 from L2.
PEAKS = {
    "sm__cycles_elapsed.avg.per_second": ("Ghz", 1), PEAK.format("ffma"): ("inst/cycle", 5000),
    PEAK.format("dfma"): ("inst/cycle", 100), "dram__bytes.sum.peak_sustained": ("byte/cycle", 100),
    "dram__cycles_elapsed.avg.per_second": ("cycle/nsecond", 5),
    "lts__t_bytes.sum.peak_sustained": ("Kbyte/cycle", 2),
    "lts__cycles_elapsed.avg.per_second": ("hz", 1e9)}


def metrics(ms=1, dram_mb=100, l2_mb=400, **counts):
    """Millions of instructions by name; the others are 0."""
    found = {"gpu__time_duration.sum": ("msecond", ms), "dram__bytes.sum": ("Mbyte", dram_mb),
             "lts__t_bytes.sum": ("Mbyte", l2_mb)}
    for name in (p + op for p in "dfh" for op in ("add", "mul", "fma")):
        found[OP.format(name)] = ("inst", counts.get(name, 0) * 1e6)
    return found


def english(number):
    return f"{number:,.2f}"


def german(number):
    return english(number).translate(str.maketrans(",.", ".,")).removesuffix(",00")


def lead(index, name):
    return [index, 7, "app", "secret-node", name, "(32, 1, 1)", "8.6"]


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **{"quoting": csv.QUOTE_ALL, **options}).writerows(rows)
    return text.getvalue()


def long_form(launches, number=english, **options):
    return as_csv([LEAD + ["Metric Name", "Metric Unit", "Metric Value", "Rule Name"]] + [
        lead(index, name) + [metric, unit, number(value)]
        for index, (name, found) in enumerate(launches)
        for metric, (unit, value) in found.items()], **options)


def raw_form(launches, number=english):
    first = launches[0][1]
    return as_csv([LEAD + list(first), [""] * len(LEAD) + [unit for unit, _ in first.values()]] + [
        lead(index, name) + [number(value) for _, value in found.values()]
        for index, (name, found) in enumerate(launches)])


def rewritten(text, change):
    return as_csv(change(index, row) for index, row in enumerate(csv.reader(io.StringIO(text))))


def run(work, text, flags="--strict"):
    work.write("in/profile.csv", text)
    result = work.run(f"report in {flags}")
    work.stderr = result.stderr
    return {row["label"]: row for row in work.table("roofline_points")}


def check(row, **expected):
    assert {key: float(row[key]) for key in expected} == pytest.approx(expected)


LAUNCHES = [("void axpy<float>(float *, int)", {**metrics(1, ffma=50), **PEAKS}),
            ("pde::<unnamed>::solve(double *)",
             {**metrics(2, 10, dadd=40, dmul=60, dfma=100), **PEAKS}),
            ("void axpy<float>(float *, int)", {**metrics(3, 900, ffma=450), **PEAKS})]


@pytest.mark.parametrize("text", [
    long_form(LAUNCHES), raw_form(LAUNCHES), long_form(LAUNCHES, german),
    raw_form(LAUNCHES, german),
    long_form(LAUNCHES, german, delimiter=";", quoting=csv.QUOTE_MINIMAL),
    'step 1, "warm-up\n' * 20000 + long_form(LAUNCHES).replace('\n"1"', '\nloss: 0.3\n"1"'),
    rewritten(long_form(LAUNCHES), lambda _, row: reversed(row[:10])),
    rewritten(raw_form(LAUNCHES), lambda index, row: [index - 1 if index else "", *row]),
    raw_form(LAUNCHES).replace('\n"0"', '\n"0.0"'),
], ids=["long", "raw", "long, German", "raw, German", "saved again", "in a log",
        "columns reversed", "with an index column", "an ID with a point"])
def test_every_form_gives_the_sums_of_launches_under_their_own_roofs(work, text):
    points = run(work, text)
    assert (points["axpy<float>"]["pipe"], points["axpy<float>"]["bound"]) == ("FP32", "memory")
    check(points["axpy<float>"], launches=2, gflop_s=250, intensity=1, roof_pct=50, peak=10000)
    assert (points["solve"]["pipe"], points["solve"]["bound"]) == ("FP64", "compute")
    check(points["solve"], gflop_s=150, intensity=30, roof_pct=75)
    usage = {(row["label"], row["name"]): row for row in work.table("roofline_usage")}
    check(usage["solve", "L2"], rate=200, intensity=0.75, ceiling=2000, ceiling_pct=10)
    assert "secret-node" not in work.text("report/results.json")


def test_the_busiest_pipe_limits_a_mixed_kernel(work):
    points = run(work, long_form([("mix", {**metrics(1, 1, ffma=450, dfma=50), **PEAKS})]))
    assert (points["mix"]["pipe"], points["mix"]["ceiling"]) == ("FP32", "FP64")
    check(points["mix"], gflop_s=1000, peak=2000, roof_pct=50)


def test_both_prefixes_and_derived_metrics_count_once(work):
    found = metrics(ffma=50)
    found[OP.format("ffma").replace("smsp__", "sm__")] = ("inst", 50e6)
    found["derived__smsp__sass_thread_inst_executed_op_ffma_pred_on_x2"] = ("inst", 100)
    check(run(work, long_form([("k", found)]))["k"], flops=1e8)


def test_overlapping_tensor_counters_count_once_and_give_the_dense_peak(work):
    dense = "op_hgmma_src_bf16_dst_fp32_sparsity_off"
    found = {**metrics(1, 10, fadd=1000), **PEAKS}
    for name, flops, peak in (("src_bf16_dst_fp32", 4e10, 160000), (dense, 4e10, 80000),
                              ("src_fp16_bf16_tf32_dst_fp32", 4e10, 160000),
                              ("src_tf32_dst_fp32", 0, 40000), ("src_int8", 0, 320000)):
        found[TENSOR.format(name)] = ("", flops)
        found[TENSOR.format(name) + ".peak_sustained"] = ("1/cycle", peak)
    point = run(work, raw_form([("gemm", found)]))["gemm"]
    assert point["pipe"] == "BF16 tensor"
    check(point, flops=4.1e10, peak_pct=50)


def test_tensor_instructions_alone_are_no_flop_count(work):
    found = {**metrics(ffma=1), "sm__inst_executed_pipe_tensor.sum": ("inst", 5000)}
    check(run(work, long_form([("gemm", found)]), "")["gemm"], flops=2e6)
    assert "sm__ops_path_tensor" in work.stderr


def test_sections_give_rates_under_labels(work):
    found = {"Duration": ("us", 500), "SM Frequency": ("Mhz", 2000),
             "Memory Throughput": ("%", 80), "DRAM Bandwidth": ("Gbyte/s", 100)}
    for name, count in (("FADD", 10), ("FMUL", 20), ("FFMA", 35)):
        label = f"Predicated-On {name} Thread Instructions Executed Per Cycle"
        found[label] = ("inst/cycle", count)
    check(run(work, long_form([("k", found)]))["k"], gflop_s=200, intensity=2, flops=1e8)


def test_a_summary_counts_each_invocation(work):
    rows = [LEAD[1:] + ["Invocations", "Metric Name", "Metric Unit",
                        "Minimum", "Maximum", "Average"]]
    for block, calls, found in (("(32)", 3, metrics(1, ffma=50)), ("(64)", 1, metrics(5, ffma=50))):
        rows += [[7, "app", "host", "k", block, "8.6", calls, name, unit, 0, 9e9, english(value)]
                 for name, (unit, value) in found.items()]
    check(run(work, as_csv(rows))["k"], launches=4, seconds=0.008, flops=4e8, bytes=4e8)


def test_two_passes_are_joined_by_id(work):
    found = metrics(ffma=50)
    passes = [{name: found[name] for name in found if name.startswith(("gpu", start))}
              for start in ("dram", "smsp")]
    text = "".join(long_form([("k", part)] * 2) for part in passes)
    check(run(work, text)["k"], launches=2, gflop_s=100, intensity=1)


@pytest.mark.parametrize("cut", [5, 400])
def test_a_launch_that_is_cut_short_is_left_out(work, cut):
    points = run(work, long_form([("a", metrics(ffma=50)), ("b", metrics(hfma=50))])[:-cut], "")
    assert list(points) == ["a"]
    assert "this launch of b has" in work.stderr


def test_without_flops_the_times_make_an_op_profile(work):
    work.write("in/profile.csv", long_form([("k", {"Duration": ("ms", 2)})] * 3))
    assert "--metrics" in work.run("report in").stderr
    assert [row["count"] for row in work.table("op_groups")] == ["3"]


def test_a_copy_kernel_is_held_to_the_bandwidth_and_tracked_by_its_time(work):
    check(run(work, long_form([("copy", {**metrics(1, 400), **PEAKS})]))["copy"], roof_pct=80)
    assert [row["metric"] for row in work.table("metrics")] == ["seconds"]


def test_an_unknown_unit_is_not_guessed(work):
    found = {**metrics(ffma=50), "dram__bytes.sum": ("Mibit", 100)}
    assert run(work, long_form([("k", found)]), "")["k"]["intensity"] == ""
    assert "profile.csv:3: warning: dram__bytes.sum has the unknown unit" in work.stderr


def test_a_time_without_a_unit_is_not_taken_as_seconds(work):
    found = {**metrics(ffma=50), "gpu__time_duration.sum": ("", 250)}
    work.write("in/profile.csv", raw_form([("k", found)]))
    assert "gpu__time_duration.sum has no unit" in work.run("report in", status=3).stderr
