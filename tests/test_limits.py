"""Input past a limit costs one tool a TD801 that names it, and never the run."""

import pytest

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.contents import RERAISE
from flake8_tooldocs.rules.description import short_description
from tests.support import GOOD, REPOSITORY, WEAK_TOOL, codes, lint, views


def doubled(first, template):
    lines = (f"A{n + 1} = {template.format(f'A{n}')}\n" for n in range(50))
    return f"from typing import Union\nA0 = {first}\n{''.join(lines)}"


def with_docstring(text):
    return f'@beta_tool\ndef big(a):\n    """{GOOD}\n\n    Args:\n        {text}\n    """\n'


DESCRIBED = "@beta_tool(description=A50)\ndef big(): ...\n"
SCHEMA = f"@beta_tool(description={GOOD!r}, input_schema=A50)\ndef big(): ...\n"
PAST_A_LIMIT = {
    "one long word": (with_docstring("a: " + "x" * 1_000_000), limits.TEXT),
    "parentheses": (with_docstring("a " + "(" * 5000 + ": x"), limits.ENTRY_PARENTHESES),
    "unclosed parenthesis": (with_docstring("a (" + "x" * 16_000 + ": x"), limits.ENTRY_HEAD),
    "blank run": (with_docstring("a" + " " * 9000 + "b: x"), limits.BLANK_RUN),
    "doubled string": (doubled("'ab'", "{0} + {0}") + DESCRIBED.replace("50", "20"), limits.TEXT),
    "repeated string": (DESCRIBED.replace("A50", "'ab' * 9999999999"), limits.TEXT),
    "doubled dict": (
        doubled("{}", "dict(a={0}, b={0})") + SCHEMA.replace("A50", "A25"),
        limits.CONSTANT,
    ),
    "nested dict": ("A50 = " + "{'a': " * 90 + "1" + "}" * 90 + "\n" + SCHEMA, limits.NESTING),
    "doubled type": (
        doubled("int", "Union[list[{0}], set[{0}]]") + "@beta_tool\ndef big(a: A18): ...",
        limits.CONSTANT,
    ),
    "doubled type that the SDK converts": (
        doubled("int", "Union[list[{0}], set[{0}]]")
        + "import agno.tools\n@agno.tools.tool\ndef big(a: A12): ...",
        limits.TYPE,
    ),
}


@pytest.mark.parametrize("source, limit", PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_limit_is_named_and_the_rest_is_checked(source, limit):
    *others, refusal = lint(WEAK_TOOL + source)
    assert [finding.code for finding in others] == ["TD101", "TD401", "TD201"]
    assert refusal.code == "TD801" and f"{limit.most:,} {limit.unit}" in refusal.message


def test_references_to_each_other_end():
    loop = {"a": {"$ref": "#/$defs/b"}, "b": {"anyOf": [{"$ref": "#/$defs/a"}, {"$ref": "#"}]}}
    schema = {"type": "object", "properties": {"x": {"$ref": "#/$defs/a"}}, "$defs": loop}
    source = f"T = {dict(name='a', description=GOOD, strict=True, input_schema=schema)}"
    assert "TD512" in codes(source) and views(source)[0]["parameters"][0]["name"] == "x"


def test_long_sum_is_not_deep():
    terms = " + ".join(["'One. '"] * 200)
    source = f"{WEAK_TOOL}A50 = {terms}\n{DESCRIBED}"
    assert views(source)[1]["description"].count("One.") == 200


def test_failure_of_ours_costs_one_tool(monkeypatch):
    split = short_description.split_sentences
    monkeypatch.setattr(
        short_description, "split_sentences", lambda text: 1 / 0 if GOOD in text else split(text)
    )
    source = WEAK_TOOL + with_docstring("a: Anything.")
    with pytest.raises(ZeroDivisionError):
        lint(source)
    monkeypatch.delenv(RERAISE)
    assert codes(source) == ["TD101", "TD401", "TD201", "TD801"]


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_limit_is_documented(name):
    limit = getattr(limits, name)
    assert f"{limit.most:,} {limit.unit}" in (REPOSITORY / "docs" / "limits.rst").read_text("utf-8")
