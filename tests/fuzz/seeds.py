"""seeds.py FOLDER TARGET [PATH...]: writes a target's first inputs and its dictionary.

They are made from samples/, the fixtures and the end-to-end cases, and from any PATHs given.
"""

import json
import re
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

import yaml

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import made_up_pprof  # noqa: E402
import test_compile_times as compile_times  # noqa: E402
from harness import FIXTURES, ROOT, SAMPLES, Workspace  # noqa: E402
from parser_seeds import FIGURE_TABLE, figures, parser_seeds  # noqa: E402

CONFIG = "benchfolio.yaml"
LONGEST_FILE = 8000
NIGHT = {"night/a.csv": "name,value,unit\nsort,2,ms\nsort,3,ms\nscan,5,ms\n"}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def pack(files):
    return b"".join(f"--- {name}\n".encode() + as_bytes(content).removesuffix(b"\n") + b"\n"
                    for name, content in files.items())


def head(path):
    content = path.read_bytes()
    is_whole = len(content) <= LONGEST_FILE
    return content if is_whole else content[:LONGEST_FILE].rpartition(b"\n")[0]


def files_below(path, pattern="*"):
    found = sorted(path.rglob(pattern)) if path.is_dir() else [path]
    return {str(p.relative_to(path.parent)): head(p) for p in found if p.is_file()}


def as_list(value):
    return value if isinstance(value, list) else [value]


def cases():
    """The files of each end-to-end case, and the settings that its command gives with --set."""
    for path in sorted([*ROOT.glob("tests/cases/*.yaml"), *ROOT.glob("formats/samples/*.yaml")]):
        for case in yaml.safe_load(path.read_text("utf-8")):
            files = dict(case.get("files", {}))
            for name in as_list(case.get("fixtures", [])):
                files.update(files_below(FIXTURES / name))
            run = case.get("run", "")
            words = shlex.split(run) if isinstance(run, str) else run
            yield files, [b.partition("=") for a, b in zip(words, words[1:]) if a == "--set"]


def sample_nights():
    """A little of each analysis's samples."""
    for folder in sorted(p for p in SAMPLES.iterdir() if p.is_dir() and p.name != "history"):
        if folder.name == "overhead":
            yield {**files_below(folder, "*.csv"), **files_below(folder, "*Gemma*_t[12]/**/*")}
        elif folder.name == "build-cost":
            yield {**files_below(folder, "*oe*"), **files_below(folder, ".ninja_log")}
        elif folder.name == "roofline":
            yield files_below(folder, "run1.log")
        else:
            yield dict(list(files_below(folder).items())[:2])


def configured_nights():
    for night in sample_nights():
        yield {CONFIG: (SAMPLES / CONFIG).read_bytes(), **night}


def formats_without_a_case():
    header = compile_times.event("Source", 10, 300, "/src/a.h")
    template = compile_times.event("InstantiateClass", 20, 50, "Fib<2>")
    yield {"a.cpp.json": compile_times.trace([header, template], beginningOfTime=1e15)}
    yield {"a.cpp.json": compile_times.trace(compile_times.as_pairs([header]))}
    yield {"cargo-timing.html": compile_times.page(compile_times.FULL, "2026-01-01T00:00Z")}
    # A packed file ends in a line end, so the profile's last string does.
    yield {"cpu.pprof": made_up_pprof.cpu() + made_up_pprof.field(6, b"\n")}
    yield {"arch/naive.py": "def total(n_iter, n_p, n_obs):\n    return n_p\n", **NIGHT}


def readers(paths):
    yield from formats_without_a_case()
    yield from configured_nights()
    yield from (files for files, _ in cases() if files)
    for night in sample_nights():
        yield {**night, **{f"before/{name}": content for name, content in night.items()}}
    for path in [FIXTURES, SAMPLES / "benchmarks", SAMPLES / "collectives", *paths]:
        yield from ({name: content} for name, content in files_below(path).items())


def option_examples(work):
    """Each setting that `init` lists, as a configuration of its own."""
    work.run("init")
    section = None
    for line in work.text(CONFIG).splitlines():
        if found := re.fullmatch(r"(?:# ?)?(\w+):", line):
            section = found[1]
        elif found := re.fullmatch(r"[# ]+([a-z_0-9]+: .*)", line):
            yield section, f"{section}:\n  {found[1]}\n"


def configuration(work):
    yield from configured_nights()
    for files, settings in cases():
        tree = {}
        for key, _, value in settings:
            section, _, rest = key.partition(".")
            tree.setdefault(section, []).append(f"  {rest}: {value}\n")
        text = "".join(f"{section}:\n" + "".join(lines) for section, lines in tree.items())
        if CONFIG in files or text:
            yield {CONFIG: files.get(CONFIG, text), **files}
    yield from ({CONFIG: text, "a.csv": FIGURE_TABLE} for text in figures())
    nights = {next(iter(night)).split("/")[0].replace("-", "_"): night
              for night in sample_nights() if night}
    for section, text in option_examples(work):
        yield {CONFIG: text, **nights.get(section, NIGHT),
               **({"draw": ""} if section == "report" else {})}


def templates():
    for path in sorted((ROOT / "templates").iterdir()):
        files = {path.name: path.read_bytes(), **NIGHT}
        if path.suffix in (".html", ".css", ".yaml"):
            yield files
        if path.suffix in (".xml", ".yaml"):
            yield {**files, "draw": ""}
    yield {"page.html": "{{=<% %>=}}<%#labels%>\n <%>cell.html%>\n<%&key%><%/labels%>", **NIGHT}


def history(work, paths):
    rows = "run,date,commit,name,value,unit\n" + "".join(
        f"r{day},2025-12-{day:02},abc{day},sort,{2 + day // 9 + day % 3 / 50},ms\n"
        for day in range(1, 17))
    work.write("past.csv", rows)
    work.run("history import history past.csv")
    for name, content in NIGHT.items():
        work.write(name, content)
    work.run("report night --history history --formats json")
    runs = list(files_below(work.folder / "history").items())
    imports = [rows, work.run("history export history").stdout, work.text("report/results.json")]
    imports += [content for files, _ in cases() for name, content in files.items()
                if name.endswith(".js") or as_bytes(content).startswith(b"run,")]
    imports += [content[:1500] for path in paths for content in files_below(path).values()]
    for files in [dict(runs), dict(runs[-3:]), dict(runs[-1:]), *({"import": i} for i in imports)]:
        yield files
        yield {**files, **NIGHT}


def results(work):
    nights = [*configured_nights(), *[files for files, _ in cases() if files][::8]]
    for index, night in enumerate(nights):
        shutil.rmtree(work.folder / "in", ignore_errors=True)
        for name, content in night.items():
            work.write(f"in/{name}", content)
        baseline = "--baseline in" if index % 3 == 0 else ""
        if work.run(f"report in --formats json {baseline}", status=None).returncode == 0:
            stored = {"results.json": work.text("report/results.json")}
            yield stored
            extra = ["other.json", "before.json", "draw", None][index % 4]
            if extra:
                yield {**stored, extra: "" if extra == "draw" else stored["results.json"]}


def dictionary(target):
    """The short strings in the code that the target is about."""
    patterns = {"readers": ["readers/**/*.c"], "formula": ["table/formula.c", "table/query.c"],
                "settings": ["**/options.c", "**/analysis.c"],
                "figure": ["figure/*.c", "table/formula.c", "table/query.c"],
                "configuration": ["**/options.c", "**/analysis.c", "figure/*.c"],
                "templates": ["output/*.c", "draw/theme.c", "output/pdf/furniture.c"],
                "history": ["store/*.c", "**/past_runs.c"], "results": ["**/tables.c"]}
    if reader := next(ROOT.glob(f"src/readers/profiles/{target.replace('-', '_')}.c"), None):
        patterns[target] = [f"readers/profiles/{reader.name}"]
    tags = {"{{#", "{{/", "{{^", "{{>", "{{{", "}}"}
    words = tags if target in ("templates", "mustache") else set()
    if target in ("figure", "formula"):
        words.update(re.findall(r"\w+", FIGURE_TABLE), ["size", "metric", "value", "unit", "b.csv"],
                     ["_s", "_kib", "_pct", "_per_s", "_j", "1000", "1024", "by:", "on:"])
    for pattern in patterns.get(target, ["input/*.c"]):
        for path in (ROOT / "src").glob(pattern):
            for text in re.findall(r'"([^"\\\n]*)"', path.read_text("utf-8")):
                words.update(w for w in text.split("|") if 1 < len(w) < 30 and w.isascii())
    return "".join(json.dumps(word) + "\n" for word in sorted(words))


def main(folder, target, *paths):
    folder, paths = Path(folder), [Path(path).resolve() for path in paths]
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = Workspace(scratch)
        archives = {"readers": readers(paths), "configuration": configuration(work),
                    "templates": templates(), "history": history(work, paths),
                    "results": results(work)}
        if target in archives:
            seeds = map(pack, archives[target])
        else:
            seeds = map(as_bytes, parser_seeds([files for files, _ in cases()])[target])
        for index, seed in enumerate(seeds):
            (folder / "corpus" / f"seed-{index}").write_bytes(seed)
    (folder / "dictionary").write_text(dictionary(target))


if __name__ == "__main__":
    main(*sys.argv[1:])
