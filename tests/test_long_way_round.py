"""Tools whose set-up goes through a gate, a filter, a callback or a relay."""

import pytest

from tests.support import codes, lint, lint_file, views, write_files

SERVER = "import os, fastmcp, far\napp = fastmcp.FastMCP()\n"
MEND = "def mend(size: int):\n    'Mend a net.'\n"


def names(source):
    return sorted(str(each["name"]) for each in views(source))


def notices(source):
    return [each.message for each in lint(source) if each.code == "TD802"]


@pytest.mark.parametrize(
    "gate",
    [
        "def gate():\n    if not os.getenv('W'): return lambda f: f\n    return app.tool()",
        "def gate(): return app.tool() if os.getenv('W') else lambda f: f",
        "gate = app.tool if os.getenv('W') else lambda **_: lambda f: f",
        "if os.getenv('W'): gate = app.tool\nelse:\n    def gate():\n"
        "        def skip(f): return f\n        return skip",
        "def gate():\n    def on(f): return app.tool(f)\n"
        "    return on if os.getenv('W') else lambda f: f",
    ],
)
def test_decorator_that_registers_only_under_a_setting(gate):
    assert names(f"{SERVER}{gate}\n@gate()\n{MEND}") == ["mend"]


def test_gate_leaves_the_function_as_the_default_has_it():
    gate = "gate = app.tool(name='knot') if os.getenv('W') else lambda f: f\n"
    assert names(f"{SERVER}{gate}@gate\n{MEND}app.tool(mend)") == ["knot", "mend"]


def test_filter_that_takes_many_steps_loses_no_tool():
    functions = [f"mend_{number}" for number in range(60)]
    source = SERVER + "".join(f"def {name}():\n    'Mend a net.'\n" for name in functions)
    source += f"""
def fits(f):
    for word in ("old", "inner", "local", "remote"):
        if f.__name__.startswith(word): return False
    return True
def chosen(): return [f for f in [{", ".join(functions)}] if fits(f)]
def main():
    for each in chosen(): app.tool(each)
"""
    assert names(source) == sorted(functions) and not notices(source)


LISTING = """import far, mcp.server, mcp.types
app = mcp.server.Server("nets")
TOOLS = [mcp.types.Tool(name=f"t{i}", description="Mend.", inputSchema={}) for i in range(300)]
@app.list_tools()
async def listing():
    tools = TOOLS
    for _ in range(4):
        if far.asked(): tools = [t for t in tools if any(far.fits(t.name, p) for p in far.all())]
    return tools
"""


def test_filter_of_known_tools_that_is_cut_short_hides_none():
    assert len(names(LISTING)) == 300 and not notices(LISTING)


def test_callback_that_sets_tools_up_is_entered_with_what_it_sees(tmp_path):
    source = f"{SERVER}{MEND}def install(server, wrap): server.tool(name='knot')(wrap(mend))\n"
    handed = "def main(): far.once(lambda server: install(server, lambda f: f))"
    assert [each["description"] for each in views(source + handed)] == ["Mend a net."]
    write_files(tmp_path, {"setup.cfg": "", "nets.py": source + "far.once(install)"})
    assert [each.code for each in lint_file(tmp_path / "nets.py")] == ["TD802"]


def test_signature_that_is_computed_is_announced():
    source = f"{SERVER}def relay(**values):\n    'Mend a net.'\n"
    source += "relay.__signature__ = far.signature()\napp.tool(relay)"
    assert "the parameters of 'relay'" in notices(source)[0]


@pytest.mark.parametrize("key, found", [("'me' + far.end()", ["mend"]), ("'cut_' + far.end()", [])])
def test_key_with_a_hole_finds_only_names_that_fit(key, found):
    source = f"{SERVER}{MEND}app.tool(globals()[{key}])"
    assert [name for name in names(source) if name != "None"] == found and notices(source)


def test_closures_with_names_of_their_own_are_no_duplicates():
    source = """from llama_index.core.agent.workflow import FunctionAgent
def make(name):
    def ask(): "Ask a helper."
    ask.__name__ = name
    return ask
FunctionAgent(tools=[make("maps"), make({!r})])"""
    assert "TD502" not in codes(source.format("sums")) and "TD502" in codes(source.format("maps"))


@pytest.mark.parametrize(
    "imports",
    [
        "from agents import FunctionTool as Kind, function_tool as tool",
        "from langchain_core.tools import BaseTool as Kind, tool",
        "from crewai.tools import BaseTool as Kind, tool",
    ],
)
def test_tool_is_an_object_of_its_sdks_class(imports):
    source = f"{imports}\n@tool\n{MEND}if not isinstance(mend, Kind):\n"
    assert names(source + "    @tool\n    def other(): 'Other.'") == ["mend"]


@pytest.mark.parametrize("attribute, count", [("inputSchema", 0), ("schema", 1)])
def test_definition_that_relays_an_mcp_tool_is_not_the_projects(attribute, count):
    texts = "name=f'far_{t.name}', description=f'[{t.owner}] {t.text}'"
    parts = f"{texts}, parameters=t.{attribute}"
    source = f"""import openai, far
tools = [dict(type="function", function=dict({parts})) for t in getattr(far, far.kind())]
openai.OpenAI().chat.completions.create(model="m", messages=[], tools=tools)"""
    assert len(notices(source)) == count


OWN_CLASS = """import openai
class DiffTool:
    name, description = "diff", "Compare two texts."
    def run(self): ...
"""


@pytest.mark.parametrize(
    "use, count",
    [
        ("DiffTool().run()", 0),
        ("helper = DiffTool()\ndef main(): return helper.run()", 0),
        ("helper = DiffTool()\nhelper.run()\nothers = [helper]", 1),
        ("helper = DiffTool()\nhelper.run()\nprompt = helper.description", 1),
        ("def main():\n    helper = DiffTool()\n    helper.run()\n    return helper", 1),
        ("DiffTool().run()\nprint(DiffTool())", 1),
    ],
)
def test_object_that_only_the_program_calls_is_no_tool(use, count):
    assert len(notices(OWN_CLASS + use)) == count


def test_object_that_stands_in_for_a_known_tool_is_not_announced():
    known = "import fastmcp\n@fastmcp.FastMCP().tool\ndef diff(): 'Compare texts.'\n"
    assert not notices(f"{OWN_CLASS}{known}fakes = [DiffTool()]")


def test_entries_are_not_called_lost_under_a_description_that_is_unknown():
    source = (
        f"{SERVER}def mend(size: int):\n    '''Mend.\n\n    Args:\n        size - In cm\n    '''\n"
    )
    assert "TD203" in codes(source + "app.tool(mend, description='Mend a net.')")
    assert "TD203" not in codes(source + "app.tool(mend, description=far.text())")


def test_edit_beside_the_properties_leaves_them_known():
    source = f"import agents, far\n@agents.function_tool(strict_mode=False)\n{MEND}"
    source += "if far.asked(): mend.params_json_schema['additionalProperties'] = False"
    assert "TD201" in codes(source) and not notices(source)


def test_subclass_of_a_ready_made_smolagents_tool_is_judged():
    source = """from smolagents.tools import PipelineTool
class Listen(PipelineTool):
    name, description = "listen", "Turn speech into text."
    inputs = {"audio": {"type": "audio", "description": "The recording."}}
    def forward(self, audio): ..."""
    assert "TD101" in codes(source) and not notices(source)


def test_mcp_servers_own_class_is_read_as_far_as_it_is_written():
    source = f"import far\nfrom mcp.server.fastmcp.tools.base import Tool\n{MEND}"
    source += "Tool(fn=mend, name='mend', description='TODO: nets.', parameters=far.schema())"
    assert "TD301" in codes(source) and "the parameters of 'mend'" in notices(source)[0]


def test_use_enum_values_leaves_other_fields_known():
    source = f"""{SERVER}{MEND}import enum, pydantic
class Kind(enum.Enum):
    NET = "net"
class Row(pydantic.BaseModel, use_enum_values=True):
    kind: Kind
    name: str
row = Row(kind=Kind.NET, name="knot")
app.tool(mend, name=row.name, description=row.kind.name)"""
    assert names(source) == ["knot"] and "the description of 'knot'" in notices(source)[0]


@pytest.mark.parametrize("sought, is_reported", [("upload", False), ("other", True)])
def test_type_that_the_project_translates_is_no_error(tmp_path, sought, is_reported):
    source = f"""import anthropic
TOOLS = [{{"name": "crop", "description": "Crop a photo.", "input_schema": {{
    "type": "object", "properties": {{"photo": {{"type": "upload"}}}}}}}}]
def translate(field):
    if field.get("type") == "{sought}": field["type"] = "string"
"""
    write_files(tmp_path, {"setup.cfg": "", "photos.py": source})
    assert ("TD508" in [each.code for each in lint_file(tmp_path / "photos.py")]) == is_reported


@pytest.mark.parametrize("cls, is_judged", [("ShopMCP", True), ("MCPLambdaHandler", False)])
def test_librarys_class_is_taken_for_a_server_only_if_it_is_named_as_one(cls, is_judged):
    found = codes(f"import far\nmcp = far.{cls}()\n@mcp.tool()\n{MEND}")
    assert ("TD101" in found, "TD802" in found) == (is_judged, not is_judged)


def test_definition_with_unknown_meta_is_judged():
    written = "'name': 'mend', 'description': 'Mend.', 'inputSchema': {}, '_meta': far.meta()"
    assert "TD101" in codes(f"import mcp, far\nTOOLS = [{{{written}}}]")


def test_class_that_a_call_makes_is_announced():
    source = "import openai\nparts = dict(name='diff', description='Compare two texts.', "
    assert notices(source + "run=lambda self: 1)\nkept = [type('DiffTool', (), parts)()]")


@pytest.mark.parametrize("third, count", [("knot", 0), ("cut", 1)])
def test_factory_that_names_its_tools_apart_makes_no_duplicates(third, count):
    source = f"""import strands
def make(name):
    @strands.tool(name=name, description="Do a job.")
    def run(): ...
    return run
strands.Agent(tools=[make("mend"), make("cut"), make("{third}")])"""
    assert codes(source).count("TD502") == count


def test_reading_a_name_that_is_unknown_does_not_make_it_anothers():
    source = f"import far, agents\n@agents.function_tool(name_override=far.name())\n{MEND}"
    assert "the name of a tool" in notices(source + "print(mend.name)")[0]


@pytest.mark.parametrize(
    "step, is_known",
    [
        ("seen = {}; seen[str(value)] = 1", True),
        ("note = ''; note += str(value).lower()", True),
        ("value.clear()", False),
        ("alias = value; alias['type'] = 1", False),
        ("seen = {'all': value}; seen['all'].clear()", False),
        ("far.look(value)", False),
        ("helper(value)", False),
    ],
)
def test_call_that_is_not_followed_spares_what_it_only_reads(step, is_known):
    source = f"""import far, mcp.types
def helper(value): value.clear()
def check(value):
    {step}
check.__code__ = check.__code__
SCHEMA = {{"type": "object", "properties": {{"size": {{"type": "integer"}}}}}}
check(SCHEMA)
mcp.types.Tool(name="mend", description="Mend a net.", inputSchema=SCHEMA)"""
    assert ("TD201" in codes(source)) == is_known


@pytest.mark.parametrize("held", ["TOOL_MAP = {'knot': mend}", "tools = [mend]"])
def test_functions_whose_docstrings_go_into_a_prompt_are_announced(held):
    source = f"import openai\n{MEND}{held}\n"
    assert "'mend'" in notices(source + "def prompt(tool): return tool.__doc__")[0]
    assert not notices(source)


def test_definition_of_another_sdk_is_announced_whatever_its_schema():
    made = "sailor.FunctionDefinition(name='mend', description='Mend.', parameters=sailor.some())"
    assert "'mend'" in notices(f"import sailor\n{made}")[0]


@pytest.mark.parametrize("mode, count", [("validation", 0), ("serialization", 1)])
def test_schema_of_a_model_is_read_in_its_default_mode(mode, count):
    source = f"""import mcp.types, pydantic
class Net(pydantic.BaseModel):
    size: int
mcp.types.Tool(name="a", description="Mend.", inputSchema=Net.model_json_schema(mode="{mode}"))"""
    assert len(notices(source)) == count


def test_finding_on_a_row_of_a_table_stands_at_its_key():
    source = """import mcp.types
TOOLS = {
    "mend": ("Mend a net.", {}),
    "cut": ("Cut a net.", {}),
}
[mcp.types.Tool(name=n, description=row[0], inputSchema=row[1]) for n, row in TOOLS.items()]"""
    assert [each.line for each in lint(source) if each.code == "TD101"] == [3, 4]


def test_wrapper_that_hides_docstrings_gives_one_finding():
    source = f"""{SERVER}{MEND}def cut(): "Cut a net."
def offer(function):
    @app.tool(name=function.__name__)
    def wrapper(): return function()
offer(mend), offer(cut)"""
    [message] = [each.message for each in lint(source) if each.code == "TD100"]
    assert message.endswith("apply functools.wraps")
