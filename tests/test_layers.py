"""Imports run downward only."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS
from tests.support import REPOSITORY

PACKAGE = REPOSITORY / "flake8_tooldocs"
READING = {"source", "docstrings", "workspace", "prose", "model", "settings"}
WORK = {"fixes", "compare", "evaluation", "inputs"}
MAY_IMPORT = {
    "__main__": {"cli"},
    "__init__": {"api", "model"},
    "api": {"engine", "model", "settings"},
    "cli": {"plugin", "silencing", "engine", "rules", "hints", *WORK, *READING},
    "plugin": {"silencing", "pyproject", "engine", "hints", "settings"},
    "silencing": {"pyproject", "source", "model"},
    "pyproject": {"pyproject_format", "settings"},
    "pyproject_format": {"settings"},
    "fixes": {"engine", "rules", "hints", *READING},
    "evaluation": {"compare", "inputs", "engine", "hints", *READING},
    "compare": {"inputs", "engine", "rules", "hints", *READING},
    "inputs": {"engine", "rules", "hints", *READING},
    "engine": {"discovery", "frameworks", "rules", "hints", *READING},
    "discovery": {"frameworks", "hints", *READING},
    "frameworks": READING,
    "rules": {"prose", "model", "settings"},
    "source": {"workspace", "model"},
    "docstrings": {"model", "prose"},
    "hints": {"signs", "workspace", "settings"},
    "workspace": {"model"},
    "signs": set(),
    "prose": set(),
    "model": set(),
    "settings": set(),
}
SOLE_USERS = {
    "griffe": {"docstrings/libraries.py"},
    "docstring_parser": {"docstrings/libraries.py"},
    "pydocstyle": {"prose/stems.py"},
    "flake8": {"cli/check_run.py", "cli/flake8_bridge.py", "silencing.py"},
    "packaging": {"workspace/versions.py"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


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


@pytest.mark.parametrize("layer", ["source", "workspace", "discovery", "engine", "model"])
def test_layer_has_no_import_circle(layer):
    graph = {
        path.stem: {
            n.split(".")[2] for n in imports(path) if n.startswith(f"flake8_tooldocs.{layer}.")
        }
        for path in files(layer)
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)
