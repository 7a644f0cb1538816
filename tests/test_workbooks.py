"""xlsx files, written here as ECMA-376 describes them. All values are made up."""

import io
import zipfile

from specimens import GOOD

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
STYLES = (f'<styleSheet {MAIN}><numFmts><numFmt numFmtId="164" formatCode="[h]:mm:ss"/>'
          '<numFmt numFmtId="165" formatCode="0.0 &quot;days&quot;"/></numFmts>'
          '<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/>'
          '<xf numFmtId="164"/><xf numFmtId="10"/><xf numFmtId="165"/></cellXfs></styleSheet>')
CLOCK, PERCENT, QUOTED = 1, 2, 3


def cell(reference, value, strings):
    if isinstance(value, str):
        strings.append(value)
        return f'<c r="{reference}" t="s"><v>{len(strings) - 1}</v></c>'
    number, style = value if isinstance(value, tuple) else (value, 0)
    return f'<c r="{reference}" s="{style}"><f>1+1</f><v>{number:.17g}</v></c>'


def workbook(sheets, hidden=(), prologue=""):
    """Each sheet is a list of rows, with None for an empty cell and (number, style) for a style."""
    out, strings, names, relations = io.BytesIO(), [], "", ""
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, (name, rows) in enumerate(sheets.items()):
            state = "hidden" if name in hidden else "visible"
            names += f'<sheet name="{name}" state="{state}" r:id="r{number}"/>'
            relations += f'<Relationship Id="r{number}" Target="worksheets/s{9 - number}.xml"/>'
            data = "".join(
                f'<row r="{r}">' + "".join(cell(f"{chr(65 + c)}{r}", value, strings)
                                           for c, value in enumerate(row) if value is not None)
                + "</row>" for r, row in enumerate(rows, 1))
            sheet = f"{prologue}<worksheet {MAIN}><sheetData>{data}</sheetData></worksheet>"
            archive.writestr(f"xl/worksheets/s{9 - number}.xml", sheet)
        archive.writestr("xl/workbook.xml",
                         f'<workbook {MAIN} xmlns:r="urn:r"><sheets>{names}</sheets></workbook>')
        archive.writestr("xl/_rels/workbook.xml.rels",
                         f"<Relationships>{relations}</Relationships>")
        archive.writestr("xl/styles.xml", STYLES)
        archive.writestr("xl/sharedStrings.xml", f"<sst {MAIN}>" + "".join(
            f"<si><r><t>{text[:1]}</t></r><r><t>{text[1:]}</t></r><rPh><t>x</t></rPh></si>"
            for text in strings) + "</sst>")
    return out.getvalue()


def results(work, sheets, **options):
    work.write("in/r.xlsx", workbook(sheets, **options))
    work.run("report in --formats csv")
    return {(row["dimensions"], row["metric"]): float(row["value"])
            for row in work.table("benchmarks")}


def test_every_visible_sheet_is_read(work):
    header = ["size", "Time (s)"]
    sheets = {"arm": [["Sorting"], [], header, [0.1, 2.5], [0.3, 4]], "x86": [header, [0.1, 1]],
              "old": [header, [0.1, 77]], "notes": [["Who", "Room"], ["Kim", 12]]}
    assert results(work, sheets, hidden=["old"]) == {
        ("sheet=arm, size=0.1", "time"): 2.5, ("sheet=arm, size=0.3", "time"): 4,
        ("sheet=x86, size=0.1", "time"): 1}


def test_a_workbook_in_an_archive_is_read(work):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("r.xlsx", workbook({"S": [["size", "Time (s)"], [1, 2.5], [2, 4]]}))
    work.write("in/night.zip", packed.getvalue())
    work.run("report in --formats csv --strict")
    assert [float(row["value"]) for row in work.table("benchmarks")] == [2.5, 4]


def test_tables_side_by_side_stay_apart(work):
    rows = [["cold", None, None, "warm"], ["n", "Time (s)", None, "n", "Time (s)"],
            [1, 9, None, 1, 2]]
    assert results(work, {"S": rows}) == {
        ("section=cold, n=1", "time"): 9, ("section=warm, n=1", "time"): 2}


def test_cells_above_a_header_name_its_variants(work):
    rows = [[None, "CPU (fp32)", "GPU"], ["model", "Latency (s)", "Latency (s)"], ["tiny", 6, 2]]
    assert results(work, {"S": rows}) == {
        ("variant=CPU, model=tiny", "latency"): 6, ("variant=GPU, model=tiny", "latency"): 2}


def test_numbers_are_read_as_their_styles_show_them(work):
    rows = [["fill", "age", "elapsed"], [(0.25, PERCENT), (2, QUOTED), (90 / 86400, CLOCK)]]
    assert results(work, {"S": rows}) == {("fill=25%, age=2", "elapsed"): 90}


def test_a_figure_draws_on_a_sheet_without_measures(work):
    work.write("in/r.xlsx", workbook({"S": [["step", "gain"], [1, 0.5], [2, 0.75]]}))
    work.write("in/benchfolio.yaml", "numbers: {Top: {data: r.xlsx, column: gain, take: max}}")
    work.run("report in --formats csv")
    assert [row["value"] for row in work.table("numbers")] == ["0.75"]


def test_a_sheet_with_a_doctype_is_not_read(work):
    work.write("in/good.csv", GOOD)
    work.write("in/r.xlsx", workbook({"S": [["n", "Time (s)"], [1, 2]]},
                                     prologue='<?xml version="1.0"?><!DOCTYPE worksheet []>'))
    assert "DOCTYPE" in work.run("report in --formats csv").stderr
    assert {row["source"] for row in work.table("benchmarks")} == {"in/good.csv"}
