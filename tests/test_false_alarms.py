"""Sound definitions that resemble a fault, each beside the fault itself."""

import pytest

from flake8_tooldocs import check_tool
from tests.support import GOOD, codes, views

OBJECT = {"type": "object", "description": "A place."}
TAG = {"type": "string", "description": "One word."}


def schema(**properties):
    return {"type": "object", "properties": properties}


def checked(**definition):
    return [each.code for each in check_tool({"name": "tag", "description": GOOD, **definition})]


def written(schema_source, name="'tag'", extra=""):
    definition = (
        f"{{'name': {name}, 'description': {GOOD!r}, 'parameters': {schema_source}{extra}}}"
    )
    return f"from elsewhere import X\ntools = [{definition}]\n"


@pytest.mark.parametrize(
    "kind, values, default, expected",
    [
        ("INTEGER", ["101", "201"], 101, []),
        ("NUMBER", ["0.5"], "0.5", []),
        ("INTEGER", ["101", "201"], 301, ["TD506"]),
        ("INTEGER", ["low"], None, ["TD506"]),
    ],
)
def test_gemini_quotes_the_numbers_of_an_enum(kind, values, default, expected):
    flat = {**TAG, "type": kind, "enum": values, "default": default}
    assert checked(parameters={**schema(flat=flat), "type": "OBJECT"}) == expected


def test_empty_enum_is_a_fault_only_where_no_code_can_fill_it():
    empty = schema(tag={**TAG, "enum": []})
    assert checked(input_schema=empty) == ["TD506"] and codes(written(repr(empty))) == []


def test_other_vendors_do_not():
    flat = {**TAG, "type": "integer", "enum": ["101"]}
    assert checked(input_schema=schema(flat=flat)) == ["TD506"]


@pytest.mark.parametrize("pet, expected", [(TAG, []), ({"type": "string"}, ["TD201"])])
def test_gemini_reference_is_followed(pet, expected):
    parameters = {**schema(pet={"ref": "#/defs/Pet"}), "defs": {"Pet": pet}}
    assert checked(parameters=parameters) == expected


def test_mcp_dump_is_told_from_anthropic_by_its_keys():
    dotted = {"name": "orders.tag", "input_schema": schema()}
    assert checked(**dotted, meta=None) == checked(**dotted, annotations={}) == []
    assert checked(**dotted) == ["TD501"]


def test_responses_take_longer_names_than_chat():
    function = {"name": "x" * 80, "description": GOOD, "parameters": schema()}
    assert checked(type="function", **function) == []
    assert checked(type="function", function=function) == ["TD501"]
    assert checked(type="function", **{**function, "name": "x" * 129}) == ["TD501"]


@pytest.mark.parametrize(
    "given, fault",
    [
        ({"allOf": [schema(tag=TAG)]}, "TD505"),
        ({**schema(tag=TAG), "required": ["label"]}, "TD503"),
        (schema(to={**schema(tag=TAG), "required": ["label"]}), "TD503"),
    ],
)
def test_function_tool_repairs_its_schema_in_strict_mode(given, fault):
    source = f"from agents import FunctionTool\nFunctionTool('tag', {GOOD!r}, {given}, print%s)"
    assert codes(source % "") == []
    assert codes(source % ", strict_json_schema=False") == [fault]


@pytest.mark.parametrize("first, expected", [("town", ["TD201"]), ("self", ["TD206"])])
def test_function_in_a_class_takes_an_instance_only_if_it_says_so(first, expected):
    source = f"""
        from langchain_core.tools import tool
        class Tides:
            @tool
            def next_tide({first}: str):
                {GOOD!r}
    """
    assert codes(source) == expected


@pytest.mark.parametrize(
    "variable, key, extra, is_tool",
    [
        ("METHODS", "parameters", "version", False),
        ("METHODS", "input_schema", "transport", False),
        ("METHODS", "input_schema", "version", True),
        ("METHODS", "parameters", "strict", True),
        ("SHOP_TOOLS", "parameters", "handler", True),
    ],
)
def test_manifest_of_remote_methods_is_no_list_of_tools(variable, key, extra, is_tool):
    entry = {"name": "renew", "description": GOOD, key: schema(), extra: 1}
    assert bool(views(f"{variable} = [{entry}]")) is is_tool


@pytest.mark.parametrize(
    "tag, unknown, known, fault",
    [
        ("{'description': 'A tag.', 'type': ['integer', %s], 'enum': ['a']}", "X", "", "TD506"),
        ("{'description': 'A.', 'anyOf': [{'const': 'a'}, %s], 'default': 'b'}", "*X", "", "TD506"),
        ("{'anyOf': [{'type': 'string'}, %s]}", "*X", "", "TD201"),
        ("{'type': 'object', 'properties': %s}", "X", "{}", "TD201"),
        (f"{{**{OBJECT}, 'required': ['a'], 'additionalProperties': %s}}", "X", "False", "TD503"),
    ],
)
def test_unknown_part_of_a_property_may_be_anything(tag, unknown, known, fault):
    source = written(f"{{'type': 'object', 'properties': {{'tag': {tag}}}}}")
    assert codes(source % unknown) == []
    assert codes(source % known) == [fault]


def test_partly_known_string_is_no_type_and_no_required_name():
    assert codes(written("{'type': f'{X}', 'properties': {}}")) == []
    closed = f"{{**{schema(tag=TAG)}, 'additionalProperties': False, 'required': [%s]}}"
    source = written(closed, extra=", 'strict': True")
    assert codes(source % "f't{X}'") == []
    assert codes(source % "") == ["TD513"]


def test_description_that_is_built_at_run_time_may_hold_the_entries():
    source = '''
        from mcp.server import MCPServer
        from elsewhere import X
        @MCPServer("shop").tool(description=%s)
        def tag(word: str):
            """Tag an order.

            Args:
                word: One word.
            """
    '''
    assert codes(source % "X") == ["TD802"]
    assert codes(source % repr(GOOD)) == ["TD203"]
