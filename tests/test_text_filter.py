"""The text filter never changes a result."""

import pytest

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.project import text_filter
from flake8_tooldocs.project.imports import imported_names
from tests import indexes
from tests.manual import FIXTURES
from tests.sdk.corpus import all_cases
from tests.support import lint, opened
from tests.test_discovery import DECLARATIONS, FUNCTION, PAIR, SCHEMA
from tests.test_following import WAYS, source_of

SPELLINGS = [
    f"import fastmcp\nuse = fastmcp.FastMCP().tool  # Short.\n@use\n{FUNCTION}",
    f"import fastmcp\n@(fastmcp.FastMCP().\n  tool)\n{FUNCTION}",
    f"from agno.agent import Agent\n{FUNCTION}some = [find]\nAgent(tools = some)",
    f"import dspy\n{FUNCTION}dspy.ReAct ('a', [find])",
    f"from semantic_kernel import kernel_function as f\n@f\n{FUNCTION}",
    "import smolagents\nclass 天气(smolagents.Tool):\n    name, description = 'a', 'b'",
    f'X = {{{PAIR}, "parameters"  :  {SCHEMA}}}',
    f"X = dict (name='a', parameters = {SCHEMA})",
    f"from other import tool as t\n@t\n{FUNCTION}",
    f"import other\n@other.tool\n{FUNCTION}",
    f"import other\n{FUNCTION}other.Agent(tools = [find])",
    f"X = dict(function = {{{PAIR}}})",
    f"class A:\n    name, description, parameters = 'a', 'b', {SCHEMA}",
]
SOURCES = [
    *SPELLINGS,
    *(path.read_text(encoding="utf-8") for path in sorted(FIXTURES.glob("*.py"))),
    *(source for _, source in DECLARATIONS.values()),
    *map(source_of, WAYS.values()),
]


def test_words_are_those_of_the_registry():
    for path, source in indexes.sources().items():
        assert path.read_text(encoding="utf-8") == source, "run: python -m tests.indexes"


@pytest.mark.parametrize("source", SOURCES, ids=range(len(SOURCES)))
def test_filtered_and_unfiltered_runs_agree(source, monkeypatch):
    filtered = lint(source, select=["TD9"])
    monkeypatch.setattr(text_filter.TextFilter, "has_sign", lambda *_: True)
    assert filtered == lint(source, select=["TD9"]) != []


def test_every_recorded_case_shows_a_sign():
    assert [
        case.id for case in all_cases() if not text_filter.shows_sign(case.source, Settings())
    ] == []


def test_ordinary_code_shows_none():
    assert not text_filter.shows_sign(
        "import functools, itertools, setuptools, dataclasses", Settings()
    )


def test_without_an_sdk_the_word_alone_is_no_sign():
    source = """
        '''A tool for builds. Other tools: none.'''
        for tool in find("tool", config["tool"]["black"]):  # Each tool, in turn.
            tool_name = tool.name
    """
    assert opened(source)[1] is None
    assert opened(source + "    import anthropic")[1] is not None


def test_imports_are_told_from_text():
    text = """
import a.b as c, d  # import no
from . import (e,  # (f)
    g as h)
from ..i \\
    import j
if x: from k import *
reimport l
"""
    assert imported_names(text) == {"a.b", "d", ".e", ".g", "..i.j", "k.*"}
