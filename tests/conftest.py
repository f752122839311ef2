"""Make a failure inside the plugin fail the test, in this process and in those it starts."""

import os

import pytest

from flake8_tooldocs.model.contents import RERAISE
from tests.support import write_files

pytest_plugins = ["tests.economies"]
os.environ[RERAISE] = "1"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Return a function that writes files into an empty project, which is the working folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pyproject.toml").touch()
    return lambda files: write_files(tmp_path, files)
