"""Entries of a listing that an official MCP client refuses, and near misses that both take.

`tests/servers/test_other_sdks.py` holds them to the real clients.
"""

from tests.support import GOOD

EMPTY = {"type": "object", "properties": {}}
CITY = {"type": "string", "description": "Where it is sent."}


def entry(**keys):
    found = {"name": "a", "description": GOOD, "inputSchema": EMPTY, **keys}
    return {key: value for key, value in found.items() if value is not ...}


def holding(**properties):
    return {"type": "object", "description": "Where it goes.", "properties": properties}


def headed(header, **keywords):
    return {**CITY, "x-mcp-header": header, **keywords}


REFUSED = {
    "input_schema": entry(inputSchema=..., input_schema=EMPTY),
    "parameters": entry(inputSchema=..., parameters=EMPTY),
    "schema in a string": entry(inputSchema="{}"),
    "description": entry(description=3),
    "null description": entry(description=None),
    "title": entry(title=3),
    "annotations": entry(annotations=[]),
    "annotations' title": entry(annotations={"title": 3}),
    "hint": entry(annotations={"readOnlyHint": "maybe"}),
    "quoted hint": entry(annotations={"readOnlyHint": "true"}),
    "icons": entry(icons=["a.png"]),
    "sizes": entry(icons=[{"src": "a.png", "sizes": "48x48"}]),
    "execution": entry(execution={"taskSupport": "maybe"}),
    "meta": entry(_meta=[]),
    "true for a schema": entry(inputSchema=holding(city=True)),
    "output in a string": entry(outputSchema="{}"),
    "null output": entry(outputSchema=None),
    "array output": entry(outputSchema={"type": "array", "items": {}}),
    "untyped output": entry(outputSchema={"properties": {}}),
    "misspelled root": entry(outputSchema={"type": "dict"}),
    "int in output": entry(outputSchema=holding(floor={"type": "int"})),
    "true in output": entry(outputSchema=holding(floor=True)),
    "dangling": entry(outputSchema=holding(floor={"$ref": "#/$defs/Floor"})),
    "OpenAPI's": entry(outputSchema=holding(floor={"$ref": "#/components/schemas/Floor-1"})),
}
DROPPED = {
    "space": entry(inputSchema=holding(city=headed("A City"))),
    "not a string": entry(inputSchema=holding(city=headed(True))),
    "on a number": entry(inputSchema=holding(city=headed("City", type="number"))),
    "on a union": entry(inputSchema=holding(city=headed("City", type=["string", "null"]))),
    "in a list": entry(inputSchema=holding(to={**CITY, "type": "array", "items": headed("To")})),
    "twice": entry(inputSchema=holding(city=headed("City"), town=headed("city"))),
}
TAKEN = {
    "every key": entry(
        title="Orders",
        annotations={"title": "Orders", "readOnlyHint": True, "own": 1},
        icons=[{"src": "a.png", "sizes": ["48x48"], "theme": "dark"}],
        execution={"taskSupport": "optional"},
        _meta={},
    ),
    "headers": entry(inputSchema=holding(city=headed("City"), to=holding(town=headed("Town")))),
    "nested true": entry(outputSchema=holding(floor=holding(plan=True))),
    "references": entry(
        outputSchema={
            **holding(a={"$ref": "#/$defs/A"}, b={"$ref": "#/$defs/B/anyOf/0"}, c={"$ref": "#"}),
            "$defs": {"A": True, "B": {"anyOf": [CITY]}},
        }
    ),
}
