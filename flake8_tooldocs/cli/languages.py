"""Telling the files that the commands read from those of other languages."""

from __future__ import annotations

import ast
import os
from contextlib import suppress

from flake8_tooldocs.model import limits
from flake8_tooldocs.syntax.nodes import DEFINITIONS
from flake8_tooldocs.syntax.parsing import parse_source

NOT_PYTHON = "not Python; check tools in other languages with --server, or as exported JSON"


def is_export(name: str) -> bool:
    return name.lower().endswith((".json", ".jsonl", ".ndjson", ".sse"))


def is_other_language(path: str) -> bool:
    """A script may have any name. YAML and TOML may parse, but they import and define nothing."""
    if path.endswith((".py", ".pyi", ".pyw")) or is_export(path) or not os.path.isfile(path):
        return False
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            text = file.read(limits.MODULE.most)
    except OSError:
        return False  # The cause is given when it is read.
    if not text.strip() or (text.startswith("#!") and "python" in text.partition("\n")[0]):
        return False
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        nodes = ast.walk(parse_source(text))
        return not any(isinstance(n, (ast.Import, ast.ImportFrom, *DEFINITIONS)) for n in nodes)
    return True
