"""Files as people and programs save them give the same results as clean ones."""

import csv
import gzip
import io
import random
import re
import shutil

import pytest

from harness import SAMPLES, Workspace
from specimens import csv_text, json_text, read_inputs, values


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines()).encode()


def in_two_members(text):
    data = text.encode()
    return gzip.compress(data[:50]) + gzip.compress(data[50:])


TEXT_FORMS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "PowerShell": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252", "replace"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "empty lines at the end": lambda text: (text + "\n\n").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "coloured lines": each_line(lambda line: f"\x1b[1;32m{line}\x1b[0m\x1b[K"),
    "coloured numbers": each_line(lambda line: re.sub(r"(\d+)", "\x1b[38:5:9m\\1\x1b(B", line)),
    "terminal links": each_line(lambda line: f"\x1b]8;;file:///x\x1b\\{line}\x1b]8;;\x07"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip in two members": in_two_members,
}


def respell_numbers(rows, group, mark):
    def respell(cell):
        found = re.fullmatch(r"(\d+)(?:\.(\d+))?", cell)
        if not found:
            return cell
        decimals = f"{mark}{found[2]}0" if found[2] else ""  # 5,096 would be ambiguous
        return f"{int(found[1]):,}".replace(",", group) + decimals
    return [[respell(cell) for cell in row] for row in rows]


def with_header(rows, change):
    return csv_text([[change(cell) for cell in rows[0]], *rows[1:]])


def shuffle_columns(rows):
    order = random.Random(7).sample(range(len(rows[0])), len(rows[0]))
    return csv_text([[row[i] for i in order] for row in rows])


CSV_FORMS = {
    "tabs": lambda rows: csv_text(rows, delimiter="\t"),
    "semicolons": lambda rows: csv_text(respell_numbers(rows, "", "."), delimiter=";"),
    "German": lambda rows: csv_text(respell_numbers(rows, ".", ","), delimiter=";"),
    "French": lambda rows: csv_text(respell_numbers(rows, "\u202f", ","), delimiter=";"),
    "Swiss": lambda rows: csv_text(respell_numbers(rows, "'", "."), delimiter=";"),
    "quoted thousands": lambda rows: csv_text(respell_numbers(rows, ",", ".")),
    "quoted decimal commas": lambda rows: csv_text(respell_numbers(rows, "", ",")),
    "all quoted": lambda rows: csv_text(rows, quoting=csv.QUOTE_ALL),
    "upper-case header": lambda rows: with_header(rows, str.upper),
    "lower-case header": lambda rows: with_header(rows, str.lower),
    "spaced header": lambda rows: with_header(rows, lambda cell: f" {cell.replace('_', ' ')} "),
    "columns in another order": shuffle_columns,
    "title": lambda rows: "Results, night 12\n\n" + csv_text(rows),
    "separator hint": lambda rows: "sep=,\n" + csv_text(rows),
    "empty rows": lambda rows: csv_text([r for row in rows for r in (row, [], [""] * len(row))]),
    "trailing separators": lambda rows: csv_text([row + ["", ""] for row in rows]),
    "trailing separator on rows": lambda rows: csv_text([rows[0]] + [r + [""] for r in rows[1:]]),
    "repeated header": lambda rows: csv_text(rows[:3] + rows[:1] + rows[3:]),
}


def outcome(work, folder="samples"):
    work.run(["report", folder, "--formats", "csv", "--strict"])
    read = sorted((row["reader"], row["status"], row["rows"])
                  for row in work.table("inputs") if row["reader"])
    return read, sorted((row["series"], row["value"], row["samples"])
                        for row in work.table("metrics"))


def copy_samples(work, folder="samples"):
    shutil.copytree(SAMPLES, work.folder / folder, ignore=shutil.ignore_patterns("history"))


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """What the samples give, and the paths of those that are read."""
    work = Workspace(tmp_path_factory.mktemp("clean"))
    copy_samples(work)
    return outcome(work), [row["path"] for row in work.table("inputs") if row["status"] == "read"]


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_every_format_in_another_form(work, clean, form):
    expected, paths = clean
    copy_samples(work)
    for path in paths:
        work.write(path, TEXT_FORMS[form](work.text(path)))
        if form == "gzip":
            (work.folder / path).rename(work.folder / f"{path}.gz")
    assert outcome(work) == expected


@pytest.mark.parametrize("form", CSV_FORMS)
def test_every_table_in_another_form(work, clean, form):
    expected, paths = clean
    copy_samples(work)
    tables = [path for path in paths if path.endswith(".csv")]
    assert len(tables) >= 2
    for path in tables:
        work.write(path, CSV_FORMS[form](list(csv.reader(io.StringIO(work.text(path))))))
    read, metrics = expected
    if form == "upper-case header":  # a dimension is spelled as in its column's header
        metrics = sorted((re.sub("(heapsort|qsort|radix)/size=", r"\1/SIZE=", series), *rest)
                         for series, *rest in metrics)
    assert outcome(work) == (read, metrics)


@pytest.mark.parametrize("text, names", [
    ("size;time_s\n4.096;1,5\n16.384;2,5\n", ["size=4096", "size=16384"]),
    ("scale;time_s\n0,50;1,5\n1,25;2,5\n", ["scale=0.5", "scale=1.25"]),
    ('size,time_s\n"4,096",1.5\n"16,384",2.5\n', ["size=4096", "size=16384"]),
    ('tile,time_s\n"128,128",1.5\n"128,256",2.5\n', ["128,128", "128,256"]),
    ("version,time_s\n3.9,1.5\n3.10,2.5\n", ["version=3.9", "version=3.10"]),
])
def test_a_dimension_is_named_by_its_number_however_it_is_written(work, text, names):
    work.write("in/a.csv", text)
    read_inputs(work, "--strict")
    assert values(work) == dict(zip(names, [1.5, 2.5]))


def test_an_exponent_with_a_decimal_comma(work):
    work.write("in/a.csv", "name;value;unit\na;2,5E-03;s\nb;2,22562e+10;B\n")
    read_inputs(work, "--strict")
    assert values(work) == {"a": 0.0025, "b": 22256200000}


def test_spaces_and_other_scripts_in_paths(work, clean):
    copy_samples(work, "nuit d'été/夜 (2)")
    assert outcome(work, "nuit d'été/夜 (2)") == clean[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_names_keep_their_letters(work, encoding):
    work.write("in/a.csv", "name,value,unit\ncafé – 5 €,1.5,s\n".encode(encoding))
    read_inputs(work)
    assert values(work) == {"café – 5 €": 1.5}


EASTERN_NAMES = {"gbk": ["快速排序", "平均时间", "最大内存"], "gb18030": ["读取时间", "写入😀"],
                 "big5": ["快速排序", "平均時間", "最大記憶體"],
                 "shift_jis": ["クイックソート", "読み込み"], "euc_jp": ["クイックソート", "読み込み"]}


@pytest.mark.parametrize("encoding", EASTERN_NAMES)
def test_chinese_and_japanese_encodings(work, encoding):
    names = EASTERN_NAMES[encoding]
    text = "name,value,unit\n" + "".join(f"{name},1500,\u03bcs\n" for name in names)
    work.write("in/a.csv", text.encode(encoding))
    read_inputs(work, "--strict")
    assert values(work) == pytest.approx(dict.fromkeys(names, 0.0015))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before, count", [(0, 1), (0, 3000), (20000, 1)])
def test_microseconds_wherever_they_first_appear(work, encoding, before, count):
    text = "name,value,unit\n" + "plain,2,ms\n" * before + "micro,1500,µs\n" * count
    work.write("in/a.csv", text.encode(encoding))
    read_inputs(work, "--strict")
    assert values(work)["micro"] == pytest.approx(0.0015)


@pytest.mark.parametrize("first, second", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
@pytest.mark.parametrize("between", [0, 20000])
def test_a_mixture_of_encodings_is_named(work, first, second, between):
    work.write("in/a.csv", "name,value,unit\na,1500,µs\n".encode(first) + b"b,2,ms\n" * between
               + "c,1500,µs\n".encode(second))
    line = 2 if (first, between) == ("utf-8", 0) else 3 + between
    assert re.search(f"a.csv:{line}: warning: .*mixes encodings", read_inputs(work).stderr)
    assert {row["value"] for row in work.table("benchmarks") if row["unit"] == "s"} <= {
        "0.0015", "0.002"}


def test_an_encoding_can_be_named(work):
    work.write("in/a.csv", "name,value,unit\nсортировка,1.5,s\n".encode("cp1251"))
    work.write("in/b.csv", "name,value,unit\nпоиск,2.5,s\n")
    assert "a.csv:2: warning: this line is not windows-1252" in read_inputs(work).stderr
    read_inputs(work, "--strict --set inputs.encoding=windows-1251")
    assert values(work) == {"сортировка": 1.5, "поиск": 2.5}
    assert "no encoding" in read_inputs(work, "--set inputs.encoding=x", status=2).stderr


def test_file_name_that_is_not_utf8(work):
    work.write("in/caf\udce9.csv", "name,value,unit\na,1.5,s\n")
    read_inputs(work)
    assert work.table("inputs")[0]["path"] == "in/caf\ufffd.csv"


@pytest.mark.parametrize("text, as_point, as_comma", [
    ("name;value;unit\na;1.234;s\n", 1.234, 1234),
    ("name;value;unit\na;1,234;s\n", 1234, 1.234),
    ("name\tvalue\tunit\na\t1,234\ts\n", 1234, 1.234),
    ("name;value;unit;gcc;libc\na;1,234;s;12.2;2.36\nb;1,5;s;12.2;2.36\n", 1234, 1.234),
    ("name;value;unit;start;MB\na;4.000;s;1,001;0.5\n", 4, 4000),
    ("name\tvalue\tunit\n" + "a\t1.234\ts\n" * 300 + "b\t1,5\ts\n", 1.234, 1234),
    ('name,value,unit\na,"5,096",s\nb,"2,955",s\nc,3,s\n', 5096, 5.096),
], ids=["point", "comma", "tabs", "versions beside it", "a stray point", "late evidence", "quoted"])
def test_ambiguous_number_is_refused_until_settled(work, text, as_point, as_comma):
    work.write("in/a.csv", text)
    errors = read_inputs(work, status=3).stderr
    assert re.search(r"in/a.csv:\d+: error: ", errors) and "inputs.decimal_mark" in errors
    for mark, value in ("point", as_point), ("comma", as_comma):
        read_inputs(work, f"--set inputs.decimal_mark={mark}")
        assert values(work)["a"] == value


@pytest.mark.parametrize("text, value", [
    ('name,value,unit\na,"1,234",s\nb,987,s\n', 1234),
    ('name,value,unit\na,"1,234",s\n' + 'b,"2,345",s\n' * 300 + "c,1.5,s\n", 1234),
    ('name,memory_bytes\na,"5,096"\nb,"2,955"\n', 5096),
    ('name,value,unit,rows\na,"5,096",s,"1,000"\nb,"2,955",s,"4,096"\n', 5096),
], ids=["a neighbour", "a late point", "bytes", "round settings"])
def test_comma_parts_thousands_where_a_column_shows_it(work, text, value):
    work.write("in/a.csv", text)
    read_inputs(work, "--strict")
    assert values(work)["a"] == value


def test_markdown_table_with_a_doubtful_comma_gives_no_numbers(work):
    work.write("in/a.md", "| name | time_ms |\n|--|--|\n| a | 5,096 |\n| b | 2,955 |\n")
    assert "can mean 5096 or 5.096" in read_inputs(work, status=2).stderr


@pytest.mark.parametrize("rows, last", [
    ("a,s,1.25\nb,s,2.50\nc,s,3.75", 3.75),
    ("a,s,100\nb,s,200\nc,s,50", 50),
    ("a,s,1.5e-03\nb,s,2.5e-03\nc,s,3e-03", 0.003),
    ('a,s,1.25\nb,s,2.50\nc,s,"3"', 3),
    ("c,s,7", 7),
])
def test_whole_last_row_needs_no_line_end(work, rows, last):
    work.write("in/a.csv", "name,unit,value\n" + rows)
    read_inputs(work, "--strict")
    assert values(work)["c"] == last


def test_invisible_characters_survive_the_history_and_a_merge(work):
    name = "a\ufeffb\u00a0c"
    work.write("in/a.json", json_text({name: 2}))
    work.run("report in --formats json --history history --run-id 1 -o first")
    work.run("report first/results.json --formats csv --history history --run-id 2 --strict")
    assert values(work) == {name: 2}
    assert [row["baseline"] for row in work.table("changes")] == ["2"]
