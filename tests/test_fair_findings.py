"""A finding is true, stands once where it is mended, and has a remedy that works there."""

import pytest

from tests.support import GOOD, codes, lint, lint_file, views, write_files
from tests.test_long_way_round import MEND, SERVER


def test_closures_with_names_of_their_own_are_no_duplicates():
    source = """from llama_index.core.agent.workflow import FunctionAgent
def make(name):
    def ask(): "Ask a helper."
    ask.__name__ = name
    return ask
FunctionAgent(tools=[make("maps"), make({!r})])"""
    assert "TD502" not in codes(source.format("sums")) and "TD502" in codes(source.format("maps"))


def test_entries_are_not_called_lost_under_a_description_that_is_unknown():
    source = (
        f"{SERVER}def mend(size: int):\n    '''Mend.\n\n    Args:\n        size - In cm\n    '''\n"
    )
    assert "TD203" in codes(source + "app.tool(mend, description='Mend a net.')")
    assert "TD203" not in codes(source + "app.tool(mend, description=far.text())")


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


@pytest.mark.parametrize("third, count", [("knot", 0), ("cut", 1)])
def test_factory_that_names_its_tools_apart_makes_no_duplicates(third, count):
    source = f"""import strands
def make(name):
    @strands.tool(name=name, description="Do a job.")
    def run(): ...
    return run
strands.Agent(tools=[make("mend"), make("cut"), make("{third}")])"""
    assert codes(source).count("TD502") == count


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


def messages(source, code):
    return [each.message for each in lint(source) if each.code == code]


def test_one_text_that_several_calls_are_given_is_reported_once():
    calls = (f"helper.as_tool(tool_name='{name}', tool_description=TEXT)" for name in "abcd")
    source = "import agents\nTEXT, helper = 'Draft a reply.', agents.Agent(name='x')\n"
    [message] = messages(source + "\n".join(calls), "TD104")
    assert message.startswith("'b' and 2 more tools have the same description as 'a'")


@pytest.mark.parametrize(
    "parameter, body, remedy",
    [
        ("load=None", "return load()", "take it out of the signature"),
        ("runtime=None", "return runtime.context", "annotate it with ToolRuntime"),
        ("load=None", "return map(lambda load: load(), [])", "with the types that it takes"),
        ("load=None", "load = READERS[load]; return load()", "with the types that it takes"),
    ],
)
def test_untyped_parameter_that_no_model_can_fill_is_not_to_be_typed(parameter, body, remedy):
    source = f"from langchain_core.tools import tool\n@tool\ndef read({parameter}):\n"
    source += f"    'Read a note.'\n    {body}"
    [message] = messages(source, "TD206") + messages(source, "TD207")
    assert message.endswith(remedy)


@pytest.mark.parametrize(
    "schema, code, remedy",
    [
        ({"anyOf": [{"required": ["a"]}], "properties": {}}, "TD505", "in the description instead"),
        ({"anyOf": [{"type": "object"}]}, "TD505", "move it into a property"),
        ({"properties": {"a": {"type": "string", "default": ["x"]}}}, "TD506", "without brackets"),
    ],
)
def test_remedy_suits_the_schema(schema, code, remedy):
    written = {"name": "a", "description": "Mend.", "input_schema": {"type": "object", **schema}}
    assert messages(f"tools = [{written}]", code)[0].endswith(remedy)


@pytest.mark.parametrize(
    "opening, ending, count",
    [("Example:", "123", 0), ("Example:", "7391", 1), ("At a.example.com:", "123", 1)],
)
@pytest.mark.parametrize("earlier", ["", "..., ", "\n        ...\n        "])
def test_made_up_password_of_an_example_is_not_reported(opening, ending, count, earlier):
    password = "harbour" + ending
    text = f"Sign in. {opening} sign_in({earlier}password='{password}')"
    source = f"{SERVER}@app.tool\ndef sign_in():\n    {text!r}"
    assert len(messages(source, "TD302")) == count and password not in str(views(source))


@pytest.mark.parametrize("title, count", [("Example - the easy case (one net)", 0), ("Warning", 1)])
def test_example_with_a_long_title_is_not_called_dropped(title, count):
    text = f"Mend.\n\nArgs:\n    size: In cm.\n\n{title}:\n    Small nets tear at the rim.\n"
    source = f"import agents\n@agents.function_tool\ndef mend(size: int):\n    {text!r}"
    assert len(messages(source, "TD103")) == count


def test_stand_in_for_another_servers_tool_needs_no_description():
    source = "import anthropic, far\nanthropic.Anthropic().messages.create(tools=[\n"
    source += "{'name': %s, 'description': '', 'input_schema': {'type': 'object'}}])"
    assert messages(source % "'mend'", "TD100") and not messages(source % "f'{far.a}'", "TD100")


def test_self_of_a_plain_function_is_not_to_be_typed():
    found = codes(f"{SERVER}@app.tool\ndef ping(self):\n    'Ping the shop.'")
    assert sorted(found) == ["TD101", "TD206", "TD401"]


@pytest.mark.parametrize("folder, count", [("tests", 0), ("data", 1)])
def test_snapshot_that_tests_keep_holds_no_tools(tmp_path, folder, count):
    saved = [{"name": "mend", "description": "Mend.", "input_schema": {"type": "object"}}]
    source = f"import json, anthropic\ntools = json.load(open('{folder}/saved.json'))"
    write_files(tmp_path, {"setup.cfg": "", "a.py": source, f"{folder}/saved.json": saved})
    assert [each.code for each in lint_file(tmp_path / "a.py")].count("TD101") == count


def test_type_that_is_only_compared_with_is_an_error(tmp_path):
    schema = {"type": "object", "properties": {"note": {"type": "text"}}}
    tool = {"name": "a", "description": "Mend.", "input_schema": schema}
    source = f"import anthropic\nTOOLS = [{tool}]\ndef said(block): return block['type'] == 'text'"
    write_files(tmp_path, {"setup.cfg": "", "a.py": source})
    assert "TD508" in {each.code for each in lint_file(tmp_path / "a.py")}


@pytest.mark.parametrize("made, found", [("FastMCP('nets')", ["TD507"]), ("far.mcp", ["TD201"])])
def test_schema_that_a_server_refuses_gives_one_finding(made, found):
    source = f"import far\nfrom fastmcp import FastMCP\nmcp = {made}\n"
    source += f"@mcp.tool(input_schema={{}})\ndef mend(size: int):\n    {GOOD!r}"
    assert codes(source) == found
