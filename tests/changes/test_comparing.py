"""What counts as a change to a tool, and what breaks its callers."""

import json
import random

import pytest

from flake8_tooldocs.compare.comparison import compare
from flake8_tooldocs.compare.sides import Side
from flake8_tooldocs.compare.words import word_diff
from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.wire.exports import read_export
from tests.support import opened

TEXT, WHOLE, NUMBER, NULL = ({"type": name} for name in ("string", "integer", "number", "null"))


def exported(schema):
    text = json.dumps([{"name": "find", "description": "Find.", "input_schema": schema}])
    return Side([each[0] for each in read_export(text, "a.json", Settings()).tools])


def record(*required, **fields):
    return {"type": "object", "properties": fields, "required": list(required)}


def array(items):
    return {"type": "array", "items": items}


def either(*forms):
    return {"anyOf": list(forms)}


def changes(old, new):
    (outcome,) = compare(exported(old), exported(new))
    return [(c.parameter, c.part, bool(c.breaks)) for c in outcome.changes if not c.is_cosmetic]


CAT = record("kind", kind={"const": "cat"}, size=WHOLE)
DOG = record("kind", kind={"const": "dog"}, size=TEXT)


@pytest.mark.parametrize(
    "wide, narrow, part",
    [
        (NUMBER, WHOLE, "type"),
        ({}, TEXT, "type"),
        (either(TEXT, NULL), TEXT, "type"),
        ({**TEXT, "nullable": True}, TEXT, "type"),
        (array(either(TEXT, WHOLE)), array(TEXT), "type"),
        ({"type": "object"}, {"type": "object", "additionalProperties": WHOLE}, "type"),
        (TEXT, {**TEXT, "enum": ["a"]}, "choices"),
        ({"enum": ["a", "b"]}, {"const": "a"}, "choices"),
        (array({"enum": ["a", "b"]}), array({"enum": ["b"]}), "choices"),
        (WHOLE, {**WHOLE, "maximum": 5}, "maximum"),
        ({**WHOLE, "minimum": -1}, {**WHOLE, "minimum": 0}, "minimum"),
        (array(TEXT), array({**TEXT, "maxLength": 5}), "items.maxLength"),
        (TEXT, {**TEXT, "pattern": "^a"}, "pattern"),
        (either(CAT, DOG), DOG, "form"),
    ],
)
def test_narrowing_breaks_and_widening_does_not(wide, narrow, part):
    assert changes(record(x=wide), record(x=narrow)) == [("x", part, True)]
    assert changes(record(x=narrow), record(x=wide)) == [("x", part, False)]


@pytest.mark.parametrize(
    "old, new",
    [
        ({"type": ["null", "string"]}, either(TEXT, NULL)),
        ({"enum": ["a", "b"]}, {**TEXT, "enum": ["b", "a"]}),
        (either(CAT, DOG), either(DOG, CAT)),
        ({"$ref": "#/$defs/Cat"}, CAT),
        ({"allOf": [{"$ref": "#/$defs/Cat"}]}, CAT),
        ({**NUMBER, "default": 1}, {**NUMBER, "default": 1.0}),
    ],
)
def test_another_spelling_accepts_the_same(old, new):
    assert changes({**record(x=old), "$defs": {"Cat": CAT}}, record(x=new)) == []


@pytest.mark.parametrize(
    "old, new, expected",
    [
        (record(x=TEXT), record(), [("x", "parameter", True)]),
        (record(), record(x=TEXT), [("x", "parameter", False)]),
        (record(), record("x", x=TEXT), [("x", "parameter", True)]),
        (record(x=TEXT), record("x", x=TEXT), [("x", "required", True)]),
        (record("x", x=TEXT), record(x=TEXT), [("x", "required", False)]),
        (record(x={"default": 1}), record(x={"default": True}), [("x", "default", False)]),
        (record(x=array(record(y=TEXT))), record(x=array(record(y=WHOLE))), [("x[].y", "type", 1)]),
        (
            record(),
            record(x=record("y", y=TEXT)),
            [("x", "parameter", False), ("x.y", "parameter", False)],
        ),
        (
            record(x={"additionalProperties": record(y=TEXT)}),
            record(x={"additionalProperties": record("y", y=TEXT)}),
            [("x.*.y", "required", True)],
        ),
        (
            record(x={**WHOLE, "exclusiveMinimum": 0}),
            record(x={**WHOLE, "minimum": 1}),
            [("x", "exclusiveMinimum", False), ("x", "minimum", False)],
        ),
    ],
)
def test_parameters(old, new, expected):
    assert changes(old, new) == expected


def test_schema_that_contains_itself_is_compared_once():
    def tree(label):
        node = record(label=label, parent={"$ref": "#/$defs/Node"})
        return {**record(x={"$ref": "#/$defs/Node"}), "$defs": {"Node": node}}

    assert changes(tree(TEXT), tree(WHOLE)) == [("x.label", "type", True)]


def test_title_is_a_change_that_breaks_nothing():
    (outcome,) = compare(exported(record(x=TEXT)), exported(record(x={**TEXT, "title": "X"})))
    assert [change.new for change in outcome.changes] == [{"properties.x.title": "X"}]
    assert not outcome.is_breaking


def declared(definition):
    run, path = opened(f"from elsewhere import made\nTOOL = {{'name': 'find', {definition}}}")
    return Side([each[0] for each in run.contents(path).tools])


@pytest.mark.parametrize(
    "hidden",
    [
        "'description': made(), 'input_schema': {'type': 'object', 'properties': {'x': X}}",
        "'description': 'Find.', 'input_schema': {'type': 'object', 'properties': made()}",
        "'description': 'Find.', 'input_schema': {'type': 'object', 'properties': {'x': made()}}",
    ],
)
def test_what_is_unknown_is_neither_added_nor_removed(hidden):
    known = "'description': 'Find.', 'input_schema': {'type': 'object', 'properties': {'x': X}}"
    field = "{'type': 'string', 'enum': ['a'], 'description': 'A code.'}"
    sides = [declared(each.replace("X", field)) for each in (known, hidden)]
    for old, new in (sides, sides[::-1]):
        (outcome,) = compare(old, new)
        assert (outcome.status, outcome.is_breaking) == ("unknown", False)
    assert compare(sides[1], declared(hidden.replace("X", field)))[0].status == "unchanged"


@pytest.mark.parametrize(
    "old, new, edits",
    [
        ("Find one order.", "Find any order.", [("removed", "one"), ("added", "any")]),
        ("Find it", "Find it, or fail", [("added", ", or fail")]),
        ("Use v1.2 now.", "Use v1.3 now.", [("removed", "v1.2"), ("added", "v1.3")]),
        ("Find it.", "Find it. Then stop.", [("added", "Then stop.")]),
        ("查找一个订单", "查找所有订单", [("removed", "一个"), ("added", "所有")]),
    ],
)
def test_changed_words(old, new, edits):
    assert [(kind, text.strip()) for kind, text in word_diff(old, new) if kind != "same"] == edits


@pytest.mark.parametrize("length, vocabulary", [(8, 3), (60, 12), (9000, 2), (9000, 5000)])
def test_word_diff_holds_both_texts(length, vocabulary):
    rng = random.Random(length)
    choices = [".", *(f"w{number}" for number in range(vocabulary))]
    for _ in range(max(2000 // length, 1)):
        old = rng.choices(choices, k=length)
        new = [word for each in old for word in rng.choice([[each]] * 8 + [[], [".", each, "x"]])]
        runs = word_diff(" ".join(old), " ".join(new))
        for words, other in ((old, "added"), (new, "removed")):
            assert " ".join(text for kind, text in runs if kind != other).split() == words


def test_small_edits_to_a_long_text_stay_small():
    old = [f"Step {number} comes next." for number in range(2000)]
    new = [line.replace("next", "last") if n % 500 == 3 else line for n, line in enumerate(old)]
    runs = word_diff(" ".join(old), " ".join(new))
    assert [text for kind, text in runs if kind == "added"] == ["last"] * 4
