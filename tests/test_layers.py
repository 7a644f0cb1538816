"""The source keeps to the order of folders that docs/architecture.md gives."""

import collections
import graphlib
import re

from harness import ROOT

SOURCE = ROOT / "src"


def includes():
    for path in sorted(SOURCE.rglob("*.[ch]")):
        for header in re.findall(r'#include "(\w+/[^"]+)"', path.read_text("utf-8")):
            yield path.relative_to(SOURCE).as_posix(), header


def test_each_folder_includes_only_those_above_it():
    order = re.findall(r"^\| `(\w+)/` \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
    assert sorted(order) == sorted(path.name for path in SOURCE.iterdir() if path.is_dir())
    assert [(file, header) for file, header in includes()
            if order.index(header.split("/")[0]) > order.index(file.split("/")[0])] == []


def test_analyses_know_no_file_and_the_rest_know_no_analysis():
    for file, header in includes():
        if file.startswith("analyses/"):
            assert not header.startswith(("input/", "readers/", "base/files")), file
        elif not file.startswith("compat/"):
            assert not header.startswith("analyses/") or header == "analyses/analysis.h", file


def test_files_have_no_include_cycles():
    graph = graphlib.TopologicalSorter()
    for file, header in includes():
        if file[:-2] != header[:-2]:
            graph.add(file[:-2], header[:-2])
    graph.prepare()  # raises CycleError, which names the files


def test_rich_text_has_no_conversion_but_for_strings():
    """The compiler accepts any of printf's, but rich_add knows only %s."""
    call = re.compile(r'rich_(?:printf\(|add\([^";]*?,)\s*((?:"(?:[^"\\]|\\.)*"\s*)+)')
    formats = [text for path in SOURCE.rglob("*.c")
               for text in call.findall(path.read_text("utf-8"))]
    assert len(formats) > 100
    assert [text for text in formats if re.search("%[^s]", text.replace("%%", ""))] == []


def test_a_type_in_a_header_has_one_meaning():
    """Types that are private to their files may share a name."""
    definition = re.compile(
        r"^\} ([A-Z]\w+);|^struct ([A-Z]\w+) \{|^typedef \w+ \{.*\} (\w+);", re.M)
    files = collections.defaultdict(set)
    for path in SOURCE.rglob("*.[ch]"):
        for match in definition.finditer(path.read_text("utf-8")):
            files[match[match.lastindex]].add(path.relative_to(SOURCE).as_posix())
    assert len(files) > 500
    assert {name: found for name, found in files.items()
            if len(found) > 1 and any(file.endswith(".h") for file in found)} == {}
