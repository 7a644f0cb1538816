"""The manual agrees with the program: its commands run, its settings load, its links lead on."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
import yaml

from harness import BUILD, ENVIRONMENT, ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CI_VARIABLES = {
    "GITHUB_SHA",
    "GITHUB_RUN_ID",
    "CI_COMMIT_SHA",
    "GITHUB_RUN_ATTEMPT",
    "CI_JOB_ID",
    "GIT_COMMIT",
    "BUILD_NUMBER",
}
CI_ADDRESSES = {
    "GITHUB_SERVER_URL": "https://example.org",
    "GITHUB_REPOSITORY": "o/p",
    "CI_PROJECT_URL": "https://example.org/o/p",
}


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL
    )


def shell(work, script, **variables):
    path = f"{BUILD}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["bash", "-ec", script],
        cwd=work.folder,
        capture_output=True,
        encoding="utf-8",
        env={**ENVIRONMENT, "PATH": path, "HOME": str(work.folder), **CI_ADDRESSES, **variables},
    )


def copy_samples(work, name):
    shutil.copytree(SAMPLES, work.folder / name, ignore=shutil.ignore_patterns("history"))


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if blocks(p, "sh") and p.name not in ("install.md", "performance.md")],
    ids=lambda page: page.name,
)
def test_commands_run(work, page):
    for name in ("results", "last-release", "samples"):
        copy_samples(work, name)
    if "--gate" in "".join(blocks(page, "sh")):  # which takes no settings from among the artifacts
        (work.folder / "results/benchfolio.yaml").unlink()
    work.run("results --history history --date 2025-01-01 --formats md")
    run = shell(work, "".join(blocks(page, "sh")))
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_flag_shown_exists_and_every_link_leads_on(work, page):
    text, commands = page.read_text("utf-8"), (ROOT / "docs/commands.md").read_text("utf-8")
    for line in re.findall(
        r"^(?:    )?benchfolio (.*(?:--|/).*)", text.replace("\\\n", " "), re.MULTILINE
    ):
        words = shlex.split(line, comments=True)
        command = words[0] if f"\n## {words[0]}\n" in commands else "report"
        help_text = commands.split(f"\n## {command}\n")[1].split("\n## ")[0]
        assert [
            w
            for w in words
            if w.startswith("--") and not re.search(rf"{w.split('=')[0]}\s", help_text)
        ] == []
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if blocks(p, "yaml") and p.name != "ci.md"],
    ids=lambda page: page.name,
)
def test_settings_shown_are_valid(work, page):
    for block in blocks(page, "yaml"):
        work.write("shown.yaml", block)
        assert work.run("inspect -c shown.yaml").stderr == ""


@pytest.mark.parametrize("topic", ["commands", "formats", "settings", "tables"])
def test_references_are_current(work, topic):
    assert work.run(["reference", topic]).stdout == (ROOT / "docs" / f"{topic}.md").read_text(
        "utf-8"
    ), "run tools/update-docs"


def test_every_template_variable_is_documented():
    listed = set(re.findall(r"`(\w+)`", (ROOT / "docs/templates.md").read_text("utf-8")))
    for template in (ROOT / "templates").iterdir():
        used = re.findall(r"\{\{[{#^]?([a-z_.]+)\}", template.read_text("utf-8"))
        assert {part for name in used for part in name.split(".")} <= listed, template.name


def test_the_papers_example_names_what_the_sample_gives(work):
    page = ROOT / "docs/papers.md"
    flops = "roofline: {flops: {naive: 2 * n_p ** 3, tiled: 2 * n_p ** 3}}\n"
    work.write("figures.yaml", blocks(page, "yaml")[0] + flops)
    run = work.run(["report", SAMPLES, "-c", "figures.yaml", "--preset", "acm", "--formats", "md"])
    assert "report.figures:" not in run.stderr
    (example,) = blocks(page, "latex")
    assert all((work.folder / name).is_file() for name in re.findall(r"\\input\{(.*?)\}", example))
    assert all(
        macro + "}" in work.text("report/numbers.tex") for macro in re.findall(r"\\bf\w+", example)
    )


@pytest.mark.parametrize("number", range(4))
def test_each_ci_recipe_gates_its_second_night(work, number):
    page = ROOT / "docs/ci.md"
    assert all(isinstance(yaml.safe_load(block), dict) for block in blocks(page, "yaml"))
    recipe = re.findall(r"(benchfolio results .*?)'?$", page.read_text("utf-8"), re.MULTILINE)[
        number
    ]
    for night, (time, status) in enumerate([(1, 4), (1.01, 0), (2, 1)]):
        work.write("results/a.csv", f"name,value,unit\nparse,{time},s\n")
        run = shell(work, recipe, **dict.fromkeys(CI_VARIABLES, f"night{night}"))
        assert run.returncode == status, run.stderr


def test_the_pull_request_recipe_gates_and_keeps_one_comment(work):
    (job,) = [b for b in blocks(ROOT / "docs/ci.md", "yaml") if "pull_request" in b]
    *_, gate, comment = yaml.safe_load(job)["jobs"]["benchmarks"]["steps"]
    work.write("results/a.csv", "name,value,unit\nparse,1,s\n")
    work.run("results --history history --commit base --date 2025-01-01 --formats md")
    work.write("results/a.csv", "name,value,unit\nparse,2,s\n")
    assert shell(work, gate["run"], BASE="base", HEAD="head").returncode == 1
    # In place of GitHub: it lists the comment that it was sent.
    gh = """gh() {
        if [ "$2" = -X ]; then echo "$3 $4" >> calls; elif [ -e calls ]; then echo 77; fi
    }\n"""
    for _ in range(2):
        assert shell(work, gh + comment["run"], NUMBER="5", GITHUB_REPOSITORY="o/p").returncode == 0
    assert work.text("calls").splitlines() == [
        "POST repos/o/p/issues/5/comments",
        "PATCH repos/o/p/issues/comments/77",
    ]
    assert "1 result got worse" in work.text("comment.md")
    assert "(https://example.org/o/p/compare/base...head)" in work.text("comment.md")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_branch_recipe_keeps_the_runs_of_overlapping_jobs(work):
    before, after = blocks(ROOT / "docs/ci.md", "bash")[-2:]
    work.write(".gitconfig", "[user]\nuseConfigOnly = true\n")  # a new runner has no identity
    work.write("results/a.csv", "name,value,unit\nparse,1,s\n")
    script = """git init -q --bare origin.git; git init -q seed
        git -C seed -c user.name=Test -c user.email=test@example.org commit --allow-empty -m A
        git -C seed push -q ../origin.git HEAD:refs/heads/benchmark-history\n"""
    for job in "ab":
        script += f"git clone -q origin.git {job}; (cd {job}\n{before})\n"
    for job in "ab":
        script += f"benchfolio results --history {job}/history --run-id {job} --formats md\n"
        script += f"(cd {job}\n{after})\n"
    run = shell(work, script + "git -C origin.git ls-tree --name-only benchmark-history")
    assert run.returncode == 0, run.stderr
    assert re.findall(r"^(\w)-\w+\.run$", run.stdout, re.MULTILINE) == ["a", "b"]
