"""Tools whose set-up goes through a gate, a filter, a callback or a validator."""

import pytest

from tests.support import codes, lint_file, names, notices, views, write_files

SERVER = "import os, fastmcp, far\napp = fastmcp.FastMCP()\n"
MEND = "def mend(size: int):\n    'Mend a net.'\n"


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


@pytest.mark.parametrize("key, found", [("'me' + far.end()", ["mend"]), ("'cut_' + far.end()", [])])
def test_key_with_a_hole_finds_only_names_that_fit(key, found):
    source = f"{SERVER}{MEND}app.tool(globals()[{key}])"
    assert [name for name in names(source) if name != "None"] == found and notices(source)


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


@pytest.mark.parametrize(
    "step, is_known",
    [
        ("seen = {}; seen[str(value)] = 1", True),
        ("note = ''; note += str(value).lower()", True),
        ("value.clear()", False),
        ("alias = value; alias['type'] = 1", False),
        ("seen = {'all': value}; seen['all'].clear()", False),
        ("far.look(value)", False),
        ("far.translate(value)", False),
        ("raise helper(value)", False),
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


@pytest.mark.parametrize("mode, count", [("validation", 0), ("serialization", 1)])
def test_schema_of_a_model_is_read_in_its_default_mode(mode, count):
    source = f"""import mcp.types, pydantic
class Net(pydantic.BaseModel):
    size: int
mcp.types.Tool(name="a", description="Mend.", inputSchema=Net.model_json_schema(mode="{mode}"))"""
    assert len(notices(source)) == count


@pytest.mark.parametrize("second", ["self.cut", "functools.partial(self.cut)"])
def test_helper_that_has_made_one_tool_makes_the_next(second):
    source = f"""import agents, functools
def wrap(function): return agents.function_tool(function, name_override=NAMES.pop(0))
NAMES = ["mend", "cut"]
{MEND}class Loft:
    def offered(self): return [wrap({second})]
    def cut(self): "Cut a net."
class Crew:
    def __init__(self): self.tools = [wrap(mend)]
    def run(self): return agents.Agent(name="a", tools=self.tools + Loft().offered())"""
    assert len(views(source)) == 2


def test_guard_on_an_attribute_that_is_set_later_hides_no_tool():
    source = """import anthropic
class Crew:
    def __init__(self): self.client = None
    def step(self):
        if self.client is None: return
        self.client.ask(tools=[dict(name="mend", description="Mend.", input_schema={})])"""
    assert names(source) == ["mend"]


def test_tools_own_method_that_nothing_calls_makes_no_tools():
    source = """import anthropic, dataclasses
@dataclasses.dataclass
class ToolSpec:
    name: str
    text: str
    parameters: tuple = ()
    def parts(self): return [ToolSpec(name=f"{self.name}.part", text="A part.", parameters=[])]
NET = ToolSpec("net", "Mend a net.")
def convert(spec: ToolSpec): return dict(name=spec.name, description=spec.text, input_schema={})
def ask(tools: list[ToolSpec]):
    anthropic.Anthropic().messages.create(tools=[convert(each) for each in tools])"""
    assert names(source) == ["net"]


def test_each_callback_of_a_loop_is_entered():
    source = f"{SERVER}{MEND}def cut(): 'Cut a net.'\ndef add(function): app.tool(function)\n"
    source += "for each in (mend, cut): far.on_start(lambda each=each: add(each))"
    assert names(source) == ["cut", "mend"]


def test_attributes_that_are_set_later_are_set_together():
    source = f"""{SERVER}{MEND}class Crew:
    def __init__(self): self.client = self.text = None
    def start(self):
        if self.client is None: raise RuntimeError
        app.tool(lambda: 1, name="knot", description=self.text)"""
    assert "TD100" not in codes(source) and "'knot'" in notices(source)[0]


def test_tool_that_returns_its_argument_is_no_gate():
    source = f"""{SERVER}{MEND}def echo(text: str):
    "Repeat the text."
    return text
def loud(text: str): return app.tool(mend)
app.tool(loud if os.getenv("LOUD") else echo)"""
    assert "echo" in names(source) and not notices(source)


@pytest.mark.parametrize("more", ["__base__=far.base()[0]", "**{'': (int, 1)}", "size=far.pair()"])
def test_model_that_is_created_of_unknown_parts_is_announced(more):
    source = "import far, pydantic, mcp.types\n"
    source += f"schema = pydantic.create_model('Net', {more}).model_json_schema()\n"
    source += "mcp.types.Tool(name='mend', description='Mend.', inputSchema=schema)"
    assert "the parameters of 'mend'" in notices(source)[0]
