"""First-party modules are parsed on demand, and never imported."""

import os
from pathlib import Path

import pytest

from tests.support import GOOD, lint_file, views_of_file

SERVER = "from fastmcp import FastMCP\napp = FastMCP('shop')\nraise SystemExit('never run')\n"
TOOL = '\n@app.tool\ndef find():\n    """Find an order."""\n'
USES_TEXT = (
    "import anthropic\nfrom texts import TEXT\n@anthropic.beta_tool(description=TEXT)\ndef f(): ..."
)


@pytest.mark.parametrize(
    "line",
    [
        "from ..server import app",
        "from shop.server import app",
        "from shop import app",
        "from shop.server import *",
        "import shop.server as s\napp = s.app",
        "from .. import server\napp = server.app",
    ],
)
@pytest.mark.parametrize("root", ["", "src/"])
def test_server_is_followed(project, root, line):
    files = {
        "__init__.py": "from .server import app",
        "server.py": SERVER,
        "tools/a.py": line + TOOL,
    }
    project({f"{root}shop/{name}": text for name, text in files.items()})
    [tool] = views_of_file(f"{root}shop/tools/a.py")
    assert (tool["framework"], tool["unknown"]) == ("fastmcp", [])


def test_folder_named_like_an_sdk_does_not_hide_it(project):
    server = "from mcp.server import MCPServer\napp = MCPServer()"
    files = {
        "__init__.py": "",
        "mcp/server.py": server,
        "a.py": f"from .mcp.server import app{TOOL}",
    }
    project({f"shop/{name}": text for name, text in files.items()})
    assert "TD507" in [finding.code for finding in lint_file("shop/a.py")]


def test_text_from_elsewhere_is_reported_where_it_is_edited(project):
    project(
        {
            "parts.py": f"""
                from typing import Annotated
                from langchain_core.tools import BaseTool
                from pydantic import BaseModel, Field
                TEXT = "{GOOD} TODO: shorten."
                City = Annotated[str, Field(description="Its name.")]
                class Query(BaseModel):
                    city: City
                    days: int
                class Base(BaseTool): ...
            """,
            "a.py": """\
                from parts import TEXT, Base, Query
                class Find(Base):
                    name: str = "find"
                    description: str = TEXT
                    args_schema: type = Query
            """,
        }
    )
    assert lint_file("a.py") == []
    assert [(f.code, f.line) for f in lint_file("parts.py")] == [("TD301", 5), ("TD201", 9)]


@pytest.mark.parametrize(
    "texts",
    [
        None,
        "TEXT = (",
        b"TEXT = '\xff'",
        b"\0",
        "from a import TEXT",
        "from texts import *",
        "OTHER = 1",
    ],
)
def test_missing_broken_or_circular_module_makes_a_value_unknown(project, texts):
    project({"a.py": USES_TEXT} | ({} if texts is None else {"texts.py": texts}))
    assert [each.code for each in lint_file("a.py")] == ["TD802"]
    assert views_of_file("a.py")[0]["unknown"]


def test_relative_import_of_a_broken_module_makes_a_value_unknown(project):
    source = USES_TEXT.replace("from texts", "from .texts")
    project({"shop/__init__.py": "", "shop/a.py": source, "shop/texts.py": "("})
    assert ".texts" in source and [each.code for each in lint_file("shop/a.py")] == ["TD802"]


def test_edit_is_seen_even_with_the_same_size_and_time(project):
    project({"a.py": USES_TEXT, "texts.py": "TEXT = 'One.'"})
    assert views_of_file("a.py")[0]["description"] == "One."
    stamp = os.stat("texts.py")
    Path("texts.py").write_text("TEXT = 'Two.'")
    os.utime("texts.py", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert views_of_file("a.py")[0]["description"] == "Two."


@pytest.mark.parametrize(
    "own_file",
    [
        "def find():\n    'Find.'",
        f"from server import app{TOOL}",
        "from server import app\ndef find():\n    'Find.'\napp.add_tool(find)",
    ],
)
def test_function_is_judged_once(project, own_file):
    user = "from server import app\nfrom orders import find\napp.add_tool(find)"
    project({"server.py": SERVER, "orders.py": own_file, "a.py": user})
    assert lint_file("a.py") == []
    assert [finding.code for finding in lint_file("orders.py")] == ["TD101", "TD401"]


def test_sdk_vendored_in_the_project_is_recognised(project):
    project(
        {
            "shop/_vendor/langchain_core/tools.py": "def tool(function): ...",
            "shop/compat.py": "from ._vendor.langchain_core.tools import tool",
            "shop/a.py": 'from .compat import tool\n@tool\ndef find():\n    """Find."""',
        }
    )
    assert views_of_file("shop/a.py")[0]["framework"] == "langchain"


def test_folder_without_an_init_is_part_of_the_package_around_it(project):
    tool = "from shop.sdk.agents import function_tool\n@function_tool\ndef find(): 'Find.'"
    sdk = {"shop/sdk/agents/__init__.py": "def function_tool(function): ..."}
    project({"shop/__init__.py": "", **sdk, "shop/tools/web/find.py": tool})
    assert [each["name"] for each in views_of_file("shop/tools/web/find.py")] == ["find"]


def test_context_class_of_a_vendored_sdk_is_injected(project):
    project(
        {
            "shop/_vendor/agents/tool.py": "def function_tool(function): ...",
            "shop/_vendor/agents/context.py": "class RunContextWrapper:\n usage: int",
            "shop/a.py": "from ._vendor.agents.tool import function_tool\n"
            "from ._vendor.agents.context import RunContextWrapper\n"
            "@function_tool\ndef find(run: RunContextWrapper, city: str): ...",
        }
    )
    [view] = views_of_file("shop/a.py")
    assert [parameter["name"] for parameter in view["parameters"]] == ["city"]


def test_vendored_sdk_may_be_patched_to_withhold_parameters(project):
    tool = '@function_tool\ndef find(city, days: int | None = 3, session=None):\n "Find."'
    project(
        {
            "shop/_vendor/agents/tool.py": "def function_tool(function): ...",
            "shop/copy.py": f"from ._vendor.agents.tool import function_tool\n{tool}",
            "shop/real.py": f"from agents import function_tool\n{tool}",
        }
    )

    def undescribed(path):
        return [found.message.split("'")[1] for found in lint_file(path) if found.code == "TD201"]

    assert undescribed("shop/copy.py") == []
    assert undescribed("shop/real.py") == ["city", "days", "session"]


def test_long_chain_of_imports_is_refused(project):
    chain = {f"m{n}.py": f"from m{n + 1} import TEXT" for n in range(70)}
    project({"a.py": USES_TEXT, "texts.py": "from m0 import TEXT", **chain})
    [finding] = lint_file("a.py")
    assert finding.code == "TD801" and "a chain of imports" in finding.message
