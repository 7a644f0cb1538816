"""Progress shows on a terminal once work has lasted a second, and never in a log."""

import fcntl
import os
import pty
import subprocess
import time

from harness import ENVIRONMENT, PROGRAM


def start_held_up(work, stderr):
    """Starts a run that waits for the output folder until the returned descriptor is closed."""
    work.write("in/a.csv", "name,value,unit\na,1,s\n")
    work.report.mkdir()
    lock = os.open(work.report, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    return lock, subprocess.Popen(
        [PROGRAM, "in"], cwd=work.folder, stderr=stderr, env={**ENVIRONMENT, "TERM": "xterm"}
    )


def test_a_terminal_gets_a_line_that_is_cleared_again(work):
    ours, theirs = pty.openpty()
    lock, run = start_held_up(work, theirs)
    seen = b""
    while b"Writing the report" not in seen:
        seen += os.read(ours, 1000)
    os.close(lock)
    assert run.wait() == 0
    while b"Wrote" not in seen:
        seen += os.read(ours, 1000)
    assert b"\r\x1b[KTime is" in seen


def test_a_log_gets_none(work):
    lock, run = start_held_up(work, subprocess.PIPE)
    time.sleep(1.5)
    os.close(lock)
    assert run.communicate()[1] == (
        "Time is 1.00\u00a0s for a.\nWrote report (1 file read)\n".encode())
