"""What `processes.py` imports once, for every program that it runs."""

import gc

import flake8.main.cli  # noqa: F401
import flake8.plugins.pycodestyle  # noqa: F401
import flake8.plugins.pyflakes  # noqa: F401
import griffe  # noqa: F401
import mccabe  # noqa: F401

import flake8_tooldocs.cli.check  # noqa: F401
import flake8_tooldocs.cli.fix  # noqa: F401
import flake8_tooldocs.cli.show  # noqa: F401
from tests.support import REPOSITORY, WEAK_TOOL, find_plugins_once, lint

find_plugins_once()
# These load the rules and the usual adapters, and compile their patterns.
lint(WEAK_TOOL)
for code in ("TD103", "TD203", "TD301", "TD302", "TD401", "TD802"):
    lint((REPOSITORY / "tests" / "fixtures" / f"{code}.py").read_text(encoding="utf-8"))
gc.freeze()
