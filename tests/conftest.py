"""Make a failure inside the plugin fail the test, in this process and in those it starts."""

import gc
import os

import pytest
import signal

from flake8_tooldocs.model.contents import RERAISE
from tests.support import write_files

pytest_plugins = ["tests.economies"]
os.environ[RERAISE] = "1"
_MOST_SECONDS = 600


def pytest_collection_finish():
    """The collector would walk thousands of test items again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    """Fail a test that hangs, in its fixtures too."""
    if not hasattr(signal, "alarm"):
        return (yield)
    signal.signal(signal.SIGALRM, lambda *_: pytest.fail(f"not done after {_MOST_SECONDS} s"))
    signal.alarm(_MOST_SECONDS)
    try:
        return (yield)
    finally:
        signal.alarm(0)


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Return a function that writes files into an empty project, which is the working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pyproject.toml").touch()
    return lambda files: write_files(tmp_path, files)
