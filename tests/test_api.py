"""`check_tool` on plain data. `sdk/test_live_objects.py` gives it the SDKs' own objects."""

from types import SimpleNamespace

import pytest

from flake8_tooldocs import check_tool
from tests.support import GOOD

SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}}
WEAK = {"name": "find", "description": "Find a city.", "input_schema": SCHEMA}


def codes(tool, **options):
    return [finding.code for finding in check_tool(tool, **options)]


@pytest.mark.parametrize(
    "tool",
    [
        WEAK,
        {
            "type": "function",
            "function": {"name": "find", "description": "Find.", "parameters": SCHEMA},
        },
        SimpleNamespace(to_dict=lambda: WEAK),
        SimpleNamespace(name="find", description="Find.", inputSchema=SCHEMA),
    ],
)
def test_accepted_forms(tool):
    assert codes(tool) == ["TD101", "TD201", "TD401"]


def test_good_tool():
    assert check_tool({"name": "find", "description": GOOD}) == []


def test_settings():
    assert codes(WEAK, ignore=["TD4"], min_sentences=1, injected=["city"]) == []
    assert codes(WEAK, ignore="TD101,TD2,TD4", max_length=5, extend_select=["TD903"]) == [
        "TD102",
        "TD903",
    ]
    with pytest.raises(ValueError, match="min-sentences"):
        check_tool(WEAK, min_sentences=0)


def test_finding_reads_well_in_an_assertion():
    assert repr(check_tool(WEAK)[1]).startswith(
        "<TD201 in 'find': parameter 'city' has no description"
    )


@pytest.mark.parametrize("other", [None, "find", [WEAK], len, dict, {}, {"colour": "red"}])
def test_anything_else_is_a_type_error(other):
    with pytest.raises(TypeError, match="definition dict.*to_dict.*MCP Tool"):
        check_tool(other)


def test_schema_that_contains_itself_is_refused():
    schema = {"type": "object"}
    schema["properties"] = {"again": schema}
    assert codes({**WEAK, "input_schema": schema}) == ["TD801"]
