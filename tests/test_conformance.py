"""Defaults, examples, stated numbers and MCP entries are held to their schemas."""

import json
import random

import pytest
from jsonschema import Draft202012Validator

from flake8_tooldocs import check_tool
from flake8_tooldocs.cli import main
from tests.support import GOOD, codes, lint

VALUES = [None, True, 0, 3, 2.0, 2.5, "", "ab", [], [3], ["a", "b"], {}, {"a": 3}, {"b": "ab"}]
TYPES = ["string", "integer", "number", "boolean", "array", "object", ["string", "null"]]


def messages(code, schema, **rest):
    root = {"type": "object", "properties": {"limit": schema}}
    found = check_tool({"name": "a", "description": GOOD, "input_schema": root, **rest})
    return [each.message for each in found if each.code == code]


def random_schema(dice, depth):
    keywords = {
        "type": dice.choice(TYPES),
        "enum": dice.sample(VALUES[2:], 4),
        "required": ["a"],
        "additionalProperties": False,
        dice.choice(["minimum", "exclusiveMaximum", "maxLength", "minItems"]): dice.randint(1, 3),
    }
    if depth:
        inner = [random_schema(dice, depth - 1) for _ in range(2)]
        keywords |= {"items": inner[0], "properties": {"a": inner[1]}}
        keywords[dice.choice(["anyOf", "allOf"])] = inner
    return dict(dice.sample(list(keywords.items()), dice.randint(1, 2)))


def test_example_is_reported_exactly_when_jsonschema_refuses_it():
    dice, verdicts = random.Random(506), []
    for _ in range(200):
        schema, value = random_schema(dice, 2), dice.choice(VALUES)
        found = messages("TD506", schema, input_examples=[{"limit": value}])
        verdicts.append(Draft202012Validator(schema).is_valid(value))
        assert any("input_examples" in each for each in found) != verdicts[-1], (schema, value)
    assert 40 < sum(verdicts) < 160


def test_branches_that_lead_to_one_another_end():
    branches = {"anyOf": [{"$ref": "#/properties/limit"}] * 200}
    assert messages("TD506", branches, input_examples=[{"limit": 1}]) == []


@pytest.mark.parametrize(
    "parameter, words",
    [
        ("limit=10", "not of its type, string; annotate it"),
        ("limit: int | None = Field(99, le=50)", "outside its maximum of 50"),
        ("limit: list[int] = ['a']", "not of its type, integer"),
        ("limit: float = 1", None),
        ("limit: int = None", None),
        ("limit: int | str = 'all'", None),
    ],
)
def test_default(parameter, words):
    source = f"""
        from mcp.server import MCPServer
        from pydantic import Field
        @MCPServer("a").tool()
        def find({parameter}): {GOOD!r}
    """
    found = [each.message for each in lint(source) if each.code == "TD506"]
    assert [words in each for each in found] == ([True] if words else [])


NUMBER = {"type": "integer", "minimum": 1, "maximum": 50}


@pytest.mark.parametrize(
    "schema, text, words",
    [
        (NUMBER, "How many, up to 100.", "allows 100, which is outside its maximum of 50"),
        (NUMBER, "Rows to list (1-1,000).", "allows 1,000"),
        (NUMBER, "Rows to list, at most 100 rows.", "allows 100"),
        (NUMBER, "How many (default 10, max: 100).", "allows 100"),
        (NUMBER, "How many. Use 0 for all.", "allows 0, which is outside its minimum of 1"),
        ({"anyOf": [NUMBER, {"type": "null"}]}, "Between 0 and 50.", "allows 0"),
        ({"type": "string", "maxLength": 9}, "At most 20 characters.", "maxLength of 9"),
        ({"type": "array", "maxItems": 5}, "Tags to set, up to 9 tags.", "maxItems of 5"),
        ({"enum": ["new", "old"]}, "Which. Use 'all' for both.", "does not allow 'all'"),
        (NUMBER, "How many, up to 20.", None),
        ({"type": "array", "maxItems": 5}, "Cards: top (max 4 chars), end (max 9 chars).", None),
        ({"type": "array", "maxItems": 5}, "Polls with a title and options (2-9 options).", None),
        (NUMBER, "Minutes to wait, up to 3000 seconds.", None),
        (NUMBER, "The page. It returns up to 100.", None),
        (NUMBER, "Pages to read, up to 100 rows each.", None),
        (NUMBER, "Years from 1990 to 2020 are searched.", None),
        ({"type": "number", "exclusiveMinimum": 0}, "Between 0 and 1.", None),
        ({"type": "string", "maxLength": 9}, "A number up to 999.", None),
        ({"enum": ["new", "old"]}, "Which. Never use 'all' for both.", None),
    ],
)
def test_number_or_word_that_the_text_offers(schema, text, words):
    found = messages("TD205", {**schema, "description": text})
    assert [words in each for each in found] == ([True] if words else [])


@pytest.mark.parametrize(
    "envelope, expected",
    [("{'type': 'function', 'function': %s}", ["TD505"]), ("{'function_declarations': [%s]}", [])],
)
def test_only_openai_wants_properties(envelope, expected):
    tool = {"name": "a", "description": GOOD, "parameters": {"type": "object"}}
    assert codes(f"tools = [{envelope % tool}]") == expected


def test_required_beside_the_schema_is_one_finding():
    city = {"type": "string", "description": "Its name."}
    schema = {"type": "object", "properties": {"city": city}, "additionalProperties": False}
    tool = {"name": "a", "description": GOOD, "parameters": schema, "strict": True}
    [finding] = check_tool({"type": "function", "function": {**tool, "required": ["city"]}})
    assert finding.code == "TD508" and "beside the schema" in finding.message


OBJECT = {"type": "object", "properties": {}}


def listing_codes(project, capsys, entry, *, is_reply=True):
    listing = {"tools": [{"name": "a", "description": GOOD, **entry}], "nextCursor": None}
    project({"a.json": json.dumps({"jsonrpc": "2.0", "result": listing} if is_reply else listing)})
    main(["check", "a.json"])
    return [line.split()[1] for line in capsys.readouterr().out.splitlines()]


def test_dump_may_have_what_a_reply_may_not(project, capsys):
    entry = {"input_schema": OBJECT, "title": None}
    assert listing_codes(project, capsys, entry) == ["TD508", "TD508"]
    assert listing_codes(project, capsys, entry, is_reply=False) == []


def test_bound_for_another_field_of_that_name():
    margins = {"type": "object", "properties": {"bottom": NUMBER}}
    fields = {"margins": margins, "view": {"description": "bottom: 1 to 400, up to 100."}}
    assert messages("TD205", {"type": "object", "properties": fields}) == []
