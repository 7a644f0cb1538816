import os

import pytest

import team_site
from browser import Browser, find_chromium, serve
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


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    program = find_chromium()
    if not program:
        assert not os.environ.get("CI"), "CI must have Chromium"
        pytest.skip("Chromium is not installed")
    running = Browser(program, tmp_path_factory.mktemp("profile"))
    yield running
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
