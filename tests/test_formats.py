"""The formats that formats/*.yaml declare. test_cases.py checks the values of their samples."""

import pytest
import yaml

from harness import ROOT

DECLARATIONS = sorted(ROOT.glob("formats/*.yaml"))


def write_sample(work, declaration):
    cases = yaml.safe_load((declaration.parent / "samples" / declaration.name).read_text("utf-8"))
    for name, content in cases[0]["files"].items():
        work.write(f"in/{name}", content)


@pytest.mark.parametrize("declaration", DECLARATIONS, ids=lambda path: path.stem)
def test_a_copy_in_the_configuration_reads_as_the_built_in_format(work, declaration):
    write_sample(work, declaration)
    work.run("report in --formats csv")
    assert {row["reader"] for row in work.table("inputs")} == {declaration.stem}

    entry = yaml.safe_load(declaration.read_text("utf-8"))
    work.write("copy.yaml", yaml.safe_dump({"inputs": {"tables": [entry]}}, sort_keys=False))
    work.run("report in --formats csv -c copy.yaml -o copy")
    assert {row["reader"] for row in work.table("inputs", "copy")} == {"benchmark-csv"}
    assert work.table("benchmarks", "copy") == work.table("benchmarks")


@pytest.mark.parametrize("declaration", DECLARATIONS, ids=lambda path: path.stem)
def test_padded_lines_read_the_same(work, declaration):
    write_sample(work, declaration)
    work.run("report in --formats csv")
    for path in (work.folder / "in").rglob("*.*"):
        path.write_text(path.read_text("utf-8").replace("\n", "  \r\n"), "utf-8")
    work.run("report in --formats csv -o padded")
    assert work.table("benchmarks", "padded") == work.table("benchmarks")


def test_inspect_lists_every_format_with_its_command(work):
    listing = " ".join(work.run("inspect", env={"COLUMNS": "400"}).stdout.split())
    for declaration in DECLARATIONS:
        assert yaml.safe_load(declaration.read_text("utf-8"))["command"] in listing
