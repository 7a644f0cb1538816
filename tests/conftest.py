import os

import pytest

import team_site
from browser import CHROMIUM, FIREFOX, Browser, Firefox, find_program, serve
from harness import SAMPLES, Workspace


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A workspace that holds the report on samples/. Tests only read it."""
    workspace = Workspace(tmp_path_factory.mktemp("sample"))
    workspace.run(["report", SAMPLES, "--history", SAMPLES / "history", "--no-record"])
    return workspace


@pytest.fixture(scope="session")
def team(tmp_path_factory):
    """A workspace that holds the site of team_site.py. Tests only read it."""
    return team_site.build(Workspace(tmp_path_factory.mktemp("team")))


def needs_browser(names):
    program = find_program(names)
    if not program:
        assert not os.environ.get("CI"), f"CI must have {names[0]}"
        pytest.skip(f"{names[0]} is not installed")
    return program


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    running = Browser(needs_browser(CHROMIUM), tmp_path_factory.mktemp("profile"))
    yield running
    running.close()


@pytest.fixture
def firefox(tmp_path_factory):
    running = Firefox(needs_browser(FIREFOX), tmp_path_factory.mktemp("profile"))
    try:
        running.connect()
        yield running
    finally:
        running.close()


@pytest.fixture
def server():
    servers = []

    def start(folder, policy=None):
        running, address = serve(folder, policy)
        servers.append(running)
        return address

    yield start
    for running in servers:
        running.shutdown()
        running.server_close()


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors, skipped = (
            len(reporter.stats.get(key, [])) for key in ("passed", "failed", "error", "skipped"))
        print(f"{passed} passed, {failed + errors} failed, {skipped} skipped")
