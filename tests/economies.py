"""Fixtures that spare each test some work that is the same for all."""

import itertools
import shutil
import sys
from functools import cache
from unittest import mock

import pytest
from flake8.plugins import finder

_NUMBERS = itertools.count()


@pytest.fixture(scope="session", autouse=True)
def plugins_found_once():
    """flake8 reads the metadata of every installed package for each command."""
    find = finder._find_importlib_plugins
    on_path = cache(lambda path: list(find()))
    with mock.patch.object(finder, "_find_importlib_plugins", lambda: on_path(tuple(sys.path))):
        yield


@pytest.fixture
def tmp_path(tmp_path_factory, request):
    """Keep a folder only if its test failed. A run lists a project's parent, where all stand."""
    failures = request.session.testsfailed
    folder = tmp_path_factory.mktemp(f"case{next(_NUMBERS)}", numbered=False)
    yield folder
    if request.session.testsfailed == failures:
        shutil.rmtree(folder, ignore_errors=True)
