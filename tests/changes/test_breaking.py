"""`tooldocs diff --fail-on breaking`, and the changes that are not in a tool's own text."""

import json
import os
import re
from textwrap import indent

import pytest

from tests.changes.sources import HEAD, tool
from tests.support import random_text


@pytest.fixture
def verdict(edit, tooldocs):
    """Return whether anything differs, the status, and what is printed."""

    def run(before, after, *paths):
        edit(*({"a.py": each} if isinstance(each, str) else each for each in (before, after)))
        status, out, _ = tooldocs("diff", "--fail-on=breaking", *paths)
        return "Tools, between" in out, status, " ".join(out.split())

    return run


def returning(annotation, fields="code: str; day: str", base="BaseModel"):
    imports = "from typing import Any, NotRequired, TypedDict\nimport elsewhere\n"
    imports += "from pydantic import BaseModel, Field, computed_field\n"
    model = f"class Order({base}):\n    {fields}\n"
    return HEAD + imports + model + tool().replace("():", f"() -> {annotation}:")


ORDER = returning("Order")
READING = HEAD + tool().replace("tool", "tool(annotations={'readOnlyHint': True})")
COMPUTED = "code: str\n    @computed_field\n    @property\n    def day(self) -> str: ..."


@pytest.mark.parametrize(
    "before, after, words",
    [
        (ORDER, returning("Order", "code: str"), "output field day removed"),
        (ORDER, returning("Order", "code: int; day: str"), "code has another type (string -> int"),
        (ORDER, returning("Order", "code: str | None; day: str"), "code has another type"),
        (ORDER, returning("Order", "code: str; day: str = Field(exclude=True)"), "day removed"),
        (ORDER, returning("Order", "code: str; day: NotRequired[str]", "TypedDict"), "be missing"),
        (ORDER, returning("dict[str, Any]"), "output field code removed"),
        (returning("dict[str, Any]"), returning("str"), "the output is now wrapped in 'result'"),
        (ORDER, returning("None"), "the output has no schema any more"),
        (returning("Order", COMPUTED), returning("Order", "code: str"), "day removed"),
        (returning("list[Order]"), returning("list[Order]", "code: str"), "result[].day removed"),
        (returning("dict[str, int]"), returning("dict[str, str]"), "the output has another type"),
        (READING, HEAD + tool(), "find: no longer read-only"),
        (ORDER, returning("elsewhere.Order"), "unknown in the working tree"),
        (returning("elsewhere.Order"), returning("elsewhere.Parcel"), "unknown in the working"),
        (HEAD + "mcp.add_tool(made())\n", HEAD, "could not be followed is gone"),
    ],
)
def test_breaks_callers_or_cannot_be_told(verdict, before, after, words):
    _, status, out = verdict(before, after)
    assert status == 1 and words in out


@pytest.mark.parametrize(
    "before, after, words",
    [
        (ORDER, returning("Order", "code: str; day: str; size: int"), "output field size added"),
        (returning("str | None"), returning("str"), "string or null -> string"),
        (returning("None"), ORDER, "output schema added: code, day"),
        (HEAD + tool(), READING, "readOnlyHint added"),
        (HEAD + tool(), HEAD + tool(text="Find a parcel.") + tool("pay"), "pay (added)"),
        (*(HEAD + tool(parameters=f"a: int = {each}") for each in ("1", "made.SIZE")), "default"),
    ],
)
def test_differs_and_breaks_nothing(verdict, before, after, words):
    plain, breaking, out = verdict(before, after)
    assert (plain, breaking) == (1, 0) and words in out


def test_release_without_output_schemas(verdict):
    files = {"a.py": ORDER, "requirements.txt": "fastmcp==2.9.2"}
    assert verdict(files, returning("str"))[:2] == (0, 0)


@pytest.mark.parametrize(
    "spell",
    [
        lambda given: {
            "t.json": f'[{{"name": "a", "inputSchema": {{}}, "outputSchema": {given}}}]'
        },
        lambda given: {"t.py": HEAD + tool().replace("tool", f"tool(output_schema={given})")},
        lambda given: {
            "t.py": "from mcp.types import Tool\n"
            f"A = Tool(name='a', inputSchema={{}}, outputSchema={given})"
        },
    ],
)
def test_output_schema_that_is_written_out(verdict, spell):
    fields = {"password": {"type": "string", "default": random_text(20)}}
    before, after = (spell(json.dumps({"type": "object", "properties": e})) for e in (fields, {}))
    _, status, out = verdict(before, after, *before)
    assert status == 1 and "output field password removed" in out and random_text(20) not in out


def agents(**lists):
    tools = (tool(name, name).replace("mcp.tool", "function_tool") for name in ("find", "pay"))
    made = (f"{name} = Agent(name={name!r}, tools={given})\n" for name, given in lists.items())
    return "from agents import Agent, function_tool\n" + "".join([*tools, *made])


def request(listed):
    tools = (
        f"{n} = dict(name={n!r}, description='Do.', input_schema={{}})\n" for n in ("find", "pay")
    )
    call = f"def ask(client):\n    client.messages.create(model='m', messages=[], tools={listed})\n"
    return "import anthropic\n" + "".join(tools) + call


def low_level(listed):
    tools = (f"{n} = Tool(name={n!r}, inputSchema={{}})\n" for n in ("find", "pay"))
    handler = f"@server.list_tools()\nasync def listing():\n    return {listed}\n"
    imports = "from mcp.server import Server\nfrom mcp.types import Tool\n"
    return f"{imports}server = Server('shop')\n{''.join(tools)}{handler}"


def main(*lines):
    return {"main.py": "\n".join(["from shop.core import mcp", *lines, "mcp.run()"])}


MODULES = {
    "shop/__init__.py": "",
    "shop/core.py": HEAD,
    "shop/tools/__init__.py": "",
    "shop/tools/orders.py": "from shop.core import mcp" + tool(),
    "shop/tools/money.py": "from shop.core import mcp" + tool("pay", "Pay."),
    "test_money.py": "import shop.tools.money\ndef test(): ...",
    **main("from shop.tools import money, orders"),
}
REGISTER = "def register(server):\n    @server.tool\n    def pay():\n        'Pay.'\n"
CALLED = {
    **MODULES,
    "shop/tools/money.py": REGISTER,
    **main("from shop.tools import money, orders", "money.register(mcp)"),
}
SET_UP = HEAD + "def set_up():" + indent(tool("pay"), "    ")
BY_NAME = "from importlib import import_module\nfor name in {}: import_module('shop.tools.' + name)"
ALL = "[each.name for each in __import__('pkgutil').iter_modules(['shop/tools'])]"


@pytest.mark.parametrize(
    "before, after",
    [
        (agents(clerk="[find, pay]"), agents(clerk="[find]")),
        (agents(clerk="[find, pay, *other()]"), agents(clerk="[find, *other()]")),
        (agents() + "tools = [find, pay]", agents() + "tools = [find]"),
        (agents() + "ALL = [find, pay]", agents() + "ALL = [find]"),
        [agents() + f"def get_tools():\n    return {each}" for each in ("[find, pay]", "[find]")],
        (SET_UP + "set_up()", SET_UP),
        (request("[find, pay]"), request("[find]")),
        (low_level("[find, pay]"), low_level("[find]")),
        (MODULES, main("from shop.tools import orders")),
        (CALLED, main("from shop.tools import money, orders")),
        (
            {**MODULES, **main(BY_NAME.format(["money", "orders"]))},
            main(BY_NAME.format(["orders"])),
        ),
        *(
            (MODULES, main("from shop.tools import orders", each))
            for each in (
                "'''\nimport shop.tools.money\n'''",
                "import typing\nif typing.TYPE_CHECKING:\n    import shop.tools.money",
                "PAYS = False\nif PAYS:\n    import shop.tools.money",
                "def load():\n    import shop.tools.money",
            )
        ),
        (MODULES, main(BY_NAME.format("['orders']"), "print('money', glob('*'))")),
        (MODULES, main(BY_NAME.format("[n for n in ('money', 'orders') if n != 'money']"))),
    ],
)
def test_tool_that_is_still_written_and_no_longer_offered(verdict, statuses, before, after):
    _, status, out = verdict(before, after)
    assert status == 1 and "! pay: no longer offered by the" in out
    assert statuses() == [("pay", "removed")]


def test_tool_that_leaves_one_agent_of_two(verdict, statuses):
    both = "[find, pay]"
    _, status, out = verdict(agents(clerk=both, boss=both), agents(clerk="[find]", boss=both))
    assert status == 1 and "pay: no longer offered by the agent clerk" in out
    assert statuses() == [("pay", "changed")]


SHOP = (
    "import os\n" + HEAD + tool() + tool("pay", "Pay.").replace("mcp.tool", "mcp.tool(tags={'a'})")
)
ADDED = SHOP.replace("@mcp.tool(tags={'a'})", "")
IN_A_BRANCH = ADDED + "if os.getenv('PAY'):\n    mcp.tool(pay)"
AFTER_A_GUARD = ADDED + "def add():\n    if not os.getenv('PAY'): return\n    mcp.tool(pay)\nadd()"
ALL_GATED = IN_A_BRANCH.replace("@mcp.tool", "") + "\n    mcp.tool(find)"


@pytest.mark.parametrize(
    "before, after",
    [
        (SHOP, SHOP + "mcp.disable(names={'pay'})"),
        (SHOP, SHOP + "mcp.disable(tags={'a'})"),
        (SHOP, SHOP.replace("'shop'", "'shop', exclude_tags={'a'}")),
        (SHOP, SHOP.replace("tags=", "enabled=False, tags=")),
        (SHOP, IN_A_BRANCH),
        (SHOP, AFTER_A_GUARD),
        (
            agents(clerk="[find, pay]"),
            "import os\n" + agents(clerk="[find]") + "if os.getenv('PAY'): clerk.tools.append(pay)",
        ),
    ],
)
def test_tool_that_is_switched_off(verdict, before, after):
    _, status, out = verdict(before, after)
    assert status == 1 and re.search(r"! pay: no longer offered by the \w+ \w+ by default", out)
    assert "find" not in out


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "decided",
    [
        IN_A_BRANCH,
        AFTER_A_GUARD,
        "import os\n" + agents(clerk="[find]") + "if os.getenv('PAY'): clerk.tools.append(pay)",
    ],
)
def test_switch_that_cannot_be_told_on_one_side(verdict, statuses, decided, step):
    out = verdict(*[decided, decided.replace("os.getenv", "far.wanted")][::step])[2]
    assert statuses() == [("pay", "unknown")] and "Breaking" not in out and "by default" in out


@pytest.mark.parametrize(
    "spell, other, name",
    [
        (lambda given: "import lib\n" + agents(clerk=given), "lib.Search()", "Search"),
        (lambda given: "import lib\n" + agents(clerk=given), "*lib.all_tools()", "all_tools"),
        (request, "{'type': 'web_search_20250305', 'name': 'web_search'}", "web_search_20250305"),
    ],
)
def test_borrowed_tool_comes_and_goes(verdict, spell, other, name):
    alone, both = spell("[find]"), spell(f"[find, {other}]")
    plain, breaking, out = verdict(alone, both)
    assert (plain, breaking) == (1, 0) and out.endswith(f"as others supply them: {name}")
    _, breaking, out = verdict(both, alone)
    assert breaking == 1 and f"! {name}: no longer offered by" in out


def test_tool_that_joins_a_list(verdict):
    plain, breaking, out = verdict(agents(clerk="[find]"), agents(clerk="[find, pay]"))
    assert (plain, breaking) == (1, 0) and "now offered by the agent clerk" in out


def test_list_that_is_split(verdict):
    lists = ("TOOLS = [find, pay]", "TOOLS = [find]\nMORE = [pay]")
    plain, breaking, out = verdict(*(agents() + each for each in lists))
    assert (plain, breaking) == (1, 0) and "now offered by the list MORE" in out


def test_server_that_is_no_longer_mounted(verdict):
    part = HEAD + "part = FastMCP('money')" + tool("pay").replace("mcp", "part")
    assert "pay: no longer offered by the server shop" in verdict(part + "mcp.mount(part)", part)[2]


def test_list_that_becomes_unknown(verdict, statuses):
    assert verdict(agents(clerk="[find, pay]"), agents(clerk="[find, *other()]"))[1] == 1
    assert statuses() == [("pay", "unknown")]


@pytest.mark.parametrize(
    "before, after",
    [
        (agents(clerk="[find, pay]"), agents(seller="[pay, find]")),
        (agents(clerk="[find, pay]"), agents(clerk="[find]") + "clerk.tools.append(pay)"),
        (request("[find, pay]"), request("tools") + "tools = [find] + [pay]"),
        (MODULES, main(BY_NAME.format(ALL))),
        (MODULES, main(BY_NAME.format(["money", "orders"]))),
        (
            MODULES,
            {**main("import shop.tools"), "shop/tools/__init__.py": "from . import money, orders"},
        ),
        (MODULES, {"main.py": None, "start.py": MODULES["main.py"]}),
        (MODULES, CALLED),
        (MODULES, main("try: import far\nexcept OSError: from shop.tools import money, orders")),
        (MODULES, main(BY_NAME.format("chosen(['money', 'orders'])"))),
        (MODULES, main("def load():\n    from shop.tools import money, orders", "load()")),
        (MODULES, main("if wanted():\n    from shop.tools import money, orders")),
        (ALL_GATED, ALL_GATED.replace("    mcp.tool(find)", "if wanted():\n    mcp.tool(find)")),
        (AFTER_A_GUARD, IN_A_BRANCH),
        (SHOP, ADDED + "if not os.getenv('KEY'):\n    raise SystemExit\nmcp.tool(pay)"),
        (SET_UP + "set_up()", SET_UP.replace("set_up", "start") + "    mcp.run()"),
        (SHOP, "import os\nif os.getenv('SERVE'):\n" + indent(SHOP, "    ")),
        (SHOP, "import os\nif not os.getenv('KEY'):\n    raise SystemExit\n" + SHOP),
        (SHOP, ADDED + "try:\n    mcp.tool(pay)\nexcept ValueError:\n    pass"),
    ],
)
def test_another_way_to_offer_the_same_tools(verdict, before, after):
    plain, _, out = verdict(before, after)
    assert plain == 0, out


def test_last_line_says_what_was_not_compared(edit, tooldocs):
    edit({"a.py": returning("elsewhere.Order")}, {})
    status, out, _ = tooldocs("diff")
    assert status == 0 and "No change" not in out
    assert out.splitlines()[-1] == "Not compared in full, as a part is unknown: find"


def test_breaking_change_names_the_place_of_a_shared_name(verdict):
    files = {name: HEAD.replace("shop", name) + tool(parameters="a") for name in ("a.py", "b.py")}
    out = verdict(files, {"b.py": files["b.py"].replace("(a)", "()")})[2]
    assert "! find at b.py:8: parameter a removed" in out


def test_linked_file_is_listed_once(project, edit, statuses, findings):
    project({"real.py": HEAD + tool()})
    os.symlink("real.py", "link.py")
    edit({}, {"real.py": HEAD + tool(text="Find a parcel.")})
    os.symlink("real.py", "another.py")
    assert statuses() == [("find", "changed")] and findings() == set()
