"""Profiles of call stacks beyond cases/profiles.yaml: pprof, extreme shapes and the flame graph."""

import gzip
import random
import re
import shutil

import pytest

import made_up_pprof
from browser import JENKINS_POLICY
from harness import ROOT, tool

STACKS = "main;load;read_file 20\nmain;compile;resolve;lookup 50\nmain;compile;emit 30\n"


def costs(work, event=None):
    return {row["function"]: (float(row["self"]), float(row["total"]))
            for row in work.table("profile_functions") if event in (None, row["event"])}


def drawings(work):
    return re.findall(r'<svg class="chart flame.*?</svg>', work.text("report/index.html"), re.S)


@pytest.mark.parametrize("content", [gzip.compress(made_up_pprof.cpu()), made_up_pprof.cpu(False)],
                         ids=["packed, in gzip", "single, plain"])
def test_pprof_is_known_by_its_content(work, content):
    work.write("in/capture", content)
    work.run("report in --formats csv --strict")
    assert costs(work) == {"main": (0.05, 1), "walk": (0.3, 0.8), "hash": (0.5, 0.5),
                           "[libcodec.so]": (0.15, 0.15)}
    assert work.table("profile_totals")[0]["samples"] == "100"
    assert work.table("profile_functions")[0]["line"] == "app.go:7"


def test_pprofs_default_type_leads_and_counts_are_not_tracked(work):
    work.write("in/heap.pb.gz", gzip.compress(made_up_pprof.heap()))
    work.run("report in --formats csv --strict")
    assert [(row["metric"], row["value"], row["unit"]) for row in work.table("metrics")] == [
        ("alloc_space", "13096", "B"), ("inuse_space", "4096", "B")]
    assert costs(work, "alloc_objects")["main"] == (0, 13)


def test_sampled_memory_does_not_regress_within_its_sampling_error(work):
    for folder, samples in ("before", 25), ("in", 29):
        work.write(f"{folder}/heap.pprof", made_up_pprof.profile(
            [("inuse_space", "bytes")], [("main cache", [samples << 19])],
            period=("space", "bytes", 1 << 19)))
    work.run("report in --baseline before --gate --formats csv")
    assert work.table("changes")[0]["verdict"] != "regressed"


@pytest.mark.parametrize("content, message", [
    (made_up_pprof.cpu()[:-3], r"error: at byte \d+ .* cut short"),
    (made_up_pprof.cpu() + made_up_pprof.field(2, made_up_pprof.message(5, 1)),
     r"error: at byte \d+ .* one value of each type"),
    (made_up_pprof.profile([("cpu", "nanoseconds")], [("a", [5]), ("b", [-5])]),
     "negative costs")], ids=["cut", "values", "difference"])
def test_unusable_pprof_says_why(work, content, message):
    work.write("in/cpu.pprof", content)
    assert re.search(message, work.run("profile in", status=3).stderr)


def test_deep_recursion_keeps_its_totals_and_its_leaf_in_view(work):
    work.write("in/a.folded", f"main;{'even;odd;' * 10000}leaf 7\nmain;{'f;' * 10000}g 3\n")
    work.run("report in --formats csv,html")
    assert costs(work) == {"main": (0, 10), "even": (0, 7), "odd": (0, 7), "leaf": (7, 7),
                           "f": (0, 3), "g": (3, 3)}
    assert all(">leaf</text>" in svg and ">g</text>" in svg for svg in drawings(work))


def test_call_graph_with_exponentially_many_paths(work):
    """Both functions of each layer call both of the next, and cost 1,000 themselves."""
    layers = 300
    lines = ["events: Ir"]
    for layer in range(layers):
        for side in "ab":
            lines += [f"fn={side}{layer}", "1 1000"]
            for callee in "ab" if layer + 1 < layers else "":
                cost = 500 * (layers - layer - 1)
                lines += [f"cfn={callee}{layer + 1}", "calls=1 1", f"1 {cost}"]
    work.write("in/a.callgrind", "\n".join(lines))
    work.run("report in --formats csv")
    assert costs(work) == {f"{side}{layer}": (1000, 1000 * (layers - layer))
                           for layer in range(layers) for side in "ab"}


def test_flame_graph_of_many_long_names_stays_small(work):
    rng = random.Random(1)
    names = [f"ns::Type<{'std::pair<int, a&>, ' * 6}{i}>::run" for i in range(3000)]
    work.write("in/a.folded", "".join(f"{';'.join(rng.sample(names, 25))} {rng.randint(1, 99)}\n"
                                      for _ in range(90)))
    work.run("report in --formats html")
    assert 50_000 < len("".join(drawings(work)).encode()) < 300_000


def test_flame_graph_is_vector_in_the_pdf_and_a_figure_of_its_own(work):
    work.write("in/app.folded", STACKS)
    work.run("report in --formats pdf --figures pdf")
    [figure] = (work.report / "figures").glob("*flame-app.pdf")
    for file in figure, work.report / "report.pdf":
        assert re.search(r"all · 100.samples.*main.*compile.*load", work.pdf_text(file), re.S)
        assert len(tool("pdfimages", "-list", file).splitlines()) == 2


def test_stored_results_draw_the_same_flame_graph(work):
    work.write("in/app.folded", STACKS)
    work.run("report in -o first --formats json,html")
    work.run("report first/results.json --formats html")
    assert len(drawings(work)) == 2
    assert all(svg in work.text("first/index.html") for svg in drawings(work))


def test_only_changes_beyond_sampling_error_are_coloured(work):
    work.write("before/app.folded", "main;slower 400\nmain;faster 900\nmain;steady 1000\n")
    work.write("in/app.folded", "main;slower 1200\nmain;faster 600\nmain;steady 1040\n")
    work.run("report in --baseline before --formats html")
    fills = {name: fill for fill, name in
             re.findall(r'class="f-([\w-]+)[^"]*"><title>(\w+)', drawings(work)[0])}
    assert re.fullmatch(r"change\d", fills["slower"]) and fills["faster"].startswith("change-")
    assert fills["steady"] == fills["main"] == "hairline"
    assert "slower +800<" in drawings(work)[0] and "faster −300<" in drawings(work)[0]


def test_anonymous_report_has_no_paths_from_frames(work):
    work.write("in/zanzibar.folded", "run (/home/ada/quokka/app.py:3);require::/srv/quokka/a.php;"
               "f (C:\\quokka\\b.py:1);tick file:///srv/quokka/m.js:1:2 5\n")
    work.write("in/callgrind.out.1", "cmd: /srv/quokka/app --key=wombat\nevents: Ir\n"
               "ob=/srv/quokka/app\nfl=/srv/quokka/m.c\nfn=0x10\n1 5\n")
    work.write("in/callgrind.out.2", "cmd: ./tool numbat\nevents: Ir\nfn=f\n1 5\n")
    work.run("report in --anonymous --formats html,csv,json,md --figures svg")
    assert len(drawings(work)) == 6
    for name, content in work.snapshot().items():
        assert not re.search(rb"quokka|zanzibar|wombat|numbat|/ada", name.encode() + content), name


BOXES = """Object.fromEntries([...document.querySelectorAll('.flame.on-wide rect')].map(box =>
  [(box.dataset.tip ?? box.textContent).split('\\n')[0], box.getBoundingClientRect().toJSON()]))"""


@pytest.mark.unsanitized
def test_flame_graph_zooms_and_searches_and_is_whole_without_the_script(work, browser, server):
    def shares():
        boxes = browser.evaluate(BOXES)
        return {name: round(box["width"] / boxes["all"]["width"], 2) for name, box in boxes.items()}

    work.write("in/app.folded", STACKS)
    work.run("report in --formats html")
    whole = {"all": 1, "main": 1, "compile": 0.8, "resolve": 0.5, "lookup": 0.5, "emit": 0.3,
             "load": 0.2, "read_file": 0.2}
    browser.open(server(work.report, JENKINS_POLICY) + "/index.html")
    assert shares() == whole

    browser.open(server(work.report) + "/index.html")
    box = browser.evaluate(BOXES)["resolve"]
    for kind in ("mousePressed", "mouseReleased"):
        browser.mouse(kind, box["left"] + 9, box["top"] + 9, "left")
    assert shares() == {**dict.fromkeys(whole, 1), "emit": 0, "load": 0, "read_file": 0}
    browser.press("Escape", 27)
    assert shares() == whole
    browser.evaluate("document.querySelector('.flame-search').focus()")
    browser.call("Input.insertText", text="LO")
    assert "70.0%" in browser.evaluate("document.querySelector('.flame-search + span').innerText")
    assert browser.complaints() == []


@pytest.mark.unsanitized
@pytest.mark.skipif(not shutil.which("valgrind"), reason="needs valgrind")
def test_the_recipe_for_instruction_counts_catches_two_percent(work):
    page = (ROOT / "docs/profiles.md").read_text("utf-8")
    recipe = re.search(r"## A gate on instruction counts.*?```shell\n(.*?)```", page, re.S)[1]
    *record, report = recipe.replace("\\\n", " ").splitlines()

    def night(day, rounds, status):
        source = work.write("bench.c", f"""
            static volatile int sink;
            static void steady(void) {{ for (int i = 0; i < 500000; i++) sink = i; }}
            static void tokenize(void) {{ for (int i = 0; i < {rounds}; i++) sink = i; }}
            int main(void) {{ steady(); tokenize(); }}""")
        tool("cc", "-g", source, "-o", work.folder / "bench")
        tool("sh", "-ec", "\n".join(record), cwd=work.folder)
        work.run(f"{report.removeprefix('benchfolio')} --date 2026-01-0{day} --formats csv,md",
                 status=status)

    night(1, 500_000, 4)
    night(2, 500_000, 0)
    night(3, 521_000, 1)
    [first, *_] = work.table("causes")
    assert first["part"] == "tokenize"
