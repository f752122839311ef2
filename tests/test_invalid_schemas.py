"""TD508 reports a schema exactly when jsonschema's metaschema refuses it."""

import random

import pytest
from jsonschema import Draft202012Validator
from jsonschema_specifications import REGISTRY

from flake8_tooldocs import check_tool
from tests.support import GOOD, SECRET

METASCHEMA = Draft202012Validator(Draft202012Validator.META_SCHEMA)
# Taken from the oracle, so that a keyword which our table lacks is tried too.
KEYWORDS = sorted(
    {
        keyword
        for address in REGISTRY
        if "2020-12/meta/" in address
        for keyword in REGISTRY.contents(address)["properties"]
    }
    - {"$vocabulary"}  # Only a metaschema has it.
    | {"definitions", "nullable", "x-order"}
)
COMMON = ["type", "properties", "items", "required", "enum", "anyOf"]
SCALARS = ["string", "object", "int", "STRING", "a", True, False, None, 0, 1, -1, 2.0, 2.5]


def random_value(dice, depth):
    inner = range(dice.randrange(3)) if depth else ()
    match dice.randrange(5):
        case 0:
            return [random_value(dice, depth - 1) for _ in inner]
        case 1:
            return {dice.choice(["a", *COMMON]): random_value(dice, depth - 1) for _ in inner}
        case 2:
            return random_schema(dice, depth - 1) if depth else {}
        case 3:
            return dice.choices(SCALARS[:5], k=dice.randrange(3))
    return dice.choice(SCALARS)


def random_schema(dice, depth):
    """Most keywords get a valid value, so that one fault at a time decides the verdict."""
    schema = {}
    for _ in range(dice.randint(1, 2)):
        keyword = dice.choice(dice.choice([COMMON, KEYWORDS]))
        for _ in range(dice.choice([1, 20, 20])):
            schema[keyword] = random_value(dice, depth)
            if METASCHEMA.is_valid({keyword: schema[keyword]}):
                break
    return schema


def messages(schema):
    root = {"type": "object", "properties": {"value": schema}}
    findings = check_tool({"name": "a", "description": GOOD, "input_schema": root})
    assert "TD801" not in [each.code for each in findings]
    return [each.message for each in findings if each.code == "TD508"]


@pytest.mark.parametrize("keyword", KEYWORDS)
def test_each_keyword_with_each_kind_of_value(keyword):
    lists = [[], ["string"], ["string", "string"], [1], [{}], [{"type": 1}], [[]]]
    objects = [{}, {"a": {}}, {"a": 1}, {"a": ["b"]}, {"type": "int"}, {"a": {"type": "int"}}]
    for value in (*SCALARS, *lists, *objects):
        schema = {keyword: value}
        assert bool(messages(schema)) != METASCHEMA.is_valid(schema), schema


def test_random_schemas():
    dice, verdicts = random.Random(508), []
    for _ in range(120):
        schema = random_schema(dice, 2)
        verdicts.append(METASCHEMA.is_valid(schema))
        assert bool(messages(schema)) != verdicts[-1], schema
    assert 24 < sum(verdicts) < 96


def test_a_message_repeats_no_secret():
    [message] = messages({"type": "string", "enum": SECRET})
    assert SECRET[-20:] not in message
