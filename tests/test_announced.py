"""TD802 falls on the project's own tools that were not checked, and on nothing else."""

import pytest

from tests.support import GOOD, codes, lint_file, notices, views, write_files
from tests.test_long_way_round import MEND, SERVER


def test_signature_that_is_computed_is_announced():
    source = f"{SERVER}def relay(**values):\n    'Mend a net.'\n"
    source += "relay.__signature__ = far.signature()\napp.tool(relay)"
    assert "the parameters of 'relay'" in notices(source)[0]


@pytest.mark.parametrize("attribute, count", [("inputSchema", 0), ("schema", 1)])
def test_definition_that_relays_an_mcp_tool_is_not_the_projects(attribute, count):
    texts = "name=f'far_{t.name}', description=f'[{t.owner}] {t.text}'"
    parts = f"{texts}, parameters=t.{attribute}"
    source = f"""import openai, mcp, far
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


@pytest.mark.parametrize("name, count", [("b", 1), ("test_b", 0)])
def test_object_with_a_known_tools_name_is_announced_unless_it_is_a_stand_in(tmp_path, name, count):
    known = "import fastmcp\n@fastmcp.FastMCP().tool\ndef diff(): 'Compare texts.'"
    other = f"{OWN_CLASS}kept = [DiffTool()]"
    write_files(tmp_path, {"setup.cfg": "", "a.py": f"import {name}\n{known}", f"{name}.py": other})
    assert [each.code for each in lint_file(tmp_path / f"{name}.py")] == ["TD802"] * count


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


def test_reading_a_name_that_is_unknown_does_not_make_it_anothers():
    source = f"import far, agents\n@agents.function_tool(name_override=far.name())\n{MEND}"
    assert "the name of a tool" in notices(source + "print(mend.name)")[0]


@pytest.mark.parametrize("held", ["TOOL_MAP = {'knot': mend}", "tools = [mend]"])
def test_functions_whose_docstrings_go_into_a_prompt_are_announced(held):
    source = f"import openai\n{MEND}{held}\n"
    assert "'mend'" in notices(source + "def prompt(tool): return tool.__doc__")[0]
    assert not notices(source)


def test_definition_of_another_sdk_is_announced_whatever_its_schema():
    made = "sailor.FunctionDefinition(name='mend', description='Mend.', parameters=sailor.some())"
    assert "'mend'" in notices(f"import sailor\n{made}")[0]


def test_copy_of_a_request_for_a_log_is_not_announced():
    source = """import json, openai
def plain(value):
    if isinstance(value, dict): return {str(key): plain(each) for key, each in value.items()}
    return [plain(each) for each in value] if isinstance(value, list) else str(value)
SCHEMA = {"type": "object", "properties": {f"p{n}": {"type": "string"} for n in range(9)}}
TOOLS = [dict(type="function", name=f"t{n}", description="A", parameters=SCHEMA) for n in range(9)]
def main(text):
    request = {"model": "m", "input": text, "tools": TOOLS}
    print(json.dumps(plain(request)))
    openai.OpenAI().responses.create(**request)"""
    assert "TD101" in codes(source) and not notices(source)


def test_description_that_a_condition_picks_is_judged_as_both():
    source = f"{SERVER}{MEND}app.tool(mend, description='Knot it.' if far.asked() else %r)"
    assert sorted(codes(source % "Patch it. TODO: how")) == ["TD101", "TD201", "TD301", "TD401"]
    assert "TD101" not in codes(source % GOOD)
    [view] = views(source % GOOD)
    assert view["unknown"] == ["description: it depends on a condition on line 5 of checked.py"]


@pytest.mark.parametrize(
    "other, found",
    [("'Knot it. TODO: how'", ["TD301"]), ("f'{far.text()}'", ["TD802"])],
)
def test_texts_that_a_condition_picks_need_not_be_whole_or_apart(other, found):
    source = (
        f"{SERVER}app.tool(lambda: 1, name='a', description='Knot it.' if far.a() else {other})"
    )
    assert codes(source) == found


def test_one_of_two_texts_is_no_duplicate():
    picked = "app.tool(lambda: 1, name='a', description='Knot it.' if far.a() else 'Cut it.')\n"
    assert "TD104" not in codes(
        SERVER + picked + "app.tool(lambda: 2, name='b', description='Knot it.')"
    )


def test_written_definition_whose_schema_a_caller_in_the_project_gives_is_announced(tmp_path):
    source = """import anthropic, far
def step(state):
    done = {"name": "done", "description": "Hand it in.", "input_schema": state["shape"]}
    anthropic.Anthropic().messages.create(tools=[done])
"""
    write_files(tmp_path, {"setup.cfg": "", "a.py": source + "far.add_node(step)"})
    assert "TD802" in [each.code for each in lint_file(tmp_path / "a.py")]
