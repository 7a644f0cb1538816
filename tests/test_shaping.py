"""Steps, formulas and datasets, on made-up tables. Expected values come from plain Python."""

import csv
import io
import json
import math
import re
import statistics

import numpy as np
import pytest
import yaml

from harness import ROOT

RUNS = """\
system,load,threads,time_ms,rss_mb
old,read,1,80,10
old,read,2,50,12
old,write,1,200,
new,read,1,20,30
new,read,2,16,34
new,write,1,250,31
"""
ROWS = [{key: int(cell) if cell.isdigit() else cell or None for key, cell in row.items()}
        for row in csv.DictReader(io.StringIO(RUNS))]
SIZES = "load,size_mb\nread,400\nwrite,100\n"


def configure(work, settings, status=0, flags="", **tables):
    """Makes the data files from t.csv and any other `tables`, and returns the messages."""
    for name, text in {"t": RUNS, **tables}.items():
        work.write(f"in/{name}.csv", text)
    work.write("in/benchfolio.yaml", settings)
    return work.run(f"report in --formats csv {flags}", status).stderr


def dataset(*steps):
    """The first step is on line 5."""
    return "datasets:\n  d:\n    data: t.csv\n    steps:\n" + "".join(
        f"      - {step}\n" for step in steps)


def as_value(cell):
    try:
        return float(cell)
    except ValueError:
        return {"": None, "true": True, "false": False}.get(cell, cell)


def columns_of(work, name="datasets/d"):
    rows = work.table(name)
    return {key: [as_value(row[key]) for row in rows] for key in rows[0]} if rows else {}


def shape(work, *steps, **tables):
    configure(work, dataset(*steps), **tables)
    return columns_of(work)


def derive(work, formula, name="r", **tables):
    return shape(work, f"derive: {{{name}: {json.dumps(formula)}}}", **tables)[name]


def refusal(work, *steps, **tables):
    return configure(work, dataset(*steps), status=2, **tables)


def numbers(work):
    return {row["name"]: (float(row["value"]), row["unit"]) for row in work.table("numbers")}


# ---- Steps ----

def test_filter(work):
    kept = shape(work, "filter: threads < 2 and system != 'old' or time_ms == 50")
    assert kept["time_ms"] == [50, 20, 250]


def test_a_filter_that_keeps_nothing_warns(work):
    assert "it keeps none of 6 rows" in configure(work, dataset("filter: threads > 9"))


def test_derive_adds_and_replaces_in_order(work):
    shaped = shape(work, "derive: {threads: 2 * threads, work: threads * time_ms}")
    assert list(shaped) == [*ROWS[0], "file", "work"]
    assert shaped["work"] == [2 * row["threads"] * row["time_ms"] for row in ROWS]


@pytest.mark.parametrize("name, function", [
    ("median", statistics.median), ("mean", statistics.mean), ("min", min), ("max", max),
    ("geomean", statistics.geometric_mean), ("sum", sum), ("count", len), ("sd", statistics.stdev),
    ("first", lambda values: values[0]), ("last", lambda values: values[-1]),
    ("p99.9", lambda values: np.percentile(values, 99.9))])
def test_summaries_skip_gaps(work, name, function):
    shaped = shape(work, f"summarize: {{by: [system], r: {name}(rss_mb)}}")
    assert shaped == {"system": ["old", "new"],
                      "r": pytest.approx([function([10, 12]), function([30, 34, 31])])}


def test_summarize_without_keys_and_over_its_own_results(work):
    shaped = shape(work, "summarize: {n: count(), total_s: sum(time_ms), each_ms: total_s / n}")
    assert shaped == {"n": [6], "total_s": [0.616], "each_ms": [pytest.approx(616 / 6)]}


def test_a_summary_outside_summarize_covers_the_table(work):
    assert derive(work, "time_ms / min(time_ms)") == [row["time_ms"] / 16 for row in ROWS]


def test_equal_amounts_are_one_group(work):
    table = "wait,n\n1.1 s,1\n1100 ms,2\n2 s,4\n"
    assert shape(work, "summarize: {by: [wait], n: sum(n)}", t=table)["n"] == [3, 4]


def test_join(work):
    shaped = shape(work, "join: {data: sizes.csv, on: [load]}", sizes=SIZES)
    assert shaped["size_mb"] == [{"read": 400, "write": 100}[row["load"]] for row in ROWS]
    assert set(shaped["file"]) == {"t"}


def test_a_row_without_a_match_has_gaps_and_gaps_match_nothing(work):
    messages = configure(work, dataset("join: {data: o.csv, on: rss_mb}"),
                         o="rss_mb,note\n10,a\n,b\n30.0,c\n")
    assert columns_of(work)["note"] == ["a", None, None, "c", None, None]
    assert "4 rows have no match in o.csv, first rss_mb=12" in messages


@pytest.mark.parametrize("own, other, expected", [
    ("k\n1100 ms\n2000 ms", "k,v\n2 s,1\n1.1 s,2", [2, 1]),
    ("k\n4KiB\n4kB", "k,v\n4000 B,1\n4096 B,2", [2, 1]),
    ("python\n3.10\n3.9", "python,v\n3.1,1\n3.10,2\n3.9,3", [2, 3])])
def test_join_keys_meet_by_value_and_versions_by_spelling(work, own, other, expected):
    own = "".join(f"{line},{'time_s' if not i else 1}\n" for i, line in enumerate(own.split("\n")))
    key = own.split(",")[0]
    assert shape(work, f"join: {{data: o.csv, on: {key}}}", t=own, o=other + "\n")["v"] == expected


def test_fold_converts(work):
    shaped = shape(work, "fold: {columns: [read_ms, write_s], into: [phase, time_us]}",
                   t="system,read_ms,write_s\na,2,3\nb,,0.5\n")
    assert shaped["phase"] == ["read_ms", "write_s"] * 2
    assert shaped["time_us"] == [2000, 3e6, None, 5e5]


def test_folded_values_of_unlike_units_keep_them(work):
    shaped = shape(work, "limit: 1", "fold: {columns: [time_ms, rss_mb], into: [what, amount]}")
    assert shaped["amount"] == ["80 ms", "10 MB"]


def test_pivot(work):
    shaped = shape(work, "filter: time_ms != 250", "pivot: {column: system, value: time_ms, "
                   "by: [load, threads]}", "derive: {saved_s: old - new}")
    assert shaped == {"load": ["read", "read", "write"], "threads": [1, 2, 1],
                      "old": [80, 50, 200], "new": [20, 16, None], "saved_s": [0.06, 0.034, None]}


def test_pivot_of_the_long_form_gives_each_column_its_unit(work):
    table = "name,metric,value,unit\na,took,500,ms\na,moved,2,GB\nb,took,4,s\nb,moved,600,MB\n"
    shaped = shape(work, "pivot: {column: metric, value: value}",
                   "derive: {rate_mb_s: moved / took}", t=table)
    assert shaped["rate_mb_s"] == pytest.approx([2000 / 0.5, 600 / 4])


def test_sort_is_stable_with_words_and_gaps_last(work):
    table = "name,time_ms\na,\nb,5\nc,OOM\nd,9\ne,5\n"
    assert shape(work, "sort: [-time_ms]", t=table)["name"] == list("dbeca")
    assert shape(work, "sort: time_ms", "limit: 3", t=table)["name"] == list("bed")


def test_sort_takes_numbers_within_texts_by_value(work):
    assert shape(work, "sort: name", t="name,time_s\nt16,1\nt2,2\nt100,3\n")["time_s"] == [2, 1, 3]


@pytest.mark.parametrize("more, expected", [
    ("steps: [{summarize: {by: [threads], time_ms: min(time_ms)}}, {sort: time_ms}]", [2, 1]),
    ("where: {threads: [2, 1]}, steps: [{sort: threads}]", [2, 1]),
    ("steps: [{filter: time_ms > 0}]", [1, 2])])
def test_order_of_categories(work, more, expected):
    configure(work, "figures:\n  f: {data: t.csv, mark: bar, x: threads, y: time_ms, "
              f"summary: min, {more}}}\n")
    assert columns_of(work, "figures/f")["x"] == expected


def test_datasets_build_on_each_other_in_any_order(work):
    configure(work, """\
datasets:
  ratios: {data: t.csv, where: {system: new}, steps: [{join: {data: base, on: [load, threads]}},
                                                      {derive: {speedup: base_ms / time_ms}}]}
  base: {data: t.csv, where: {system: old}, steps: [{derive: {base_ms: time_ms}}]}
numbers:
  Mean: {data: ratios, column: speedup, take: geomean}
""")
    assert numbers(work)["Mean"][0] == pytest.approx((80 / 20 * 50 / 16 * 200 / 250) ** (1 / 3))


def test_a_dataset_in_the_long_form_agrees_with_its_unit_column(work):
    shaped = shape(work, "derive: {value: 2 * value}", t="name,value,unit\na,3,s\nb,500,ms\n")
    assert list(zip(shaped["value"], shaped["unit"])) == [(6, "s"), (1000, "ms")]


def test_an_anonymous_dataset_has_no_real_names(work):
    table = "host,load,time_s\nkestrel7,a,1\nkestrel7,b,2\nosprey3,a,4\nosprey3,b,6\n"
    configure(work, dataset("filter: host != 'nobody' and (host == 'osprey3' or load == 'a')",
                            "derive: {label: \"concat(host, '/', load)\"}",
                            "pivot: {column: host, value: time_s, by: [label]}",
                            "derive: {twice: 2 * osprey3}"),
              flags="--anonymous --formats csv,json,html,md", t=table)
    assert columns_of(work)["twice"] == [None, 8, 12]
    assert [name for name, content in work.snapshot().items()
            if re.search(b"kestrel|osprey", content)] == []


@pytest.mark.parametrize("column", ["host", "file"])
def test_a_pattern_over_aliases_gets_a_warning(work, column):
    messages = configure(work, dataset(f"filter: match({column}, '(e)')"), flags="--anonymous",
                         t="host,time_s\nkestrel7,1\nosprey3,2\n")
    assert f"match sees the aliases in '{column}'" in messages


# ---- Formulas ----

@pytest.mark.parametrize("formula", [
    "-x ** 2 + 2 ** -y", "x // y - x % y", "(x + y) * 1_000.5 / 7e-1", "abs(x) + sqrt(y)",
    "ceil(x / y) - floor(x / y)", "log(y) + log2(y) + exp(x)", "min(x, y, 1) * max(x, y)",
    "x < y", "x <= 3", "x == 3", "x != 3", "x >= y", "x > y", "not x > 0 and y > 1 or y == 0.5"])
def test_formulas_agree_with_python(work, formula):
    pairs = [(3, 2), (-7, 3), (2.5, 0.5), (3, 3)]
    found = derive(work, formula, t="x,y\n" + "".join(f"{x},{y}\n" for x, y in pairs))
    assert found == pytest.approx([eval(formula, {**vars(math), "x": x, "y": y}) for x, y in pairs])


@pytest.mark.parametrize("formula, expected", [
    (r"match(name, '_t(\d+)')", [16, 4, None]),
    (r"number(match(name, '_t(\d+)')) + 1", [17, 5, None]),
    ("match(name, '^([a-z]+)_')", ["lru", "clock", None]),
    ("if(match(name, '(lru)'), 'kept', 'other')", ["kept", "other", "other"]),
    ("if(`hits in all` > 1, `hits in all`)", [None, None, 7]),
    ("concat(name, ':', `hits in all`)", ["lru_t16:1", None, "plain:7"]),
    ("hits in all != 1", [False, False, True]),
    ("not hits in all == 1", [False, True, True]),
    ("name < 'lru_t100'", [True, True, False])])
def test_texts_and_gaps(work, formula, expected):
    assert derive(work, formula, t="name,hits in all\nlru_t16,1\nclock_t4,\nplain,7\n") == expected


@pytest.mark.parametrize("formula, cause", [
    ("1 / x", "position 3: division by zero"), ("log(x)", "log needs a number above 0"),
    ("sqrt(x - 1)", "sqrt needs a number of at least 0"), ("exp(1000 - 999 * x)", "too large")])
def test_arithmetic_that_fails_is_a_gap_with_a_warning(work, formula, cause):
    messages = configure(work, dataset(f"derive: {{r: {formula}}}"), t="x,y\n0,1\n1,1\n")
    assert [value is None for value in columns_of(work)["r"]] == [True, False]
    assert cause in messages and "yaml:5: warning: datasets.d: step 1 (derive), r:" in messages


# ---- Units ----

AMOUNTS = "setup_ms,run_s,size_mb,cache_kib,records,power_w,load_pct\n500,2,300,4,8000,40,25\n"


@pytest.mark.parametrize("name, formula, expected", [
    ("r", "setup_ms + run_s", 2500), ("r", "run_s - setup_ms", 1.5),
    ("r", "run_s / setup_ms", 4), ("r", "max(setup_ms, run_s)", 2000),
    ("r", "if(run_s < setup_ms, setup_ms, run_s)", 2000), ("r", "size_mb / setup_ms", 0.6),
    ("r", "number(setup_ms) + number(size_mb)", 800),
    ("total_us", "setup_ms + run_s", 2.5e6), ("all_bytes", "size_mb + cache_kib", 300004096),
    ("time_s", "setup_ms / 1000", 0.5), ("size_gib", "size_mb / 1024", 300 / 1024),
    ("minutes", "run_s / 60", 2 / 60), ("time_s", "setup_ms * 3", 1.5),
    ("rate_gb_s", "size_mb / setup_ms", 0.6), ("records_per_s", "records / setup_ms", 16000),
    ("each_us", "run_s / records", 250), ("energy_j", "power_w * setup_ms", 20),
    ("busy_s", "setup_ms * load_pct / 100", 0.125),
    ("rate_mbps", "size_mb / run_s", 1200), ("rate_gbps", "8 * size_mb / run_s", 1.2),
    ("share_pct", "100 * setup_ms / run_s", 25), ("spread_s", "sqrt(setup_ms ** 2)", 0.5)])
def test_units_go_through_arithmetic(work, name, formula, expected):
    assert derive(work, formula, name, t=AMOUNTS) == [pytest.approx(expected)]


def test_rounding_in_a_conversion_decides_no_comparison(work):
    assert derive(work, "a_ms >= b_s and b_s == a_ms", t="a_ms,b_s\n1100,1.1\n") == [True]


def test_the_header_gives_the_unit_of_a_bare_number(work):
    shaped = shape(work, "filter: time_ms > 400", t="name,time_ms\na,1.5 s\nb,300\nc,500\n")
    assert shaped["name"] == ["a", "c"] and shaped["time_ms"][1] == 500


@pytest.mark.parametrize("step, table, warning", [
    ("filter: took > 1", "name,took\na,2 s\nb,3 ms\n", "1 is taken to be in s"),
    ("derive: {share_pct: setup_ms / run_s}", AMOUNTS, "not multiplied by 100")])
def test_doubtful_units_get_a_warning(work, step, table, warning):
    assert warning in configure(work, dataset(step), t=table)


def test_numbers_keep_the_unit_of_their_formula(work):
    configure(work, """\
numbers:
  Rate: {data: t.csv, column: size_mb / run_s}
  Setup: {data: t.csv, column: setup_ms}
  Run: {data: t.csv, column: run_s}
  Whole: {formula: Run + Setup}
""", t=AMOUNTS)
    assert numbers(work)["Rate"] == (150, "MB/s") and numbers(work)["Whole"] == (2.5, "s")


# ---- Failed runs ----

FAILING = "system,rep,records,time_s\na,1,8,2\na,2,8,timeout\na,3,8,4\nb,1,8,1\nb,2,8,\nb,3,8,2\n"


def test_a_failed_run_goes_through_arithmetic_and_summaries(work):
    shaped = shape(work, "derive: {rate: records / time_s}", "summarize: {by: system, "
                   "usual: median(rate), best: max(rate), finished: count(rate)}", t=FAILING)
    assert shaped == {"system": ["a", "b"], "usual": ["timeout", 6], "best": [4, 8],
                      "finished": [2, 2]}


@pytest.mark.parametrize("table", ["benchmarks", "metrics"])
def test_a_failed_result_is_no_mere_gap(work, table):
    settings = dataset("summarize: {all: sum(value), best: min(value)}").replace("t.csv", table)
    configure(work, settings, t="name,time_s\na,1\nb,OOM\nc,2\n")
    assert columns_of(work) == {"all": ["failed"], "best": [1]}


def test_a_filter_keeps_the_runs_that_finished(work):
    shaped = shape(work, "filter: time_s >= 0", "summarize: {by: system, r: mean(time_s)}",
                   t=FAILING)
    assert shaped["r"] == [3, 1.5]


def test_a_number_is_not_taken_from_the_runs_that_happened_to_finish(work):
    messages = configure(work, "numbers:\n  All: {data: t.csv, column: time_s, take: sum}\n",
                         status=2, t=FAILING)
    assert "there is no sum of 'time_s', since a run failed: timeout" in messages


# ---- Mistakes and limits ----

@pytest.mark.parametrize("step", [
    "filter: time_mss > 1", "derive: {r: 2 * time_mss}", "summarize: {r: sum(time_mss)}",
    "summarize: {by: [time_mss], r: count()}", "join: {data: t.csv, on: time_mss}",
    "fold: {columns: [time_mss], into: [a, b]}", "pivot: {column: time_mss, value: n}",
    "pivot: {column: load, value: time_mss}", "pivot: {column: load, value: n, by: time_mss}",
    "sort: [-time_mss]"])
def test_an_unknown_column_names_the_line_the_step_and_the_columns_there(work, step):
    messages = refusal(work, "summarize: {by: load, time_ms: min(time_ms), n: count()}", step)
    assert f"benchfolio.yaml:6: error: datasets.d: step 2 ({step.split(':')[0]})" in messages
    assert "t.csv after step 1 has no column 'time_mss'; the nearest is 'time_ms'" in messages
    assert "its columns are load, time_ms and n" in messages


@pytest.mark.parametrize("step, message", [
    ("filtre: threads > 1", "the nearest is 'filter'"),
    ("{limit: 1, sort: load}", "a step has one key"),
    ("filter: threads = 1", "a test for equality is written =="),
    ("filter: 1 < threads < 4", "comparisons are joined by and"),
    ("filter: system == 'old", "this quote is not closed"),
    ("filter: match(load, '(')", "in the pattern"),
    ("derive: {r: min(threads, 2)}", "put a formula that has a comma in double quotes"),
    ("derive: {r: cos(threads)}", "unknown function 'cos'"),
    ("derive: {r: load + 1}", "holds text such as 'read'"),
    ("derive: {r: time_ms + rss_mb}", "time_ms is in ms and rss_mb in MB"),
    ("filter: time_ms > rss_mb", "measure different things"),
    ("derive: {r_s: rss_mb}", "the formula gives MB, which does not convert to s"),
    ("summarize: {by: load, r: time_ms}", "a group has several values of 'time_ms'"),
    ("summarize: {by: load, load: count()}", "a summary needs another name"),
    ("summarize: {r: max(sum(time_ms))}", "one summary cannot stand in another"),
    ("join: {data: t.csv, on: [system, load]}", "several rows with system=old, load=read"),
    ("join: {data: t.csv}", "the key on is missing"),
    ("join: {data: d, on: load}", "the dataset 'd' is made from itself"),
    ("fold: {columns: [time_ms, rss_mb], into: [what, time_s]}", "does not convert to s"),
    ("fold: {columns: [time_ms], into: [load, v]}", "there is a column 'load' already"),
    ("pivot: {column: system, value: time_ms, by: load}", "rows have system=old and load=read"),
    ("limit: 1.5", "expected a whole number"),
    ("filter: " + "(" * 101 + "1" + ")" * 101, "nested more than 100 deep"),
    ("filter: " + "+".join(["threads"] * 1001), "more than 2000 terms"),
    (f"derive: {{r: \"concat({', '.join([repr('x' * 100)] * 41)})\"}}", "4096 bytes for a row"),
], ids=lambda value: value[:40])
def test_mistakes(work, step, message):
    messages = refusal(work, step)
    assert "benchfolio.yaml:5: error: datasets.d: step 1" in messages and message in messages


@pytest.mark.parametrize("step", [
    "sort: samples", "summarize: {by: samples, n: count()}", "pivot: {column: samples, value: n}",
    "join: {data: benchmarks, on: samples}"])
def test_samples_tell_no_rows_apart(work, step):
    messages = configure(work, dataset(step).replace("t.csv", "benchmarks"), status=2,
                         t="name,time_s\na,1\na,2\nb,3\nb,4\n")
    assert "the column 'samples' holds samples" in messages


def counting(rows):
    return "a,b,time_s\n" + "".join(f"{row},{row},1\n" for row in range(rows))


def test_a_pivot_that_would_explode_is_refused(work):
    messages = refusal(work, "pivot: {column: a, value: time_s, by: b}", t=counting(9000))
    assert "9,000 rows of 9,001 columns" in messages and "at most 20,000,000 cells" in messages


def test_folds_that_would_explode_are_refused(work):
    names = [f"c{i}" for i in range(300)]
    widen = "derive: {" + ", ".join(f"{name}: 1" for name in names) + "}"
    fold = f"fold: {{columns: [{', '.join(names)}], into: [k, v]}}"
    messages = refusal(work, widen, fold, widen, fold, t=counting(1000))
    assert "step 3 (derive): the result would have 300,000 rows of 306 columns" in messages


def test_a_join_may_not_multiply_samples(work):
    messages = refusal(work, "join: {data: benchmarks, on: name}", "summarize: {r: sum(samples)}",
                       t="name,time_s\n" + "a,1\n" * 5000)
    assert "step 1 (join): the result has more than the 20,000,000 cells and samples" in messages


@pytest.mark.parametrize("count, rows, message", [
    (300, 2, "at most 200 datasets"), (200, 40000, "together may have at most 20,000,000 cells")])
def test_too_many_datasets_are_refused_once(work, count, rows, message):
    settings = "datasets:\n" + "".join(f"  d{i}: {{data: t.csv}}\n" for i in range(count))
    messages = configure(work, settings, status=2, t="name,time_s\n" + "a,1\n" * rows)
    assert message in messages and messages.count("error:") == 1


def test_too_many_steps_are_refused(work):
    assert "a list of at most 100" in refusal(work, *["limit: 9"] * 101)


# ---- The manual ----

def test_the_manual_shows_what_its_examples_give(work):
    """A block that follows `NAME.csv`: is an input, or under data/ an output, rounded as shown."""
    page = (ROOT / "docs/shaping.md").read_text("utf-8")
    files = re.findall(r"`([\w/]+)\.csv`[^`]*\n```csv\n(.*?)```", page, re.DOTALL)
    settings = {}
    for block in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL):
        for section, entries in yaml.load(block, yaml.BaseLoader).items():
            settings.setdefault(section, {}).update(entries)
    inputs = {name: text for name, text in files if not name.startswith("data/")}
    assert "warning" not in configure(work, yaml.safe_dump(settings, sort_keys=False), **inputs)
    assert len(files) - len(inputs) == len(settings["datasets"]) + len(settings["figures"])
    for name, text in files:
        shown = list(csv.DictReader(io.StringIO(text)))
        for key in shown[0] if name not in inputs else []:
            assert columns_of(work, name.removeprefix("data/"))[key] == pytest.approx(
                [as_value(row[key]) for row in shown], rel=1e-3), (name, key)
