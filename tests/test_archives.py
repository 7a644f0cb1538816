"""Compressed files, tar and zip archives, and standard input."""

import bz2
import gzip
import io
import lzma
import random
import subprocess
import tarfile
import zipfile

import pytest

from harness import ENVIRONMENT, PROGRAM, SAMPLES
from specimens import GOOD, read_inputs, statuses, values

TABLE = b"name,value,unit\npacked,1.5,s\n"


def zstd(data):
    """A frame of raw blocks, as RFC 8878 describes it."""
    blocks = [data[at:at + 65536] for at in range(0, len(data), 65536)]
    return b"\x28\xb5\x2f\xfd\x00\x38" + b"".join(
        (len(block) << 3 | (n == len(blocks))).to_bytes(3, "little") + block
        for n, block in enumerate(blocks, 1))


COMPRESSORS = {"gz": gzip.compress, "xz": lzma.compress, "bz2": bz2.compress, "zst": zstd}


def tar(files, links=()):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, data in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
        for name, kind, target in links:
            info = tarfile.TarInfo(name)
            info.type, info.linkname = kind, target
            archive.addfile(info)
    return out.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


PACKERS = {"zip": zipped, "tar": tar, "tgz": lambda files: gzip.compress(tar(files)),
           **{f"tar.{ending}": lambda files, compress=compress: compress(tar(files))
              for ending, compress in COMPRESSORS.items()}}


def run_with_input(work, arguments, data):
    return subprocess.run([PROGRAM, *arguments.split()], cwd=work.folder, env=ENVIRONMENT,
                          input=data, capture_output=True, timeout=120)


@pytest.mark.parametrize("ending", COMPRESSORS)
def test_compressed_file(work, ending):
    work.write(f"in/a.csv.{ending}", COMPRESSORS[ending](TABLE))
    read_inputs(work, "--strict")
    assert values(work) == {"packed": 1.5}


@pytest.mark.parametrize("ending", PACKERS)
def test_archive(work, ending):
    files = {"./größe/a.csv": TABLE, "b.csv.gz": gzip.compress(GOOD.encode()), "tool": bytes(9000)}
    work.write(f"in/night.{ending}", PACKERS[ending](files))
    read_inputs(work, "--strict")
    assert values(work) == {"packed": 1.5, "sound": 2.5}
    assert statuses(work) == {f"in/night.{ending}/{name}": status for name, status in [
        ("größe/a.csv", "read"), ("b.csv.gz", "read"), ("tool", "skipped")]}
    work.run("report in --formats json")
    work.run("verify report in")


@pytest.mark.parametrize("ending", ["zip", "tar.gz"])
def test_samples_give_the_same_results_from_an_archive(work, ending):
    files = {str(path.relative_to(SAMPLES)): path.read_bytes()
             for path in SAMPLES.rglob("*") if path.is_file()}
    work.write(f"samples.{ending}", PACKERS[ending](files))
    found = []
    for path in (f"samples.{ending}", SAMPLES):
        work.run(["report", path, "-c", SAMPLES / "benchfolio.yaml", "--formats", "csv"])
        found.append([(row["series"], row["value"]) for row in work.table("metrics")])
    assert found[0] == found[1] and any("overhead/" in series for series, _ in found[0])


@pytest.mark.parametrize("ending", ["zip", "tgz"])
def test_member_too_large_to_keep_is_streamed(work, ending):
    large = TABLE + (b" " * 1023 + b"\n") * 17000 + b"last,4,s\n"
    work.write(f"in/a.{ending}", PACKERS[ending]({"a.csv": GOOD.encode(), "large.csv": large}))
    read_inputs(work, "--strict")
    assert values(work) == {"sound": 2.5, "packed": 1.5, "last": 4}


@pytest.mark.parametrize("flagged", [False, True])
def test_zip_names_that_are_not_utf8_stay_apart(work, flagged):
    """Python flags a name as UTF-8 unless it is ASCII, and the bytes are swapped afterwards."""
    first, second = ("é", "è") if flagged else ("QQ", "ZZ")
    data = zipped({f"n{first}.csv": TABLE, f"n{second}.csv": GOOD}, zipfile.ZIP_STORED)
    data = data.replace(f"n{first}".encode(), b"n\x84\x84")
    work.write("in/a.zip", data.replace(f"n{second}".encode(), b"n\x94\x94"))
    read_inputs(work, "--strict")
    assert values(work) == {"packed": 1.5, "sound": 2.5}
    assert flagged or set(statuses(work)) == {"in/a.zip/nää.csv", "in/a.zip/nöö.csv"}


def test_tar_names_that_are_not_utf8_stay_apart(work):
    work.write("in/a.tar", tar({"\udce4.csv": TABLE, "\udcf6.csv": GOOD.encode()}))
    read_inputs(work, "--strict")
    assert values(work) == {"packed": 1.5, "sound": 2.5}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_tar_cut_between_members_is_an_error(work, pack):
    work.write("in/good.csv", GOOD)
    work.write("in/a.tar", pack(tar({"a.csv": TABLE, "b.csv": TABLE})[:1024]))
    assert "cut short between two members" in read_inputs(work, status=3).stderr


def test_links_and_nested_archives_are_not_followed(work):
    outside = work.write("private.csv", "name,value,unit\nprivate,1,s\n")
    work.write("in/a.tar", tar(
        {"../../up.csv": TABLE, "inner.zip": zipped({"b.csv": GOOD})},
        [("out.csv", tarfile.SYMTYPE, str(outside)), ("twin.csv", tarfile.SYMTYPE, "up.csv"),
         ("hard.csv", tarfile.LNKTYPE, "up.csv"), ("pipe.csv", tarfile.FIFOTYPE, "")]))
    read_inputs(work)
    assert [(row["source"], row["n"]) for row in work.table("benchmarks")] == [
        ("in/a.tar/up.csv", "1")]
    assert {row["path"] for row in work.table("diagnostics") if row["severity"] == "warning"} == {
        "in/a.tar/inner.zip", "in/a.tar/out.csv", "in/a.tar/pipe.csv"}
    assert not list(work.folder.rglob("up.csv"))


def test_archive_is_searched_as_a_folder_is(work):
    work.write("old/a.csv", GOOD)
    work.run("report old -o earlier --formats csv,html")
    files = {f"earlier/{name}": data for name, data in work.snapshot("earlier").items()
             if not name.startswith(".")}
    files.update({"a.csv": TABLE, "scratch/b.csv": GOOD, "__MACOSX/._a.csv": b"\0\5"})
    work.write("in/a.zip", zipped(files))
    read_inputs(work, "--strict --set inputs.exclude=[scratch]")
    assert statuses(work) == {"in/a.zip/a.csv": "read", "in/a.zip/scratch/b.csv": "skipped"}


def test_archive_beside_its_content_counts_once(work):
    work.write("in/night/a.csv", TABLE)
    work.write("in/night.zip", zipped({"a.csv": TABLE, "b.csv": GOOD}))
    read_inputs(work, "--strict")
    assert [row["source"] for row in work.table("benchmarks")] in (
        ["in/night/a.csv", "in/night.zip/b.csv"], ["in/night.zip/b.csv", "in/night/a.csv"])


STORED = {"a.csv.gz": lambda data: gzip.compress(data, 0),
          "two.csv.gz": lambda data: gzip.compress(data, 0) + gzip.compress(b"\n"),
          "a.tgz": lambda data: gzip.compress(tar({"a.csv": data}), 0),
          "a.zip": lambda data: zipped({"a.csv": data}, zipfile.ZIP_STORED)}


@pytest.mark.parametrize("name", STORED)
def test_changed_digit_fails_the_check_sum(work, name):
    work.write("in/good.csv", GOOD)
    work.write(f"in/{name}", STORED[name](TABLE).replace(b"1.5", b"7.5"))
    assert "damaged" in read_inputs(work, status=3).stderr
    assert values(work) == {"sound": 2.5}


def test_a_gzip_file_in_an_archive_has_its_own_check_sum(work):
    work.write("in/a.tar", tar({"a.csv.gz": gzip.compress(TABLE, 0).replace(b"1.5", b"7.5"),
                                "padded.csv.gz": gzip.compress(GOOD.encode()) + bytes(9)}))
    assert "damaged" in read_inputs(work, status=3).stderr
    assert values(work) == {"sound": 2.5}


@pytest.mark.parametrize("ending", ["zip", "tar.gz", "tar.xz", "tar.bz2", "csv.xz", "csv.bz2"])
def test_damage_anywhere_gives_no_wrong_number(work, ending):
    data = (PACKERS[ending]({"a.csv": TABLE}) if ending in PACKERS
            else COMPRESSORS[ending[4:]](TABLE))
    chance = random.Random(3)
    work.write("in/good.csv", GOOD)
    for at in range(len(data)):
        work.write(f"in/cut{at}.{ending}", data[:at])
        flipped = bytes([data[at] ^ 1 << chance.randrange(8)])
        work.write(f"in/flip{at}.{ending}", data[:at] + flipped + data[at + 1:])
    read_inputs(work, status=3)
    assert {row["value"] for row in work.table("benchmarks")} <= {"1.5", "2.5"}
    told = {row["path"] for row in work.table("diagnostics")}
    for path, status in statuses(work).items():
        assert status == "read" or path in told


@pytest.mark.parametrize("ending", ["zip", "tar", "tar.xz"])
@pytest.mark.parametrize("limit", ["max_unpacked_mib=0.5", "max_files=5", "max_file_mib=0.0001"])
def test_limits_hold(work, ending, limit):
    work.write("in/good.csv", GOOD)
    work.write(f"in/a.{ending}", PACKERS[ending]({f"{n}.txt": b"\n" * 99999 for n in range(9)}))
    assert limit.split("=")[0] in read_inputs(work, f"--set inputs.{limit}", status=3).stderr


@pytest.mark.parametrize("data", [TABLE, lzma.compress(TABLE), zipped({"a.csv": TABLE}),
                                  PACKERS["tgz"]({"a.csv": TABLE})],
                         ids=["text", "xz", "zip", "tgz"])
def test_standard_input(work, data):
    work.write("in/good.csv", GOOD)
    assert run_with_input(work, "report - in --formats csv --strict", data).returncode == 0
    assert values(work) == {"packed": 1.5, "sound": 2.5}


def test_standard_input_of_an_analysis_command(work):
    result = run_with_input(work, "benchmarks -", b"BenchmarkPiped-8 \t 10\t 1500 ns/op\n")
    assert result.returncode == 0 and b"Piped" in result.stdout
    result = run_with_input(work, "benchmarks -", b"")
    assert result.returncode == 2 and b"stdin: warning: skipped: the file is empty" in result.stderr


def test_a_folder_of_very_many_files_is_searched_like_any_other(work):
    stacks = "main;a 3\nmain;b 4\n"
    for i in range(4100):
        work.write(f"in/empty{i}.c", "")
    work.write("in/a.folded", stacks)
    work.write("in/sub/b.folded", stacks)
    work.write("packed/c.folded", stacks)
    folder = work.folder / "in"
    (folder / "link").symlink_to("a.folded")
    with tarfile.open(folder / "more.tar", "w") as archive:
        archive.add(work.folder / "packed/c.folded", "c.folded")
        archive.add(folder / "a.folded", "a.folded")
    work.run("report in --formats csv")
    inputs = {row["path"]: row for row in work.table("inputs")}
    assert {path: row["bytes"] for path, row in inputs.items() if row["status"] == "read"} == {
        "in/a.folded": "18", "in/more.tar/c.folded": "18", "in/sub/b.folded": "18"}
    assert inputs["in/link"]["reason"].startswith("a link")
