"""What passes a question."""

import pytest

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.evaluation.judging import Judge
from flake8_tooldocs.evaluation.offers import Spot, offered
from flake8_tooldocs.evaluation.questions import Question
from flake8_tooldocs.evaluation.replies import Call, Reply
from flake8_tooldocs.model.data import from_plain
from flake8_tooldocs.model.position import top_of
from flake8_tooldocs.wire.exports import read_data

SCHEMA = {
    "$schema": "http://json-schema.org/draft-07/schema#",
    "type": "object",
    "properties": {
        "code": {"type": "string", "pattern": "^PX"},
        "name": {"type": "string", "pattern": r"^\p{L}+$"},
        "limit": {"type": "integer", "default": 10},
        "to": {"anyOf": [{"$ref": "#/definitions/place"}, {"type": "null"}]},
        "tags": {"type": "array"},
        "any": {},
    },
    "required": ["code"],
    "definitions": {
        "place": {
            "type": "object",
            "properties": {"zip": {"type": "string"}},
            "required": ["zip", "city"],
        },
    },
}
CODE = {"code": "PX"}
PLACE = {"zip": "1", "city": "A"}


def judge(schema=SCHEMA):
    written = from_plain({"name": "a", "inputSchema": SCHEMA}, top_of("a.py"))
    tool = read_data(written, "tools", Settings.parse({}, ()))
    made, _ = offered(tool, tool, lambda at: Spot("a.py", 1), "anthropic")
    made = made._replace(
        plain={"inputSchema": schema}, parameters_at=made.parameters_at | {"code": Spot("a.py", 2)}
    )
    return Judge(dict.fromkeys("ab", made))


def question(call="a", arguments=None, never=(), like=None):
    return Question(1, 1, "?", tuple(call or ()), arguments or {}, never, like or {})


@pytest.mark.parametrize(
    "call, never, called, cause",
    [
        ("a", (), "a", None),
        ("a", (), "ba", None),
        ("ab", (), "b", None),
        ("ab", ("*",), "ab", None),
        ("ab", (), "z", "the wrong tool was called"),
        ("a", (), "b", "the wrong tool was called"),
        ("a", (), "z", "the wrong tool was called"),
        ("a", (), "", "no tool was called"),
        ("a", ("b",), "ab", "a forbidden tool was called"),
        ("a", ("*",), "aa", None),
        ("a", ("*",), "ab", "a forbidden tool was called"),
        (None, ("a",), "b", None),
        (None, ("a",), "ba", "a forbidden tool was called"),
        (None, ("*",), "", None),
        (None, ("*",), "z", "a forbidden tool was called"),
    ],
)
def test_choice(call, never, called, cause):
    reply = Reply(tuple(Call(name, CODE) for name in called))
    verdict = judge().verdict(question(call, never=never), reply)
    assert (verdict.outcome, verdict.cause) == ("fail" if cause else "pass", cause)


@pytest.mark.parametrize(
    "expected, given, cause",
    [
        (CODE, {**CODE, "limit": 3}, None),
        (CODE, {"code": "PX2"}, 'code should be "PX"'),
        ({"limit": 3}, {**CODE, "limit": 3.0}, None),
        ({"limit": 3}, {**CODE, "limit": "3"}, "limit should be 3"),
        ({"limit": 3}, CODE, "limit is missing"),
        ({"limit": 10}, CODE, None),
        ({"any": 1}, {**CODE, "any": True}, "any should be 1"),
        ({"to": {"zip": "1"}}, {**CODE, "to": PLACE}, None),
        ({"to": {"zip": "2"}}, {**CODE, "to": PLACE}, "to should be"),
        ({"tags": [1, 2]}, {**CODE, "tags": [1, 2, 3]}, "tags should be"),
        ({}, {}, "'code' is a required property"),
        ({}, {"code": "RL"}, "code: 'RL' does not match"),
        ({}, {**CODE, "to": {**PLACE, "zip": 1}}, "to.zip: 1 is not of type 'string'"),
        ({}, {**CODE, "name": "Zoë"}, None),
    ],
)
def test_arguments(expected, given, cause):
    verdict = judge().verdict(question(arguments=expected), Reply((Call("a", given),)))
    assert verdict.outcome == ("fail" if cause else "pass")
    assert cause is None or cause in verdict.cause


@pytest.mark.parametrize(
    "like, given, cause",
    [
        ({"name": "straße"}, {"name": "In der STRASSE"}, None),
        ({"name": "broken"}, {"name": "damaged"}, 'name should hold "broken"'),
        ({"name": "broken"}, {}, "name is missing"),
        ({"tags": "red"}, {"tags": ["big", "Dark red"]}, None),
        ({"any": "none"}, {"any": None}, 'any should hold "none"'),
    ],
)
def test_like(like, given, cause):
    assert judge().verdict(question(like=like), Reply((Call("a", CODE | given),))).cause == cause


def test_one_right_call_among_several_is_enough():
    reply = Reply((Call("a", {"code": "PX2"}), Call("a", CODE)))
    assert judge().verdict(question(arguments=CODE), reply).outcome == "pass"


@pytest.mark.parametrize("given", [{}, {"code": 1}])
def test_wrong_argument_leads_to_its_parameter(given):
    (lead,) = judge().verdict(question(), Reply((Call("a", given),))).leads
    assert (lead.parameter, lead.at.line) == ("code", 2)


@pytest.mark.parametrize(
    "expected, objection",
    [
        ({"cod": "PX"}, "no parameter 'cod'; did you mean 'code'?"),
        ({"limit": "3"}, "limit: '3' is not of type 'integer'"),
        ({"to": {"zip": 1}}, "to.zip: 1 is not of type 'string'"),
        ({"to": {"zip": "1"}}, None),
        ({"limit": 3}, None),
    ],
)
def test_question_that_cannot_pass_is_found_beforehand(expected, objection):
    found = list(judge().obstacles(question(arguments=expected)))
    assert [objection in each for each in found] == ([True] if objection else [])


def test_open_schema_takes_any_argument():
    schema = {**SCHEMA, "additionalProperties": True}
    assert not list(judge(schema).obstacles(question(arguments={"other": 1})))


@pytest.mark.parametrize(
    "schema",
    [
        {"properties": {"a": {"type": "text"}}},
        {"properties": {"a": {"$ref": "#/$defs/absent"}}},
        {"properties": []},
        {"$schema": 5},
        {"$ref": "#"},
    ],
)
def test_unusable_schema_is_found_beforehand(schema):
    (found,) = judge(schema).obstacles(question())
    assert found.startswith("the schema of 'a' cannot be applied")


def test_remote_reference_is_not_fetched(api):
    remote = judge({"properties": {"a": {"$ref": f"{api.address}/schema.json"}}})
    assert "nothing is fetched" in next(remote.obstacles(question(arguments={"a": 1})))
    assert remote.verdict(question(), Reply((Call("a", {"a": 1}),))).outcome == "error"
    assert api.requests == []
