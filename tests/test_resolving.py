"""Values, models and registrations that take a less common way to resolve."""

import json

import pytest

from flake8_tooldocs.cli import main
from tests.support import GOOD, codes, lint, lint_file, views

SERVER = "from mcp.server import MCPServer\napp = MCPServer()\n"
FIND = 'def find(city: str):\n    """Find a city."""\n'
CONSTANTS = """\
import dataclasses, enum, os
from anthropic import beta_tool
PAIR = ("one", "two")
class Unit(enum.Enum):
    METRIC = "km"
    IMPERIAL = "mi"
@dataclasses.dataclass
class Texts:
    short: str = dataclasses.field(default="one")
    parts: list = dataclasses.field(default_factory=lambda: ["one", "two"])
"""


@pytest.mark.parametrize(
    "expression, expected",
    [
        ('"-" * 3 + " one"', "--- one"),
        ('"one" + "!" * 1', "one!"),
        ('"one" + "!" * 0', "one"),
        ('" or ".join(unit.value for unit in Unit)', "km or mi"),
        ('os.getenv("TEXT", "").strip() or "one"', "one"),
        ("Texts().short", "one"),
        ('" ".join(Texts().parts)', "one two"),
    ],
)
def test_description_is_what_python_would_compute(expression, expected):
    [tool] = views(f"{CONSTANTS}@beta_tool(description={expression})\ndef find(): ...\n")
    assert (tool["description"], tool["unknown"]) == (expected, [])


@pytest.mark.parametrize(
    "index, expected", [(-3, []), (-2, ["find"]), (-1, ["other"]), (1, ["other"]), (2, [])]
)
def test_function_is_picked_by_its_index(index, expected):
    source = f"{SERVER}{FIND}def other(): ...\nPAIR = find, other\napp.add_tool(PAIR[{index}])"
    assert [tool["name"] for tool in views(source)] == expected


def taking(model):
    imports = "import dataclasses, pydantic\nfrom typing import NotRequired, Required, TypedDict\n"
    return f'{SERVER}{imports}{model}\n@app.tool()\ndef find(query: Query):\n    """{GOOD}"""\n'


@pytest.mark.parametrize(
    "total, annotation, is_required",
    [
        (True, "str", True),
        (True, "NotRequired[str]", False),
        (False, "str", False),
        (False, "Required[str]", True),
    ],
)
def test_key_of_a_typed_dict_is_required_as_declared(total, annotation, is_required):
    [tool] = views(taking(f"class Query(TypedDict, total={total}):\n    city: {annotation}"))
    [city] = tool["parameters"][0]["fields"]
    assert (city["type"], city["required"]) == ("string", is_required)


def test_field_that_only_sets_options_is_sent_as_a_bare_one():
    model = "@dataclasses.dataclass\nclass Query:\n    city: str"
    [bare], [hidden] = views(taking(model)), views(taking(f"{model} = dataclasses.field(repr=0)"))
    assert bare["parameters"][0]["fields"][0]["required"] and hidden == bare


@pytest.mark.parametrize("hook", ["__get_pydantic_json_schema__", "__get_pydantic_core_schema__"])
def test_model_that_shapes_its_own_schema_may_describe_its_parameter(hook):
    model = "class Query(pydantic.BaseModel):\n    city: str"
    shaping = f"{model}\n    @classmethod\n    def {hook}(cls, schema, handler): ..."
    [plain], [shaped] = views(taking(model)), views(taking(shaping))
    assert plain["unknown"] == []
    assert shaped["unknown"][0].startswith("parameter query: a class that shapes its own schema")


@pytest.mark.parametrize(
    "use, is_edit",
    [
        ("Query.model_fields['city'].description = 'A town.'", True),
        ("for field in Query.model_fields.values(): field.description = 'A town.'", True),
        ("Query.model_fields['day'] = pydantic.Field(1)", True),
        ("Query.model_fields.pop('city')", True),
        ("print(Query.model_fields['city'].description, list(Query.model_fields))", False),
    ],
)
def test_model_whose_table_of_fields_is_edited_is_not_known(use, is_edit):
    [tool] = views(taking(f"class Query(pydantic.BaseModel):\n    city: str\n{use}"))
    assert bool(tool["unknown"]) is is_edit


@pytest.mark.parametrize(
    "maker, use, is_edit",
    [
        ("strands.tool", "made.tool_spec['description'] = 'New.'", True),
        ("strands.tool", "made.tool_spec['inputSchema']['json']['title'] = 'New.'", True),
        ("strands.tool", "made.tool_spec.update(description='New.')", True),
        ("strands.tool", "print(made.tool_spec['description'])", False),
        ("tools.FunctionTool.from_defaults", "made.metadata.description = 'New.'", True),
        ("pydantic_ai.Tool", "made.function_schema.json_schema['title'] = 'New.'", True),
        ("lang.tool", "made.args_schema.model_fields['city'].description = 'New.'", True),
        ("lang.tool", "made.metadata['description'] = 'New.'", False),
        ("lang.tool", "made.invoke({})['description'] = 'New.'", False),
    ],
)
def test_edit_inside_a_tools_definition_makes_it_unknown(maker, use, is_edit):
    imports = "import strands, pydantic_ai, langchain_core.tools as lang\n"
    imports += "from llama_index.core import tools\n"
    [tool] = views(f"{imports}def find(city: str): 'Old.'\nmade = {maker}(find)\n{use}")
    assert bool(tool["unknown"]) is is_edit


@pytest.mark.parametrize(
    "copy", ["made.update(description='New.')", "far.update(made, description='New.')"]
)
def test_update_of_a_tool_itself_may_describe_it_anew(copy):
    source = "import far, strands\ndef find(): 'Old.'\nmade = strands.tool(find)\n"
    assert codes(f"{source}strands.Agent(tools=[{copy}])") == ["TD802"]


def test_decorator_without_a_name_is_still_given_as_the_reason():
    [tool] = views(f"{SERVER}import far\n@app.tool()\n@(far.cached or far.plain)\n{FIND}")
    assert any("wrapped by a decorator" in reason for reason in tool["unknown"])


MARK = "def offer(f):\n    {}\n    return f\n@offer\n" + FIND + "def other(): ...\n"
WAYS = {
    "server that is cast": f"""{FIND}
import typing
def install(host):
    typing.cast(MCPServer, host).add_tool(find)
""",
    "method of a registry": f"""{FIND}
class Shelf:
    def put(self, function):
        app.add_tool(function)
Shelf().put(find)
""",
    "mark read from globals": MARK.format("f.is_offered = True")
    + """
for each in globals().values():
    if hasattr(each, "is_offered"):
        app.add_tool(each)
""",
    "mark with an imported name": "from far import MARK\n"
    + MARK.format("setattr(f, MARK, True)")
    + """
for each in globals().values():
    if hasattr(each, MARK):
        app.add_tool(each)
""",
}


@pytest.mark.parametrize("source", WAYS.values(), ids=WAYS)
def test_function_reaches_the_server(project, source):
    project({"a.py": SERVER + source})
    tools = views(SERVER + source, "a.py")
    assert [(tool["name"], tool["framework"]) for tool in tools] == [("find", "mcp")]


@pytest.mark.parametrize("name, is_reflection", [("name", True), ("'find'", False)])
def test_getattr_is_reflection_only_if_the_name_varies(name, is_reflection):
    source = f"{SERVER}import far\napp.add_tool(getattr(far.load(), {name}))"
    [finding] = lint(source)
    assert finding.code == "TD802" and ("reflection" in finding.message) is is_reflection


@pytest.mark.parametrize(
    "body",
    ["return text()", "parts = [text]\n    return parts[0]()"],
    ids=["called in the result", "kept in a variable"],
)
def test_finding_is_placed_behind_a_function_that_passes_its_text_on(project, body):
    files = {
        "texts.py": f'def text():\n    return "{GOOD} TODO: add paging."\n',
        "middle.py": f"from texts import text\ndef describe():\n    {body}\n",
        "a.py": f"{SERVER}from middle import describe\n"
        "@app.tool(description=describe())\ndef find(): ...\n",
    }
    project(files)
    assert [(f.code, f.line) for f in lint_file("texts.py")] == [("TD301", 2)]
    assert lint_file("a.py") == []


def test_json_that_nests_too_deeply_costs_one_tool(project, capsys):
    deep = json.loads('{"a": ' * 90 + "1" + "}" * 90)
    tools = [
        {"name": "deep", "description": GOOD, "input_schema": {"type": "object", "x": deep}},
        {"name": "find", "input_schema": {"type": "object"}},
    ]
    project({"tools.json": tools})
    main(["check", "tools.json"])
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == ["TD801", "TD100"]
