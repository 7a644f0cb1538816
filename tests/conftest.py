import pytest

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


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors, skipped = (
            len(reporter.stats.get(key, [])) for key in ("passed", "failed", "error", "skipped"))
        print(f"{passed} passed, {failed + errors} failed, {skipped} skipped")
