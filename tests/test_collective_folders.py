"""Collectives and op profiles: what a whole folder shows. All data is made up."""

import itertools

import pytest

SIZES = [2**power for power in range(20, 31, 2)]


def nccl_log(gb_s, ranks=2):
    """The same bandwidth at every size."""
    lines = ["# Collective test starting: sendrecv_perf"]
    lines += [f"#  Rank {rank} Group 0 Pid 1 on h device {rank} [0x1b] Card9"
              for rank in range(ranks)]
    lines += [f"{size} {size // 4} float sum -1 {size / gb_s / 1000:.2f} {gb_s:.2f} {gb_s:.2f} 0"
              for size in SIZES]
    return "\n".join(lines) + "\n"


def osu_log(us, title="MPI"):
    rows = "".join(f"{size} {us * (1 + size // 1024):.2f}\n" for size in (4, 1024, 4096, 65536))
    return f"# OSU {title} Allreduce Latency Test v5.7\n# Size       Avg Latency(us)\n{rows}"


def kernel_totals(**calls_and_ns):
    rows = "".join(f'"{name}",{calls},{ns},{ns // calls},1\n'
                   for name, (calls, ns) in calls_and_ns.items())
    return f'"Name","Calls","TotalDurationNs","AverageNs","Percentage"\n{rows}'


def findings(work, files, flags=""):
    for name, text in files.items():
        work.write(f"in/{name}", text)
    work.run(f"report in --formats csv,md {flags}")
    return [{**row, "text": row["text"].replace("\xa0", " ")} for row in work.table("findings")]


def kinds(rows):
    return [row["kind"] for row in rows]


def pair_logs(nodes, bad, name="{}_{}.log"):
    return {name.format(a, b): nccl_log(30 if {a, b} & set(bad) else 50)
            for a, b in itertools.combinations(nodes, 2)}


@pytest.mark.parametrize("fast, slow", [("tuned.log", "plain.log"), ("x/a.log", "y/a.log"),
                                        ("node1.log", "node2.log"), ("qps12.log", "qps3.log")])
def test_two_logs_are_compared_without_a_flag(work, fast, slow):
    first = findings(work, {fast: nccl_log(90), slow: nccl_log(30)})[0]
    assert first["kind"] == "comparison" and first["figure"]
    assert float(first["ratio"]) == pytest.approx(3)


def test_types_are_cases_and_no_rivals(work):
    rows = findings(work, {f"{name}.log": nccl_log(gb_s)
                           + nccl_log(4 * gb_s).replace("float", "half")
                           for name, gb_s in [("ash", 20), ("elm", 10)]})
    assert [(row["best"], row["ratio"]) for row in rows if row["kind"] == "comparison"] == [
        ("ash", "2")]


def test_other_rank_counts_are_scaling_and_no_rivals(work):
    rows = findings(work, {"small.log": nccl_log(90, ranks=2), "big.log": nccl_log(30, ranks=8)})
    assert "comparison" not in kinds(rows)
    assert "falls from 90.0 GB/s on 2 ranks to 30.0 GB/s on 8 ranks" in rows[0]["text"]


@pytest.mark.parametrize("nodes, bad, words", [
    ("k1 k2 k3", "k3", "Node k3 is slow: both pairs"),
    ("k1 k2 k3 k4 k5 k6 k7", "k2 k4 k7", "Nodes k2, k4 and k7 are slow: all 15 pairs"),
    ("gpu-a-01 gpu-a-02 gpu-a-03 gpu-a-04 gpu-a-05", "gpu-a-02", "Node gpu-a-02 is slow"),
])
def test_the_node_that_slow_pairs_share_is_the_headline(work, nodes, bad, words):
    first = findings(work, pair_logs(nodes.split(), bad.split()))[0]
    assert first["text"].startswith(words) and "60% of the speed" in first["text"]
    assert first["figure"]


def test_one_slow_pair_blames_no_node(work):
    files = {**pair_logs(["k1", "k2", "k3", "k4"], []), "k2_k4.log": nccl_log(10)}
    assert findings(work, files)[0]["text"].startswith("1 of 6 pairs of nodes is slow: k2 + k4.")


def test_anonymous_names_no_node(work):
    rows = findings(work, pair_logs(["secret1", "secret2", "secret3", "secret4"], ["secret2"]),
                    "--anonymous")
    assert rows[0]["text"].startswith("3 of 6") and "secret" not in str(rows)


def test_a_slow_host_among_few(work):
    speeds = {"ash": 50, "elm": 50, "fir": 20, "oak": 51}
    rows = findings(work, {f"{host}.log": nccl_log(gb_s) for host, gb_s in speeds.items()})
    assert rows[0]["text"].startswith("1 of 4 series is slow: fir.")


@pytest.mark.parametrize("names", ["ring tree nvls", "algo1 algo2 algo3"])
def test_a_worse_setting_is_no_fault(work, names):
    speeds = dict(zip(names.split(), (50, 20, 80)))
    rows = findings(work, {f"{name}.log": nccl_log(gb_s) for name, gb_s in speeds.items()})
    assert rows[0]["kind"] == "comparison" and rows[0]["best"] in ("nvls", "3")
    assert not any(row["slow"] == "true" for row in work.table("collective_groups"))


def test_unlike_runs_have_no_band(work):
    files = {f"{nodes}nodes/{name}.out": osu_log(nodes * factor, title)
             for nodes in (2, 3, 6, 12, 24) for name, title, factor in
             [("a", "MPI", 1), ("b", "MPI-CUDA", 9)]}
    rows = findings(work, files)
    assert "rises from 2.00 µs on 2 nodes to 24.0 µs on 24 nodes" in rows[0]["text"]
    assert {row["in_band"] for row in work.table("collective_groups")} == {"false"}


def test_each_setting_of_a_fleet_has_its_own_band(work):
    findings(work, {f"{name}/host{host:02}.log": nccl_log(gb_s)
                    for name, gb_s in [("ring", 50), ("tree", 20)] for host in range(1, 10)})
    assert {(row["count"], row["busbw_gb_s"]) for row in work.table("collective_bands")} == {
        ("9", "50"), ("9", "20")}


def test_time_stamps_hide_no_folder(work):
    rows = findings(work, {"ofi/t_202601010900.out": osu_log(4),
                           "ofi/t_202601020900.out": osu_log(4),
                           "ucx/t_202601030900.out": osu_log(2)})
    assert (rows[0]["best"], rows[0]["against"], rows[0]["ratio"]) == ("ucx", "ofi", "2")
    assert [row["label"] for row in work.table("collective_series")] == [
        "ofi, 202601010900", "ofi, 202601020900", "ucx"]


def test_a_template_names_the_parts(work):
    work.write("in/benchfolio.yaml", 'inputs: {paths: ["{nodes}.out"]}\n')
    first = findings(work, {"1.out": osu_log(2), "2.out": osu_log(5), "3.out": osu_log(7)})[0]
    assert (first["kind"], first["dimension"]) == ("scaling", "nodes")


def test_dated_logs_give_a_trend(work):
    rows = findings(work, {f"2026-02-0{day}.log": nccl_log(gb_s)
                           for day, gb_s in [(1, 60), (2, 60), (3, 60), (4, 30)]})
    assert (rows[0]["kind"], rows[0]["ratio"]) == ("trend", "2")


def test_long_names_stay_apart(work):
    name = "a_long_name_of_a_cluster_and_its_{}_fabric_with_many_more_words_after.log"
    findings(work, {name.format("north"): nccl_log(90), name.format("south"): nccl_log(30)},
             "--set collectives.reference=*north*")
    text = work.table("findings")[0]["text"]
    assert "north" in text and "south" in text


def test_a_slow_link_leads_the_page(work):
    rows = "".join(f" {row}" + "".join(
        "       N/A" if row == column else f"{40 if (row, column) == (1, 2) else 200:10.2f}"
        for column in range(4)) + "\n" for row in range(4))
    log = ("nvbandwidth Version: v0.7\n\nRunning device_to_device_memcpy_read_ce.\n"
           "memcpy CE GPU(row) -> GPU(column) bandwidth (GB/s)\n"
           f"           0         1         2         3\n{rows}\n")
    first = findings(work, {"links.log": log, "old.log": nccl_log(9), "new.log": nccl_log(30)})[0]
    assert first["text"].startswith("1 link is slow") and first["figure"]


def test_profiles_of_the_same_work_are_compared(work):
    first = findings(work, {"up_fused.csv": kernel_totals(gemm=(10, 6000), norm=(10, 2000)),
                            "up_split.csv": kernel_totals(gemm=(10, 9000), norm=(10, 3000))})[0]
    assert (first["analysis"], first["best"], first["ratio"]) == ("ops", "fused", "1.5")
    assert "gemm, from 9.00 µs to 6.00 µs" in first["text"] and first["figure"]


def test_profiles_on_more_threads_are_scaling(work):
    rows = findings(work, {f"threads{n}.csv": kernel_totals(gemm=(10, 12000 // n))
                           for n in (1, 2, 4)})
    scaling = next(row for row in rows if row["kind"] == "scaling")
    assert (scaling["analysis"], scaling["best"], scaling["ratio"]) == ("ops", "4", "4")


def test_dated_profiles_give_a_trend(work):
    rows = findings(work, {f"2026-03-0{day}.csv": kernel_totals(gemm=(10, 3000 * day))
                           for day in (1, 2, 3)})
    assert rows[0]["text"].startswith("Op time got 3.00× worse from 1 March 2026 to 3 March 2026")


@pytest.mark.parametrize("other", [{"conv": (10, 9000), "fill": (10, 1000)},
                                   {"gemm": (20, 12000), "fill": (20, 2000)}])
def test_profiles_of_other_work_are_not(work, other):
    rows = findings(work, {"old.csv": kernel_totals(gemm=(10, 6000), fill=(10, 1000)),
                           "new.csv": kernel_totals(**other)})
    assert kinds(rows) == ["summary"] and rows[0]["figure"]


def test_machines_on_equal_nodes_say_that_their_ranks_differ(work):
    first = findings(work, {f"{machine}/nodes{nodes}.log": nccl_log(gb_s, ranks=nodes * gpus)
                            for machine, gpus, gb_s in [("ash", 3, 60), ("elm", 5, 30),
                                                        ("fir", 6, 10)]
                            for nodes in (2, 4)})[0]
    assert first["best"] == "ash" and first["text"].endswith("different numbers of ranks.")


def test_a_change_of_device_is_no_trend(work):
    rows = findings(work, {f"2026-02-0{day}.log": nccl_log(gb_s).replace("Card9", card)
                           for day, gb_s, card in [(1, 60, "Card9"), (2, 60, "Card9"),
                                                   (3, 60, "Card9"), (4, 30, "Card5")]})
    assert rows and "trend" not in kinds(rows)


def test_a_comparison_across_devices_names_them(work):
    first = findings(work, {"tuned.log": nccl_log(90),
                            "plain.log": nccl_log(30).replace("Card9", "Card5")})[0]
    assert first["kind"] == "comparison"
    assert first["text"].endswith("different devices: Card5 and Card9.")
