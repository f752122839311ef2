"""`tooldocs show` with an API's format. tests/sdk holds the definitions to the SDKs' own."""

import json

import pytest

from tests.support import SECRET, WEAK_TOOL, printed_codes, tooldocs, views_of_file

SERVER = "from mcp.server import MCPServer\napp = MCPServer()\n"
SCRIPT = """\
import pydantic
from llama_index.core.tools import FunctionTool
class Order(pydantic.BaseModel): ...
def find(order: Order): "Find it."
if __name__ == "__main__":
    FunctionTool.from_defaults(find)
"""


@pytest.mark.parametrize("shape", ["mcp", "anthropic", "openai"])
def test_export_gets_the_findings_of_its_source(project, shape):
    project({"a.py": WEAK_TOOL})
    done = tooldocs("show", f"--format={shape}")
    assert (done.returncode, done.stderr) == (0, "")
    project({"tools.json": done.stdout})
    assert printed_codes(tooldocs("check", "tools.json")) == printed_codes(tooldocs("check"))


@pytest.mark.parametrize(
    "declaration, complaint",
    [
        ("@app.tool(description=load())\ndef find(): ...", "'find' is not wholly known"),
        (f"@app.tool()\ndef find(): 'Send {SECRET}.'", "'find' holds a possible secret"),
        ("app.add_tool(globals()[name])", "registered here are left out"),
    ],
    ids=["unknown", "secret", "unseen"],
)
def test_export_that_is_not_what_is_sent_fails(project, declaration, complaint):
    project({"a.py": SERVER + declaration})
    done = tooldocs("show", "--format=mcp")
    assert done.returncode == 1 and complaint in done.stderr
    assert "tools" in json.loads(done.stdout) and SECRET not in done.stdout + done.stderr


@pytest.mark.parametrize("given, sent", [("'A-1'", [{"order_id": "A-1"}]), ("load()", None)])
def test_examples_go_to_anthropic_alone(project, given, sent):
    examples = f"@beta_tool(input_examples=[dict(order_id={given})])"
    project({"a.py": WEAK_TOOL.replace("@beta_tool", examples)})
    done, other = (tooldocs("show", f"--format={shape}") for shape in ("anthropic", "openai"))
    assert json.loads(done.stdout)[0].get("input_examples") == sent
    assert bool(done.returncode) == ("input_examples" in done.stderr) == (sent is None)
    assert not other.returncode and "input_examples" not in other.stdout


def test_types_are_spelled_as_the_sdk_spells_them(project):
    project({"a.py": "from agno.tools import tool\n@tool\ndef find(ids: set[int]): 'Find.'\n"})
    done = tooldocs("show", "--format=anthropic")
    [tool] = json.loads(done.stdout)
    ids = {"type": "array", "items": {"type": "integer"}}
    assert (tool["input_schema"]["properties"], done.stderr) == ({"ids": ids}, "")


@pytest.mark.parametrize("other, module", [("", "__main__"), ("import a", "a")])
def test_signature_names_a_scripts_class_as_python_does(project, other, module):
    project({"a.py": SCRIPT, "b.py": other})
    [view] = views_of_file("a.py")
    assert f"find(order: {module}.Order)" in json.dumps(view)
