"""What `processes.py` imports once, for every program that it runs."""

import gc

import flake8.main.cli  # noqa: F401
import flake8.plugins.pycodestyle  # noqa: F401
import flake8.plugins.pyflakes  # noqa: F401
import griffe  # noqa: F401

import flake8_tooldocs.cli.check  # noqa: F401
import flake8_tooldocs.cli.fix  # noqa: F401
import flake8_tooldocs.cli.show  # noqa: F401
from tests.support import WEAK_TOOL, lint

lint(WEAK_TOOL)  # It loads the rules, and compiles their patterns.
gc.freeze()
