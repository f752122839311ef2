"""Imports run downward only."""

import ast
import re
from functools import cache
from graphlib import TopologicalSorter

import pytest

from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS
from flake8_tooldocs.syntax.nodes import BLOCKS
from tests.support import REPOSITORY

PACKAGE = REPOSITORY / "flake8_tooldocs"
# Each may import those before it.
LAYERS = """
    model prose docstrings config project syntax interpreter signatures frameworks discovery rules
    wire engine inputs fixes compare evaluation render editor api plugin cli __init__ __main__
""".split()
MAY_IMPORT = {layer: set(LAYERS[:index]) for index, layer in enumerate(LAYERS)}
MAY_IMPORT["rules"] = {"model", "prose", "config"}
SOLE_USERS = {
    "griffe": {"docstrings/libraries.py"},
    "docstring_parser": {"docstrings/libraries.py"},
    "pydocstyle": {"prose/stems.py"},
    "flake8": {"cli/flake8_application.py", "cli/flake8_bridge.py", "config/silencing.py"},
}


@cache
def imports(path):
    found, pending = [], [ast.parse(path.read_text(encoding="utf-8"))]
    for node in pending:
        pending += (inner for block in BLOCKS for inner in getattr(node, block, ()))
        if isinstance(node, ast.Import):
            found += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            found += (f"{node.module}.{alias.name}" for alias in node.names)
    return found


def files(layer="*"):
    return [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/**/*.py")]


@pytest.mark.parametrize(
    "layer", sorted({path.relative_to(PACKAGE).parts[0].removesuffix(".py") for path in files()})
)
def test_layer_imports_only_those_below(layer):
    names = (name.split(".") for path in files(layer) for name in imports(path))
    used = {parts[1] for parts in names if parts[0] == "flake8_tooldocs"}
    assert used - {layer, "__version__"} <= MAY_IMPORT[layer]


@pytest.mark.parametrize("library", SOLE_USERS)
def test_library_stays_behind_one_module(library):
    users = (p for p in files() if any(name.partition(".")[0] == library for name in imports(p)))
    assert {path.relative_to(PACKAGE).as_posix() for path in users} == SOLE_USERS[library]


def test_rules_know_neither_syntax_nor_frameworks():
    for path in files("rules"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        assert "ast" not in imports(path)
        assert not any(getattr(node, "attr", "") == "framework" for node in nodes)
        assert not any(getattr(node, "value", "") in list(FRAMEWORKS) for node in nodes)


def test_adapters_name_no_code():
    for path in (*files("frameworks"), *files("docstrings"), *files("discovery")):
        assert not re.search(r"TD\d", path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize(
    "layer", ["interpreter", "signatures", "project", "discovery", "engine", "model"]
)
def test_layer_has_no_import_circle(layer):
    graph = {
        path.stem: {
            n.split(".")[2] for n in imports(path) if n.startswith(f"flake8_tooldocs.{layer}.")
        }
        - {"stdlib"}
        for path in PACKAGE.glob(f"{layer}/*.py")
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_adapters_see_values_and_no_syntax():
    assert [path.name for path in files("frameworks") if "ast" in imports(path)] == []
