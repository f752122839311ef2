"""Fixtures that spare each test some work that is the same for all."""

import itertools
import shutil

import pytest

from tests.support import find_plugins_once

_NUMBERS = itertools.count()


def pytest_configure():
    find_plugins_once()


@pytest.fixture
def tmp_path(tmp_path_factory, request):
    """Keep a folder only if its test failed. A run lists a project's parent, where all stand."""
    failures = request.session.testsfailed
    folder = tmp_path_factory.mktemp(f"case{next(_NUMBERS)}", numbered=False)
    yield folder
    if request.session.testsfailed == failures:
        shutil.rmtree(folder, ignore_errors=True)
