"""Constants are evaluated, with positions, and anything modified or computed is unknown."""

import pytest

from tests.support import codes, judged_codes, lint, views

PREAMBLE = """\
import enum, inspect, os
from textwrap import dedent
from anthropic import beta_tool
WORD = "two"
TEXTS = {"a": "one two"}
class Names(str, enum.Enum):
    A = "one two"
def helper():
    "one two"
    return os.getcwd()
"""


def described_by(expression, before=""):
    return f"{PREAMBLE}{before}\n@beta_tool(description={expression})\ndef find(): ...\n"


@pytest.mark.parametrize(
    "expression",
    [
        '"one " + WORD',
        'f"one {WORD}"',
        '"one {x}".format(x=WORD)',
        '" ".join(["one", WORD])',
        'dedent("  one two")',
        'inspect.cleandoc("\\n  one two")',
        '"  one two ".strip()',
        'TEXTS["a"]',
        '{**TEXTS, "b": 1}["a"]',
        "Names.A.value",
        "helper.__doc__",
    ],
)
def test_constant_is_known(expression):
    [tool] = views(described_by(expression))
    assert (tool["description"], tool["unknown"]) == ("one two", [])


@pytest.mark.parametrize(
    "expression, before",
    [
        ("helper()", ""),
        ('os.environ.get("TEXT", "")', ""),
        ("WORD", 'if os.isatty(0):\n    WORD += " three"'),
        ("WORD", 'def change():\n    global WORD\n    WORD = "three"\nfar(change)'),
        ('TEXTS["a"]', 'TEXTS["a"] = helper()'),
        ('TEXTS["a"]', "TEXTS.update(helper())"),
        ('TEXTS["a"]', 'def fill(texts):\n    texts["a"] = helper()\nfill(TEXTS)'),
        ('"One." if os.isatty(0) else os.ttyname(0)', ""),
        ('"One %s." % helper()', ""),
    ],
)
def test_other_values_are_unknown_and_silent(expression, before):
    source = described_by(expression, before)
    assert views(source)[0]["unknown"][0].startswith("description: ")
    assert judged_codes(source) == []


@pytest.mark.parametrize("expression", ['text or "One."', 'texts.get("find", "One.")'])
def test_default_that_a_caller_may_override_is_judged(expression):
    source = f"""
        from anthropic import beta_tool
        def make(text=None, overrides=None):
            texts = overrides or {{}}
            @beta_tool(description={expression})
            def find(): ...
    """
    assert codes(source) == ["TD101", "TD401"]


@pytest.mark.parametrize(
    "change, expected",
    [
        ("", ["TD101", "TD401", "TD201"]),
        ('for each in TOOLS:\n    each["description"] += more()', []),
        (
            'fields = TOOLS[0]["input_schema"]["properties"]\nfields["a"].update(x)',
            ["TD101", "TD401"],
        ),
        ("TOOLS.append(other)", ["TD101", "TD401", "TD201"]),
    ],
)
def test_only_the_modified_part_of_a_definition_is_unknown(change, expected):
    schema = '{"type": "object", "properties": {"a": {"type": "string"}}}'
    source = f'TOOLS = [{{"name": "f", "description": "One.", "input_schema": {schema}}}]\n{change}'
    assert codes(source) == expected


@pytest.mark.parametrize(
    "expression",
    [
        '"éé😀. TODO: x"',
        r'"a\tb\x41\N{BULLET}\d.\nTODO: x"',
        r'r"a\n\\. TODO: x"',
        '("a. "  # it\'s "b"\n    \'c. TODO: x\')',
        'f"{{a}} {WORD} {helper()!r:>{WORD}}. " "TODO: x"',
        '"""a. \\\n  b.\n TODO: x"""',
        'dedent("""\n    a.\n\n    TODO: x\n""").strip()',
    ],
)
@pytest.mark.filterwarnings("ignore:.*invalid escape sequence")
def test_finding_points_at_its_word(expression):
    source = described_by(expression)
    [note] = [finding for finding in lint(source) if finding.code == "TD301"]
    assert source.split("\n")[note.line - 1][note.column :].startswith("TODO")


@pytest.mark.parametrize(
    "change", ["append(more())", "extend(more())", "insert(0, more())", "remove(more())"]
)
def test_list_that_changes_is_unknown(change):
    source = described_by('" ".join(PARTS)', f'PARTS = ["One."]\nPARTS.{change}')
    assert views(source)[0]["unknown"] and judged_codes(source) == []


def test_columns_count_characters():
    line = (
        'tools = [{"name": "é😀"}, {"name": "find", "description": "TODO: x", "input_schema": S}]'
    )
    columns = {finding.code: finding.column for finding in lint(line)}
    assert (columns["TD101"], columns["TD301"]) == (line.rindex("{"), line.index("TODO"))
