"""Runs each test of the C programs built from unit/."""

import pytest

from harness import BUILD, ENVIRONMENT, ROOT, tool


def list_tests():
    for source in sorted((ROOT / "tests" / "unit").glob("*.c")):
        program = BUILD / "tests" / f"unit-{source.stem}"
        names = [line for line in tool(program, "-l", env=ENVIRONMENT).splitlines()
                 if line.startswith("/")]
        assert names, f"{program} has no tests"
        yield from (pytest.param(program, name, id=f"{source.stem}:{name}") for name in names)


@pytest.mark.parametrize("program, name", list_tests())
def test_unit(program, name):
    report = tool(program, "-p", name, env=ENVIRONMENT)
    if "# SKIP" in report:
        pytest.skip(report.split("# SKIP")[1].splitlines()[0])
    assert f"ok 1 {name}" in report
