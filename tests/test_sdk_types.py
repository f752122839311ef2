"""What follows from the way that each SDK converts a type. tests/sdk checks the JSON itself."""

import inspect
import sys

import pytest

from flake8_tooldocs.wire.definitions import definition, omissions
from tests.support import GOOD, SECRET, codes, lint, opened, random_text, views

PRELUDE = """\
import datetime, enum
from typing import *
from dataclasses import dataclass
from pydantic import BaseModel, Field, RootModel
class Rank(enum.Enum):
    LOW = 1
class Tap(BaseModel):
    size: int = Field(description="Its width in millimetres.")
"""
FORMS = {
    "agno": "from agno.tools import tool\n@tool\n{}",
    "autogen": "from autogen_core.tools import FunctionTool\n{}\nFunctionTool(water, 'Water it.')",
    "crewai": "from crewai.tools import tool\n@tool\n{}",
    "fastmcp": "from fastmcp import FastMCP\nmcp = FastMCP()\n@mcp.tool\n{}",
    "genai": "from google.genai import types\n{}\n"
    "types.FunctionDeclaration.from_callable_with_api_option(callable=water)",
    "kernel": "from semantic_kernel.functions import kernel_function\n@kernel_function\n{}",
    "langchain": "from langchain_core.tools import tool\n@tool\n{}",
    "llama": "from llama_index.core.tools import FunctionTool\n{}\n"
    "FunctionTool.from_defaults(water)",
    "smolagents": "from smolagents import tool\n@tool\n{}",
    "strands": "from strands import tool\n@tool\n{}",
}
DESCRIBED = f"{GOOD}\n\nArgs:\n    bed: Which part of the garden."


def declared(sdk, parameters, docstring=GOOD, above=""):
    function = f'def water({parameters}){" -> str" * (sdk == "smolagents")}:\n    """{docstring}"""'
    return f"{PRELUDE}{above}\n{FORMS[sdk].format(function)}"


def exported(source):
    return definition(only_tool(source), "mcp")["inputSchema"]["properties"]["bed"]


def only_tool(source, filename="/nowhere/beds.py"):
    run, path = opened(source, filename)
    [(tool, *_)] = run.contents(path).tools
    return tool


def messages(source, code):
    return [each.message for each in lint(source) if each.code == code]


@pytest.mark.parametrize(
    "sdk, parameter",
    [
        ("crewai", "tap: Tap = Field(description='Which tap.')"),
        ("crewai", "tap: Annotated[Tap, Field(description='Which tap.')] | None"),
        ("autogen", "tap: Annotated[Tap, 'Which tap.']"),
    ],
)
def test_text_beside_an_inlined_class_is_lost(sdk, parameter):
    [message] = messages(declared(sdk, parameter), "TD203")
    assert message.endswith("put it in the docstring of Tap")


@pytest.mark.skipif(sys.version_info < (3, 12), reason="the type statement is newer")
def test_text_beside_an_alias_is_not_sent_to_a_docstring():
    source = declared("autogen", "bed: Annotated[Bed, 'Which.']", above="type Bed = Literal[1, 2]")
    [message] = messages(source, "TD203")
    assert message.endswith("declare Bed with a plain assignment")


@pytest.mark.parametrize(
    "sdk, header, kind, remedy",
    [
        ("genai", "class Bed(BaseModel)", "int", "pass use_json_schema=True"),
        ("agno", "@dataclass\nclass Bed", "int", "make its class a pydantic model"),
        ("kernel", "@dataclass\nclass Bed", "int", "make its class a pydantic model"),
        ("agno", "class Bed(BaseModel)", "Tap", "put it in the docstring of Tap"),
        ("autogen", "class Bed(BaseModel)", "Rank", "put it in the docstring of Rank"),
    ],
)
def test_described_field_that_loses_its_text_is_not_called_undescribed(sdk, header, kind, remedy):
    above = f"{header}:\n    row: Annotated[{kind}, Field(description='Which row.')]"
    source = declared(sdk, "bed: Bed", DESCRIBED, above)
    [message] = (each for each in messages(source, "TD203") if "'bed.row'" in each)
    assert message.endswith(remedy)
    assert not any("'row'" in each for each in messages(source, "TD201"))


def test_semantic_kernel_sends_an_attribute_docstring():
    above = "class Bed(BaseModel, use_attribute_docstrings=True):\n    row: int\n    'Which row.'"
    bed = exported(declared("kernel", "bed: Bed", above=above))
    assert bed["properties"]["row"]["description"] == "Which row."


@pytest.mark.parametrize(
    "text, default, expected", [("Its state.", "TODO", set()), ("TBD", 3, {"TD307"})]
)
def test_default_that_semantic_kernel_states_is_not_the_authors_prose(text, default, expected):
    source = declared("kernel", f"bed: Annotated[str | int, {text!r}] = {default!r}")
    assert {"TD301", "TD307"}.intersection(codes(source)) == expected
    assert exported(source)["anyOf"][0]["description"] == f"{text} (default value: {default})"


@pytest.mark.parametrize("sdk", ["agno", "fastmcp", "genai", "smolagents"])
@pytest.mark.parametrize("choices", ["NAMES", "tuple(NAMES)", "(*NAMES[:0], *NAMES)", "(*NAMES,)"])
def test_literal_spreads_a_tuple(sdk, choices):
    source = declared(sdk, f"bed: Literal[{choices}]", DESCRIBED, "NAMES = ('a', 'b')")
    assert codes(source) == []
    assert exported(source)["enum"] == ["a", "b"] and not omissions(only_tool(source))


@pytest.mark.parametrize("sdk", ["agno", "fastmcp", "kernel"])
@pytest.mark.parametrize(
    "above",
    [
        "class Bed(str, enum.Enum):\n    A = 1",
        "class Bed(enum.Enum):\n    A = 'a', 'Label'\n"
        "    def __init__(self, value, label):\n        self._value_ = value",
    ],
)
def test_enum_that_makes_its_own_values_has_unknown_choices(sdk, above):
    source = declared(sdk, "bed: Bed", DESCRIBED, above)
    assert codes(source) == [] and "enum" not in exported(source)
    assert "an enum that makes its own values" in str(omissions(only_tool(source)))


@pytest.mark.parametrize("sdk", ["agno", "genai"])
@pytest.mark.parametrize("kind", ["Bed", "Optional[Bed]", "list[Bed]"])
def test_schema_that_we_do_not_know_is_not_taken_for_an_empty_one(sdk, kind):
    source = declared(sdk, f"bed: {kind}", DESCRIBED, "class Bed(RootModel[list[str]]): ...")
    assert codes(source) == [] and omissions(only_tool(source))


def test_items_that_agno_drops_from_an_optional_field_are_not_asked_for():
    above = "@dataclass\nclass Bed:\n    rows: Optional[list[str]] = None"
    source = declared("agno", "bed: Bed", DESCRIBED, above)
    assert exported(source)["properties"]["rows"] == {"type": "array"}
    assert "TD504" not in codes(source)


@pytest.mark.parametrize("sdk", ["agno", "genai"])
def test_bare_list_gets_a_remedy_in_python(sdk):
    [message] = messages(declared(sdk, "beds: list"), "TD504")
    assert message.endswith("write a type such as list[str]")


def test_items_that_no_type_would_bring_back_are_not_asked_for():
    source = declared("smolagents", "beds: list[str] | bool", f"{GOOD}\n\nArgs:\n    beds: Which.")
    assert views(source)[0]["parameters"][0]["type"] and "TD504" not in codes(source)


def test_agno_types_an_enum_of_numbers_as_a_string():
    [message] = messages(declared("agno", "rank: Rank"), "TD506")
    assert message.endswith("use Literal, or strings as values")


def test_field_default_is_refused_without_json_schema():
    assert "TD507" in codes(declared("genai", "litres: int = Field(2, description='How much.')"))


@pytest.mark.parametrize("sdk, filler", [("autogen", "bed"), ("strands", "Parameter bed")])
def test_filler_stands_before_the_text_of_a_member(sdk, filler):
    source = declared(sdk, "bed: Annotated[str, Field(description='A label.')] | int")
    [parameter] = views(source)[0]["parameters"]
    assert (parameter["description"], parameter["filler"]) == (None, filler)
    assert "TD508" not in codes(source)


@pytest.mark.parametrize(
    "parameter, release, is_sent",
    [
        ("bed: str = None", "4.2.9", True),
        ("bed: str = None", "4.2.10", False),
        ("bed: Sequence[str] = None", "4.2.10", True),
    ],
)
def test_fastmcp_drops_a_null_default_that_it_would_refuse(parameter, release, is_sent):
    options = {"select": ["TD913"], "sdk_versions": f"fastmcp={release}"}
    assert ("TD913" in codes(declared("fastmcp", parameter), **options)) == is_sent


@pytest.mark.parametrize("base, member", [("BaseModel", "size: int"), ("enum.Enum", "A = 1")])
def test_docstring_of_a_class_loses_its_indentation(base, member):
    hose = f'class Hose({base}):\n    """A hose.\n\n    It is green.\n    """\n    {member}\n'
    source = declared("fastmcp", "bed: Hose", above=hose)
    assert exported(source)["description"] == "A hose.\n\nIt is green."


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="the compiler strips the indentation")
@pytest.mark.parametrize("opening, sent", [("\n    ", "One.\nTwo."), ("", "One.\n    Two.")])
def test_langchain_dedents_only_below_an_empty_first_line(opening, sent):
    tool = only_tool(declared("langchain", "", f"{opening}One.\n    Two.\n    "))
    assert definition(tool, "anthropic")["description"] == sent


@pytest.mark.parametrize("use", ["tool(water, parse_docstring=True)", "model.bind_tools([water])"])
def test_langchains_parser_removes_the_indentation(use):
    function = 'def water():\n    """One.\n    Two.\n    """'
    tool = only_tool(f"from langchain_core.tools import tool\n{function}\n{use}")
    assert definition(tool, "anthropic")["description"] == "One.\nTwo."


@pytest.mark.skipif(sys.version_info[:2] != (3, 12), reason="types are printed as in 3.12")
@pytest.mark.parametrize(
    "parameters",
    [
        "a: Optional[List[int]] = None, b: Union[int, str, None] = 'x'",
        "a: int | None | int, /, *, b: dict[str, tuple[int, ...]] = {'k': (1,)}",
        "a: Literal['x', 2] | None, b: 'int' = -1, *c: datetime.date, **d: Any",
        "a: Annotated[list[int], 'Which.'], b=[1.5, None]",
    ],
)
def test_signature_line_is_the_one_that_python_prints(parameters):
    namespace = {}
    exec(f"import datetime\nfrom typing import *\ndef water({parameters}): ...", namespace)
    tool = only_tool(declared("llama", parameters))
    assert tool.preamble == f"water{inspect.signature(namespace['water'])}\n"
    assert tool.preamble_doubt is None


def test_signature_line_names_a_class_with_its_module():
    tool = only_tool(declared("llama", "rank: Rank = Rank.LOW"))
    assert tool.preamble == "water(rank: beds.Rank = <Rank.LOW: 1>)\n"


def test_signature_line_that_we_cannot_print_is_declared():
    tool = only_tool(declared("llama", "when: datetime.date = datetime.date.today()"))
    assert any(each.startswith("description: ") for each in omissions(tool))


@pytest.mark.parametrize("more", ["", ", fn_schema=Tap"])
@pytest.mark.parametrize("secret", [SECRET, random_text(20)], ids=["key", "password"])
@pytest.mark.parametrize(
    "parameter",
    [
        "password: str = KEY",
        "password: bytes = BYTES",
        "password: Literal[KEY]",
        "password: Annotated[str, Field(default=KEY)]",
        "password: Annotated[str, Field(examples=[KEY])]",
        "login: dict = {'password': KEY}",
    ],
)
def test_secret_in_a_signature_line_is_reported_once_and_not_printed(parameter, secret, more):
    source = declared("llama", parameter).replace("(water)", f"(water{more})")
    source = f"KEY = {secret!r}\nBYTES = b{secret!r}\n{source}"
    assert codes(source).count("TD302") == 1
    assert secret not in str([definition(only_tool(source), "anthropic"), views(source)])


def test_prose_in_a_signature_line_is_not_taken_for_a_value():
    text = random_text(20)
    parameter = f"password: Annotated[str, Field(title={text!r}), {text!r}]"
    assert "TD302" not in codes(declared("llama", parameter))
