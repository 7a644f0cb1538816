"""Formulas against Python itself, flop-count modules, and the size of the section."""

import json
import math
import random

import pytest

from harness import tool

FUNCTIONS = {"log2": math.log2, "sqrt": math.sqrt, "ceil": math.ceil, "floor": math.floor,
             "min": min, "max": max}
GOOD_MODULE = "def total(n_iter, n_p, n_obs):\n    return n_iter * n_p * n_obs\n"


def write_log(work, variant, sizes=(10,)):
    work.write(f"in/measurements/{variant}/x86/run.log", "".join(
        f"=== N_P={n} N_ITER=1 ===\nT(n): {n * 5}\nQ(n) per iteration: {n}\n" for n in sizes))


def flops_by_variant(work):
    return {row["variant"]: float(row["flops"]) if row["flops"] else None
            for row in work.table("roofline_points")}


def random_formula(chance, depth):
    if depth == 0:
        return chance.choice(["n_p", "n_p", "n_obs", "3", "7", "1_000", "0.1", "2.5", "1e3", ".5"])
    a, b = random_formula(chance, depth - 1), random_formula(chance, chance.randrange(depth))
    operator = chance.choice(["+", "-", "*", "/", "//", "%"])
    return chance.choice([
        f"{a} {operator} {b}", f"({a}) {operator} ({b})", f"({a}){operator}-{b}", f"-{a}",
        f"({a}) ** {chance.choice(['2', '-1', '0.5'])} {operator} {b}",
        f"{chance.choice(['min', 'max'])}({a}, {b})",
        f"{chance.choice(['log2', 'sqrt', 'ceil', 'floor'])}({a})"])


def test_formulas_give_the_same_bits_as_python(work):
    """Whole numbers stay below 2^53 here, up to which they are exact."""
    chance, n_p = random.Random(1), 1009
    formulas, expected = {}, {}
    while len(formulas) < 600:
        formula = random_formula(chance, 3)
        try:
            value = float(eval(formula, {"n_p": n_p, "n_obs": 2, **FUNCTIONS}))
        except (ArithmeticError, ValueError, TypeError):
            continue
        if abs(value) < 1e30 and formula.count("**") < 2:
            variant = f"v{len(formulas)}"
            formulas[variant] = f"-({formula})" if value < 0 else formula
            expected[variant] = abs(value)
            write_log(work, variant, [n_p])
    work.write("in/benchfolio.yaml", json.dumps({"roofline": {"flops": formulas}}))
    work.run("report in --formats csv")
    assert flops_by_variant(work) == expected


def test_modules_import_their_neighbours_and_leave_nothing(work):
    write_log(work, "a-1.5")
    work.write("counts/shared.py", "EACH = 7\n")
    work.write("counts/x86/helper.py", "EXTRA = 1\n")
    work.write("counts/x86/a-1.5.py", "from shared import EACH\nfrom .helper import EXTRA\n"
               "print('ok 999')\n"
               "def total(*, n_iter, n_p, n_obs):\n    return EACH * n_p * n_obs + EXTRA\n")
    before = work.snapshot("counts")
    work.run("report in --strict --run-flopcounts counts --set roofline.n_obs=3")
    assert flops_by_variant(work) == {"a-1.5": 211}
    assert work.snapshot("counts") == before


@pytest.mark.parametrize("source, message", [
    ("def total(n_iter, n_p, n_obs):\n    return 1 / 0\n", "bad.py:2: warning"),
    ("\n\ndef total(:\n", "bad.py:3: warning"),
    ("def total(**_):\n    return '12'\n", "not a number"),
    ("def total(**_):\n    return -1\n", "returned -1"),
    ("def total(**_):\n    return float('nan')\n", "returned nan"),
    ("import os\nos._exit(0)\n", "without an answer"),
    ("open('/no/such folder/table.txt')\n", "'table.txt'"),
    ("import time\ntime.sleep(600)\n", "time limit"),
])
def test_a_bad_module_costs_only_its_variant(work, source, message):
    for variant, module in (("bad", source), ("good", GOOD_MODULE)):
        write_log(work, variant)
        work.write(f"counts/x86/{variant}.py", module)
    limit = 4 if message == "time limit" else 60
    result = work.run(f"report in --run-flopcounts counts --set roofline.module_timeout_s={limit}")
    assert flops_by_variant(work) == {"bad": None, "good": 20}
    assert message in result.stderr
    assert str(work.folder) not in work.text("report/results.json")


def test_only_the_named_folder_is_run(work):
    trap = f"open({str(work.folder / 'ran')!r}, 'w')\n"
    write_log(work, "v")
    work.write("in/flopcounts/x86/v.py", trap + GOOD_MODULE)
    assert "x86/v.py can count them" in work.run("report in").stderr
    work.write("traceback.py", trap)
    work.write("counts/x86/v.py", GOOD_MODULE)
    work.run("report in --run-flopcounts counts")
    assert flops_by_variant(work) == {"v": 20}
    assert not (work.folder / "ran").exists()


def test_a_missing_folder_or_python_is_named(work):
    write_log(work, "v")
    work.write("counts/x86/v.py", GOOD_MODULE)
    assert "is not a folder" in work.run("report in --run-flopcounts nowhere", 2).stderr
    result = work.run("report in --run-flopcounts counts", env={"PATH": str(work.folder)})
    assert "python3 is not installed" in result.stderr


def test_many_points_stay_light_and_are_all_in_the_csv(work):
    work.write("in/kernels.csv", "name,flops,bytes,seconds\n" + "".join(
        f"k{i},{i * 1e6},{(i * 37 % 1000 + 1) * 1e6},{i % 91 + 1}\n" for i in range(1, 20001)))
    for i in range(40):
        write_log(work, f"v{i}", range(1, 201))
    work.run("report in")
    assert len(work.table("roofline_points")) == 28000
    assert "more points are listed only in" in work.text("report/index.html")
    assert (work.report / "index.html").stat().st_size < 700_000


def test_a_narrow_roofline_names_every_ceiling_whole(work):
    levels = [["L1 data", 7210], ["L2", 6950], ["L3", 6480], ["HBM", 1230], ["DDR", 1180]]
    work.write("in/roofline.json", json.dumps({"empirical": {
        "gflops": {"data": [["FP64 with FMA", 23456]]}, "gbytes": {"data": levels}}}))
    work.run("report in --preset ieee")
    text = tool("pdftotext", "-raw", work.report / "figures" / "roofline-model.pdf", "-")
    letters = "".join(text.split())
    assert "…" not in letters
    assert "FP64withFMA,23,456GFLOP/s" in letters
    assert "L2,6,950GB/s" in letters
