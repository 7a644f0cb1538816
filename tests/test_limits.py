"""Past a limit comes a refusal that names its setting, within caps on memory and CPU time."""

import gzip
import resource

import pytest

from specimens import GOOD, json_text, read_inputs, statuses, values

MIB = 1 << 20
HEADER = "name,value,unit\n"
CATCH2 = '<?xml version="1.0"?>\n<Catch2TestRun name="a">\n'


def caps(memory_mib=400, cpu_s=20):
    def apply():
        resource.setrlimit(resource.RLIMIT_DATA, (memory_mib * MIB,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_s,) * 2)
    return apply


def bomb(start, filler, mib):
    """A small gzip file of `start` and then `mib` MiB of `filler`."""
    return gzip.compress(start.encode()) + gzip.compress(filler * (MIB // len(filler))) * mib


def with_member(text):
    return json_text({"a": 1}).replace("}\n]", f', "extra": {text}}}\n]')


# For each: the setting, a value of it that refuses the file, and a sound file with benchmark a.
SOUND_FILES = [
    ("max_file_mib", 0.001, "a.csv", HEADER + "a,1,s\n" * 200),
    ("max_unpacked_mib", 0.001, "a.csv.gz", gzip.compress((HEADER + "a,1,s\n" * 200).encode())),
    ("max_line_mib", 0.001, "a.csv", HEADER + "a,1,s" + " " * 1100 + "\n"),
    ("max_field_kib", 1, "a.csv", HEADER + "a,1,s\n" + "é" * 513 + ",1,s\n"),
    ("max_field_kib", 1, "a.json", json_text({"a": 1, "b" * 1025: 1})),
    ("max_document_mib", 0.001, "a.json", with_member('"' + "x" * 1100 + '"')),
    ("max_depth", 4, "a.json", with_member("[" * 8 + "]" * 8)),
]


@pytest.mark.parametrize("key, low, name, content", SOUND_FILES,
                         ids=[f"{case[0]} {case[2]}" for case in SOUND_FILES])
def test_limit_on_a_file_is_adjustable(work, key, low, name, content):
    work.write("in/good.csv", GOOD)
    work.write(f"in/{name}", content)
    assert f"inputs.{key} allows" in read_inputs(work, f"--set inputs.{key}={low}", 3).stderr
    assert values(work) == {"sound": 2.5}
    read_inputs(work)
    assert values(work)["a"] == 1


HUGE_FILES = {
    "endless line": ("max_line_mib", lambda: bomb(HEADER, b"x", 2000)),
    "endless quote": ("a quote opens", lambda: bomb(HEADER + '"', b"x" * 63 + b"\n", 2000)),
    "long name": ("max_field_kib", lambda: HEADER + "x" * 20 * MIB + ",1,s\n"),
    "deep JSON": ("max_depth", lambda: with_member("[" * MIB + "]" * MIB)),
    "deep XML": ("max_depth", lambda: CATCH2 + "<Section>" * MIB),
    "endless JSON": ("max_document_mib", lambda: bomb(with_member('"')[:-5], b"x", 2000)),
    "endless XML": ("max_document_mib", lambda: bomb(CATCH2, b"<a/>", 2000)),
    "endless gzip": ("max_unpacked_mib", lambda: bomb(GOOD, b" " * 1023 + b"\n", 2000)),
}


@pytest.mark.unsanitized
@pytest.mark.parametrize("kind", HUGE_FILES)
def test_huge_file_is_refused_within_caps(work, kind):
    cause, make = HUGE_FILES[kind]
    work.write("in/good.csv", GOOD)
    work.write("in/huge", make())
    options = "-j1 --set inputs.max_unpacked_mib=100 --set inputs.max_document_mib=50"
    errors = read_inputs(work, options, 3, preexec_fn=caps()).stderr
    assert errors.startswith("in/huge") and cause in errors and len(errors) < 1000
    assert statuses(work) == {"in/good.csv": "read", "in/huge": "failed"}


@pytest.mark.unsanitized
def test_file_over_the_default_size_is_not_read(work):
    work.write("in/good.csv", GOOD)
    with work.write("in/sparse.csv", GOOD).open("r+b") as file:
        file.truncate(65537 * MIB)
    assert "inputs.max_file_mib" in read_inputs(work, "-j1", 3, preexec_fn=caps()).stderr
    (work.folder / "in/sparse.csv").unlink()


@pytest.mark.unsanitized
@pytest.mark.parametrize("key, count", [("max_files", 30), ("max_series", 30000)])
def test_limit_on_the_run(work, key, count):
    for file in range(30):
        work.write(f"in/{file}.csv", HEADER + "".join(f"b{file}_{n},1,s\n" for n in range(1000)))
    errors = read_inputs(work, f"-j1 --set inputs.{key}={count - 1}", 2, preexec_fn=caps()).stderr
    assert f"inputs.{key} allows" in errors and not work.report.exists()
    read_inputs(work, f"-j1 --set inputs.{key}={count}", preexec_fn=caps())
    assert len(work.table("metrics")) == 30000


def test_deep_folders(work):
    work.write("in/good.csv", GOOD)
    work.write("in/" + "d/" * 70 + "a.csv", HEADER + "deep,1,s\n")
    assert "inputs.max_depth" in read_inputs(work).stderr
    assert set(values(work)) == {"sound"}
    read_inputs(work, "--set inputs.max_depth=80")
    assert set(values(work)) == {"sound", "deep"}


def test_deep_configuration(work):
    work.write("in/good.csv", GOOD)
    work.write("in/benchfolio.yaml", "report:\n  title: " + "[" * 100000)
    assert "in/benchfolio.yaml:2: error" in read_inputs(work, status=2).stderr


def test_template_depth(work):
    work.write("in/good.csv", GOOD)
    work.write("look/footer.html", "\n" + "{{#title}}" * 150 + "the core" + "{{/title}}" * 150)
    command = "report in --formats html --templates look"
    errors = work.run(command, 2).stderr
    assert "look/footer.html:2: error" in errors and "inputs.max_template_depth" in errors
    work.run(command + " --set inputs.max_template_depth=200")
    assert "the core" in work.text("report/index.html")


@pytest.mark.unsanitized
@pytest.mark.parametrize("text", ["", "x" * 10000], ids=["steps", "output"])
def test_template_that_multiplies(work, text):
    work.write("in/good.csv", GOOD)
    work.write("look/footer.html", "{{> 0}}")
    for level in range(40):
        work.write(f"look/{level}", "{{> %d}}" % (level + 1) * 2)
    work.write("look/40", text + "{{! the end }}")
    result = work.run("report in -j1 --formats html --templates look", 2, preexec_fn=caps(800))
    assert "repeats without end" in result.stderr


AWKWARD_FILES = {
    "a flood of bad rows": lambda: GOOD + "x\n" * 1000000,
    "many columns": lambda: f"name,value,unit{',c' * 20000}\n" + f"a,1,s{',0' * 20000}\n" * 5,
    "many repeats": lambda: HEADER + "".join(f"a,{n % 977 + 1},s\n" for n in range(100000)),
    "the longest names": lambda: HEADER + "".join(f"{n}{'W' * 65000},1,s\n" for n in range(30)),
    "colour codes alone": lambda: GOOD + "\x1b[0m" * 5000000,
}


@pytest.mark.unsanitized
@pytest.mark.parametrize("kind", AWKWARD_FILES)
def test_awkward_file_below_the_limits_stays_within_caps(work, kind):
    work.write("in/a.csv", AWKWARD_FILES[kind]())
    assert len(work.run("report in -j1", preexec_fn=caps()).stderr) < 5000
    assert statuses(work)["in/a.csv"] in ("read", "partial")
    assert (work.report / "index.html").stat().st_size < 3 * MIB
