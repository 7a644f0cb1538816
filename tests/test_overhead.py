"""Tracing overhead on generated run folders, against hand arithmetic and SciPy."""

import json
import math
import statistics

import pytest
from scipy import optimize, stats

from harness import SAMPLES

HEADER = "model,threads,prefill_speed,decode_speed\n"
BUSY_PROBE = {"name": "ggml_compute_forward_start", "run_time_ns": 3e8, "run_cnt": 1000}


def add_run(work, name, decode, model="m", threads=2, tokens=100, trace=(), programs=None):
    """`trace` amends the timing-only flags; None makes an untraced run."""
    config = {"llama-cli": {"model": model, "n_threads": threads, "n_tokens": tokens}}
    if trace is not None:
        config["trace"] = {"structrual_info": False, "open_perf": False, "ring_buffer": True,
                           "activated_ops": [], **dict(trace)}
        work.write(f"in/{name}/bpftool_prog.json", json.dumps(programs or [BUSY_PROBE]))
    work.write(f"in/{name}/config/config.json", json.dumps(config))
    work.write(f"in/{name}/metrics.json", json.dumps({
        "prefill_speed": 20, "decode_speed": decode,
        "n_input_tokens": 100, "n_output_tokens": 100}))


def add_runs(work, name, speeds, **options):
    for i, speed in enumerate(speeds):
        add_run(work, f"{name}{i}", speed, **options)


def report(work, options="", status=0):
    return work.run(f"report in --formats csv,md {options}", status)


def one(work, table, **where):
    rows = [r for r in work.table(table) if all(r[k] == v for k, v in where.items())]
    assert len(rows) == 1, rows
    return rows[0]


def assert_cells(row, **wanted):
    for column, value in wanted.items():
        cell = row[column] if isinstance(value, str) else float(row[column])
        assert cell == (value if isinstance(value, str) else pytest.approx(value)), column


def decode_losses(work):
    return [float(row["decode_loss_pct"]) for row in work.table("overhead_runs")]


def codes(work, severity="warning"):
    return [row["code"] for row in work.table("diagnostics") if row["severity"] == severity]


def test_losses_keep_their_sign(work):
    speeds = [9.7, 10.1, 9.55, 9.8, 10.25, 9.4, 9.65, 9.5]
    losses = [10 * (10 - speed) for speed in speeds]
    add_runs(work, "r", speeds)
    work.write("in/b.csv", HEADER + "m,2,25,10\n")
    report(work)
    low, high = stats.t.interval(0.95, 7, statistics.mean(losses), stats.sem(losses))
    assert_cells(one(work, "overhead_summary", model=""), n=8, decode_loss_mean_pct=2.5625,
                 decode_loss_sd_pct=statistics.stdev(losses), decode_loss_ci_low_pct=low,
                 decode_loss_ci_high_pct=high, decode_p=stats.wilcoxon(losses).pvalue,
                 decode_loss_clamped_mean_pct=3, decode_drop_mean_tok_s=0.25625,
                 prefill_loss_mean_pct=20)
    assert_cells(one(work, "overhead_runs", run="in/r1"), decode_loss_pct=-1,
                 probe_load_pct=100 * 0.3 / ((5 + 100 / 10.1) * 2))
    assert_cells(one(work, "metrics", metric="decode_loss"), name="Timing only", unit="%",
                 better="lower", value=2.5625)
    assert "Each baseline is a single number" in work.text("report/summary.md")


def test_rounding_errors_break_no_tie(work):
    add_runs(work, "r", [0.4, 0.2, 0.3, 0.1, 0.05])
    work.write("in/b.csv", HEADER + "m,2,20,0.3\n")
    report(work)
    # Ranks -1.5, 1.5, 3 and 4: of 16 choices of sign, 3 have a negative sum of 1.5 or less.
    assert_cells(one(work, "overhead_summary", model=""), decode_p=2 * 3 / 16)


@pytest.mark.parametrize("origin", ["CSV", "untraced runs", "list", "map"])
def test_spread_of_baselines_reaches_interval_and_test(work, origin):
    repeats, speeds = [9.8, 10, 10.2], [9.7, 9.75, 9.8, 9.65, 9.72, 9.78, 9.69]
    add_runs(work, "r", speeds)
    entry = f"prefill_speed: 20, decode_speed: {repeats}"
    if origin == "CSV":
        work.write("in/b.csv", HEADER + "".join(f"m,2,20,{speed}\n" for speed in repeats))
    elif origin == "untraced runs":
        add_runs(work, "plain", repeats, trace=None)
    else:
        setting = f"[{{model: m, threads: 2, {entry}}}]" if origin == "list" else \
            f"{{m: {{2: {{{entry}}}}}}}"
        work.write("in/benchfolio.yaml", f"overhead:\n  baselines: {setting}\n")
    report(work)
    losses = [10 * (10 - speed) for speed in speeds]
    mean = statistics.mean(losses)
    parts = [(stats.sem(losses) ** 2, 6), ((statistics.mean(speeds) * stats.sem(repeats)) ** 2, 2)]

    def margin(alpha):
        return sum(v * stats.t.isf(alpha / 2, freedom) for v, freedom in parts) / \
            math.sqrt(sum(v for v, _ in parts))
    assert_cells(one(work, "overhead_summary", model=""), n=7, decode_p_wilcoxon=2 / 2**7,
                 decode_loss_ci_low_pct=mean - margin(0.05), decode_verdict="within noise",
                 decode_p=optimize.brentq(lambda alpha: margin(alpha) - mean, 1e-6, 1),
                 decode_single_baseline_runs=0)


def test_each_experiment_takes_the_nearest_baseline(work):
    for machine, speed in (("a", 10), ("b", 20)):
        add_run(work, f"{machine}/exp/r", 9)
        work.write(f"in/{machine}/b.csv", HEADER + f"m,2,20,{speed}\n")
    report(work)
    assert decode_losses(work) == pytest.approx([10, 55])
    report(work, "--set 'overhead.baselines={m: {2: {prefill_speed: 20, decode_speed: 12}}}'")
    assert decode_losses(work) == pytest.approx([25, 25])
    assert [row["runs"] for row in work.table("overhead_baselines")] == ["2", "0", "0"]


def test_runs_in_different_folders_share_one_baseline(work):
    add_run(work, "exp/near", 9)
    add_run(work, "far", 9)
    add_runs(work, "exp/plain", [9.9, 10.1], trace=None)
    report(work)
    assert_cells(one(work, "overhead_baselines"), runs=2, decode_n=2, decode_tok_s=10)
    assert codes(work) == ["borrowed-baseline"]


def test_baselines_of_a_nested_experiment_stay_its_own(work):
    for folder, speed in (("", 10), ("other/", 20)):
        add_run(work, f"{folder}exp/r", 9)
        work.write(f"in/{folder}b.csv", HEADER + f"m,2,20,{speed}\n")
    report(work)
    assert decode_losses(work) == pytest.approx([10, 55])
    assert not codes(work)


def test_group_by_splits_sets_and_their_baselines(work):
    for tokens, speed in ((10, 10), (400, 8)):
        add_run(work, f"plain{tokens}", speed, tokens=tokens, trace=None)
        add_run(work, f"r{tokens}", 7.6, tokens=tokens, trace={"target_iter": 3})
    report(work, "--set 'overhead.group_by=[llama-cli.n_tokens, target_iter]'")
    for tokens, loss in ((10, 24), (400, 5)):
        row = one(work, "overhead_summary", model="", group=f"n_tokens = {tokens}, target_iter = 3")
        assert_cells(row, decode_loss_mean_pct=loss)
    assert not codes(work)


def test_baseline_of_another_workload_is_pointed_out(work):
    add_run(work, "plain", 10, tokens=10, trace=None)
    add_run(work, "r", 9, tokens=400)
    report(work)
    assert codes(work) == ["other-workload"]
    assert_cells(one(work, "overhead_runs"), decode_loss_pct=10)


def test_only_keys_that_are_asked_for_reach_the_report(work):
    for build in ("old", "new"):
        add_run(work, build, 9, model="/home/kim/m.gguf",
                trace={"token": "hunter2", "lib": f"/home/kim/{build}/libllama.so"})
    work.run("report in --formats html,csv,json,md --set 'overhead.group_by=[trace, trace.lib]'")
    assert "unknown-group-key" in codes(work)
    assert len({row["group"] for row in work.table("overhead_runs")}) == 2
    for name, content in work.snapshot().items():
        assert b"hunter2" not in content and b"kim" not in content, name
        assert str(work.folder).encode() not in content, name


def test_models_limit_only_the_pooled_rows(work):
    add_runs(work, "a", [9, 9.2], model="a1")
    add_runs(work, "b", [5], model="b1")
    work.write("in/b.csv", HEADER + "a1,2,20,10\nb1,2,20,10\n")
    report(work, "--set 'overhead.models=[a*, typo]'")
    assert_cells(one(work, "overhead_summary", model=""), n=2, decode_loss_mean_pct=9)
    assert_cells(one(work, "overhead_summary", model="b1"), n=1, decode_loss_mean_pct=50,
                 decode_loss_sd_pct="")
    assert codes(work) == ["unknown-model"]


def test_holm_and_the_runs_needed(work):
    work.write("in/b.csv", HEADER + "m,2,20,10\n")
    add_runs(work, "a", [9.1, 9.2, 9.3, 9.4, 9.5])
    assert "in 5 runs, but the test needs at least 6" in work.run("overhead in").stdout
    add_runs(work, "b", [8 + i / 10 for i in range(8)], trace={"open_perf": True})
    report(work)
    assert_cells(one(work, "overhead_summary", model="", counters="true"), decode_p=2 / 2**8,
                 decode_p_holm=4 / 2**8, decode_verdict="slower")
    assert_cells(one(work, "overhead_summary", model="", counters="false"), decode_p_holm=0.0625,
                 decode_verdict="too few runs", runs_needed=7)


def test_flag_cost_comes_from_matching_configurations_alone(work):
    work.write("in/b.csv", HEADER + "m,2,20,10\nm,4,20,10\n")
    add_runs(work, "off", [9.9, 9.8, 9.85])
    add_runs(work, "on", [9.6, 9.7], trace={"open_perf": True})
    add_runs(work, "unmatched", [5], threads=4, trace={"open_perf": True})
    add_runs(work, "two", [6], trace={"structrual_info": True, "ring_buffer": False})
    report(work)
    error = 2 / stats.ttest_ind([4, 3], [1, 2, 1.5]).statistic
    assert_cells(one(work, "overhead_flags"), flag="counters", pairs=1, runs=5, decode_cost_pct=2,
                 decode_cost_ci_high_pct=2 + stats.t.isf(0.025, 3) * error)


def test_flag_cost_without_repeats_is_a_paired_comparison(work):
    work.write("in/b.csv", HEADER + "".join(f"m,{threads},20,10\n" for threads in (1, 2, 3)))
    for threads, off, on in ((1, 9.9, 9.8), (2, 9.5, 9.3), (3, 9.0, 8.4)):
        add_run(work, f"off{threads}", off, threads=threads, trace={"activated_ops": [26]})
        add_run(work, f"on{threads}", on, threads=threads)
    report(work)
    assert_cells(one(work, "overhead_flags"), flag="all_ops", decode_cost_pct=3,
                 decode_cost_ci_low_pct=stats.t.interval(0.95, 2, 3, stats.sem([1, 2, 6]))[0])
    assert_cells(one(work, "overhead_threads", all_ops="true", threads="3"),
                 decode_loss_mean_pct=16)


def program(name, time_ns=None, calls=None):
    fields = {"name": name, "run_time_ns": time_ns, "run_cnt": calls}
    return {key: value for key, value in fields.items() if value is not None}


def test_cut_probe_names(work):
    add_run(work, "r", 10, programs=[
        program("llama_decode_st", 500, 2), program("ggml_compute_fo", 3000, 10),
        program("ggml_compute_fo", 1000, 10), program("llama_decode_en"), program(None, 7, 7),
        program("ggml_compute", 9, 9), program("sched_switch", 9, 9)])
    report(work)
    assert_cells(one(work, "overhead_runs"), probe_time_ns=4500, probe_calls=22)
    assert_cells(one(work, "overhead_probes", probe="llama_decode_start"), ns_per_call=250)
    assert_cells(one(work, "overhead_probes", probe="ggml_compute_forward_*"), ns_per_call=200)
    assert codes(work) == ["no-baseline"]
    report(work, "--set overhead.probes=ggml_compute_forward_end")
    assert "ambiguous-probe" in codes(work)
    report(work, "--set 'overhead.probes=sched_*'")
    assert_cells(one(work, "overhead_runs"), probe_time_ns=9)


@pytest.mark.parametrize("listing, status, code", [
    ("", 0, "no-bpf-listing"),
    (None, 0, "no-bpf-listing"),
    ("[]", 0, "no-bpf-listing"),
    ('[{"error": "not permitted"}]', 0, "no-bpf-listing"),
    ('[{"name": "llama_decode_start", "run_time_ns": 1', 3, "no-bpf-listing"),
    (json.dumps([BUSY_PROBE, program("llama_decode_end", -5, 1)]), 3, "no-bpf-listing"),
    (json.dumps([program("llama_decode_start")]), 0, "no-bpf-statistics"),
    (json.dumps([program("llama_decode_start", 0, 0)]), 0, "no-bpf-statistics"),
    (json.dumps([program("other", 5, 1)]), 0, "no-probes"),
])
def test_probe_load_is_missing_and_never_zero(work, listing, status, code):
    add_run(work, "r", 9)
    work.write("in/b.csv", HEADER + "m,2,20,10\n")
    path = work.write("in/r/bpftool_prog.json", listing or "")
    if listing is None:
        path.unlink()
    stderr = report(work, status=status).stderr
    assert_cells(one(work, "overhead_runs"), decode_loss_pct=10, probe_load_pct="", probe_calls="")
    assert codes(work) == [code]
    assert ("kernel.bpf_stats_enabled" in stderr) == (code == "no-bpf-statistics")


@pytest.mark.parametrize("trace", [(), None], ids=["traced", "untraced"])
@pytest.mark.parametrize("name, content", [
    ("metrics.json", ""), ("metrics.json", '{"prefill_sp'), ("metrics.json", None),
    ("metrics.json", b"\0\1\2"), ("metrics.json", '{"prefill_speed": 20, "decode_speed": 0}'),
    ("metrics.json", '{"prefill_speed": NaN, "decode_speed": 9}'),
    ("config/config.json", ""), ("config/config.json", '{"lla'), ("config/config.json", None),
    ("config/config.json", '{"llama-cli": {"model": "m", "n_threads": 1.5}}'),
    ("config/config.json", '{"llama-cli": {"model": "m", "n_threads": 2}, "trace": {}}'),
])
def test_broken_run_is_an_error_and_costs_only_itself(work, trace, name, content):
    add_run(work, "good", 9)
    add_run(work, "bad", 5, trace=trace)
    path = work.write(f"in/bad/{name}", content or "")
    if content is None:
        path.unlink()
    report(work, status=3)
    assert_cells(one(work, "overhead_runs"), run="in/good", decode_loss_pct="")
    path = one(work, "diagnostics", severity="error")["path"]
    assert path.startswith("in/bad/") if content is None else path == f"in/bad/{name}"


def test_sample_is_clean_and_is_drawn_beside_an_earlier_run(work):
    work.run(["report", SAMPLES / "overhead", "--strict", "-o", "before"])
    assert {row["decode_verdict"] for row in work.table("overhead_summary", "before")
            if not row["model"]} == {"slower"}
    work.run(["report", SAMPLES / "overhead", "--baseline", "before/results.json"])
    section = work.text("report/index.html").split('id="overhead"')[1]
    assert section.count(">baseline<") >= 6 and "Baseline run (%)" in section


def edit_config(work, run, section, **values):
    path = next((work.folder / "in" / run / "config").iterdir())
    config = json.loads(path.read_text())
    config[section].update(values)
    path.write_text(json.dumps(config))


def test_repeats_that_differ_in_an_unknown_setting_are_pointed_out(work):
    add_run(work, "base", 10, trace=None)
    for number, name in enumerate("abc"):
        add_run(work, name, 9)
        edit_config(work, name, "llama-cli", seed=number)
    report(work)
    assert "unlike-repeats" not in codes(work)

    edit_config(work, "b", "trace", sample_every=77001)
    edit_config(work, "c", "llama-cli", n_gpu_layers=77002)
    report(work)
    message = one(work, "diagnostics", code="unlike-repeats")["message"]
    assert message.endswith("differ in trace.sample_every and llama-cli.n_gpu_layers")

    report(work, "--set overhead.group_by=[sample_every,n_gpu_layers]")
    assert "unlike-repeats" not in codes(work)


def test_impossible_results_are_warned_of(work):
    add_run(work, "base", 10, trace=None)
    add_run(work, "fast", 21, programs=[program("llama_decode_end", 1e15, 10)])
    report(work)
    assert {"impossible-speed", "impossible-probe-load"} <= set(codes(work))


def test_tracked_results_have_dimensions(work):
    add_run(work, "base", 10, trace=None)
    add_run(work, "traced", 9)
    report(work, "--set overhead.group_by=[n_tokens]")
    metric = one(work, "metrics", metric="decode_loss")
    assert metric["series"] == "overhead/Timing only, n_tokens = 100/decode_loss"
    assert metric["dimensions"] == ("variant=Timing only, structure=off, counters=off, all_ops=on, "
                                    "perf_buffer=off, n_tokens=100")
