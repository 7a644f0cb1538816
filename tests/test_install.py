"""Tries what users install: a prefix, the packages, the man page and the completions."""

import os
import pty
import re
import select
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from harness import BUILD, ENVIRONMENT, PROGRAM, ROOT, SAMPLES, Workspace, tool

pytestmark = pytest.mark.unsanitized


def needs(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """The result of meson install, moved away from where it was installed."""
    folder = tmp_path_factory.mktemp("install")
    # From a stand-in for the build folder, whose own log 'ninja uninstall' needs.
    (folder / "build" / "meson-logs").mkdir(parents=True)
    for path in BUILD.iterdir():
        if path.is_file():
            shutil.copy(path, folder / "build")
        elif path.name != "meson-logs":
            (folder / "build" / path.name).symlink_to(path)
    tool("meson", "install", "-C", folder / "build", "--no-rebuild", "--destdir", folder / "stage")
    (program,) = (folder / "stage").rglob("bin/benchfolio")
    return program.parent.parent.rename(folder / "moved prefix")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    needs("dpkg-shlibdeps")
    env = {**os.environ, "DEBFULLNAME": "Package Test", "DEBEMAIL": "test@example.org"}
    return tool(ROOT / "tools/package", BUILD, tmp_path_factory.mktemp("deb"), env=env).strip()


def report_by(program, work):
    tool(program, SAMPLES, cwd=work.folder, env=ENVIRONMENT)
    return work.snapshot()


@pytest.fixture(scope="module")
def built_report(tmp_path_factory):
    return report_by(PROGRAM, Workspace(tmp_path_factory.mktemp("built")))


def test_moved_prefix_writes_the_same_report(prefix, work, built_report):
    assert report_by(prefix / "bin/benchfolio", work) == built_report


def test_a_copy_of_the_program_needs_no_other_file(work, built_report):
    copy = shutil.copy(PROGRAM, work.write("elsewhere/bin/note", "").parent)
    assert report_by(copy, work) == built_report
    tool(copy, "init", "--templates", "look", cwd=work.folder)
    assert work.snapshot("look") == {path.name: path.read_bytes()
                                     for path in (ROOT / "templates").iterdir()
                                     if path.name != "meson.build"}


def test_the_portable_archive_gives_the_same_report_in_an_empty_root(package, work, built_report):
    (archive,) = Path(package).parent.glob("*.tar.gz")
    root = work.folder / "root"
    (root / "tmp").mkdir(parents=True)
    tool("tar", "-xf", archive, "-C", root)
    for name in ("benchfolio", "libc6", "libcairo2"):
        assert (root / "benchfolio/licences" / name).stat().st_size > 0
    (work.folder / "link").symlink_to(root / "benchfolio/bin/benchfolio")
    assert report_by(work.folder / "link", work) == built_report

    enter = ["chroot"] if os.geteuid() == 0 else ["unshare", "--map-root-user", "chroot"]
    if not shutil.which("chroot") or subprocess.call([*enter, "/", "true"]):
        pytest.skip("this account cannot change its root")
    shutil.copytree(SAMPLES, root / SAMPLES.relative_to("/"))
    tool(*enter, root, "/benchfolio/bin/benchfolio", SAMPLES, env=ENVIRONMENT)
    assert work.snapshot("root/report") == built_report and not list(root.glob("tmp/benchfolio*"))
    with zipfile.ZipFile(root / "a.zip", "w") as packed:
        packed.writestr("größe.csv", "name,time_ms\nソート,3\n".encode("shift_jis"))
    tool(*enter, root, "/benchfolio/bin/benchfolio", "a.zip", env=ENVIRONMENT)
    assert re.search("a.zip/größe.csv.*ソート", work.text("root/report/data/benchmarks.csv"))


def test_unpacked_package(package, work, built_report):
    tool("dpkg-deb", "--extract", package, work.folder / "root")
    usr = work.folder / "root/usr"
    assert report_by(usr / "bin/benchfolio", work) == built_report
    for name in ("man/man1/benchfolio.1.gz", "bash-completion/completions/benchfolio",
                 "zsh/vendor-completions/_benchfolio", "doc/benchfolio/install.md"):
        assert (usr / "share" / name).stat().st_size > 0
    licences = (usr / "share/doc/benchfolio/copyright").read_text("utf-8")
    assert "GPL-3" in licences
    assert all(line in licences for line in (ROOT / "fonts/LICENSE").read_text().splitlines()[2:])
    depends = tool("dpkg-deb", "--field", package, "Depends")
    for library in ("libc6", "libcairo2", "libcsv3", "libgsl", "libpango", "libyaml"):
        assert library in depends


def test_lintian_has_no_error_or_warning(package):
    needs("lintian")
    tool("lintian", "--fail-on", "error,warning", package)


def test_man_page_has_every_command_flag_and_setting(prefix):
    needs("man")
    result = subprocess.run(
        ["man", "--warnings=w", "--local-file", prefix / "share/man/man1/benchfolio.1"],
        env={"PATH": os.environ["PATH"], "MANWIDTH": "80", "LC_ALL": "C.UTF-8"},
        capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    commands = tool(PROGRAM, "reference", "commands")
    names = re.findall(r"^## (.+)", commands, re.M)
    names += re.findall(r"^  ((?:-\w, )?--[\w-]+)", commands.replace("-h, --help", ""), re.M)
    for section in tool(PROGRAM, "reference", "settings").split("\n## ")[1:]:
        keys = re.findall(r"^\| `(\w+)`", section, re.M)
        names += [f"{section.split()[0]}.{key}" for key in keys]
    assert {"build-cost", "-o, --output", "ops.skip_first"} <= set(names)
    assert [name for name in names if not re.search(rf"^ +{name}( |$)", result.stdout, re.M)] == []


# What is typed, and the arguments that the program then gets, with | between them.
COMPLETIONS = {
    "insp\t": "inspect",
    "arti\t": "artifacts",
    "--vers\t": "--version",
    "artifacts --sing\t": "artifacts|--single-file",
    "artifacts --skip-f\t": "artifacts|--skip-f",
    "ops --skip-f\t 2": "ops|--skip-first|2",
    "ops --chip bl\t": "ops|--chip|blackhole",
    "ops --chip=wo\t": "ops|--chip=wormhole",
    "ops --prefill two\t": "ops|--prefill|two words.csv",
    "ops two\\ w\t": "ops|two words.csv",
    "--title arti\t": "--title|arti",
    "-o ni\t": "-o|nights",
    "--output=ni\t": "--output=nights",
    "report -c nightly\t": "report|-c|nightly.yaml",
    "--formats html,p\t": "--formats|html,pdf",
    "--set ops.skip_l\t3": "--set|ops.skip_last=3",
    "--set ops.duration=k\t": "--set|ops.duration=kernel",
    "--set=ops.prefill=t\t": "--set=ops.prefill=true",
    "history ex\t": "history|export",
    "history list arti\t": "history|list|artifacts",
    "site ni\t": "site|nights",
    "reference z\t": "reference|zsh",
}

BASH_COMPLETION = "/usr/share/bash-completion/bash_completion"

# Each shell finds the script by itself, as it would in a prefix that it searches.
SHELLS = {
    "bash": (["bash", "--norc"], f"source {BASH_COMPLETION}"),
    "zsh": (["zsh", "-f"], 'fpath=("$XDG_DATA_DIRS/zsh/site-functions" $fpath); '
                           "autoload compinit; compinit -u -D"),
}


def arguments_after(terminal, keys):
    os.write(terminal, f"benchfolio {keys}\n".encode())
    screen = b""
    while not (found := re.search(rb"<<(.*)\|>>", screen)):
        assert select.select([terminal], [], [], 60)[0], screen
        screen += os.read(terminal, 65536)
    assert not re.search(rb"_\w+:\d+:|bash: ", screen), screen
    return found[1].decode().rstrip("/")  # only bash keeps a folder's slash


@pytest.mark.parametrize("shell", SHELLS)
def test_completion_in_a_terminal(prefix, work, shell):
    command, start = SHELLS[shell]
    needs(shell)
    if shell == "bash" and not os.path.exists(BASH_COMPLETION):
        pytest.skip("bash-completion is not installed")
    for name in ("artifacts/a.csv", "nights/b.csv", "nightly.yaml", "two words.csv"):
        work.write(name, "")
    work.write("bin/benchfolio", '#!/bin/sh\necho "<<$(printf "%s|" "$@")>>"\n').chmod(0o755)
    env = {"PATH": f"{work.folder}/bin:{os.environ['PATH']}", "TERM": "xterm", "HOME": work.folder,
           "XDG_DATA_DIRS": prefix / "share"}
    terminal, its_end = pty.openpty()
    process = subprocess.Popen(["setsid", "--ctty", *command], cwd=work.folder, env=env,
                               stdin=its_end, stdout=its_end, stderr=its_end)
    try:
        os.write(terminal, f"{start}\n".encode())
        assert {keys: arguments_after(terminal, keys) for keys in COMPLETIONS} == COMPLETIONS
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
        os.close(its_end)
