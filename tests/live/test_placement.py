"""`check --server` with a PATH: findings stand where their text is written."""

import json
from pathlib import Path

import pytest

from tests.live.support import SHOP, command, findings, scripted, serving_shop, tool
from tests.support import GOOD, SECRET

pytest.importorskip("mcp")
SERVER = """\
from mcp.server import MCPServer
from pydantic import BaseModel, Field
from elsewhere import load
from texts import LOSE

mcp = MCPServer("shop")


class Address(BaseModel):
    street: str
    town: str = Field(description="The town. FIXME: which?")


@mcp.tool(description=load("ship"))
def ship(
    to: Address,
    count: int,  # noqa: TD201
):
    pass


@mcp.tool(description=LOSE)
def lose():
    pass
"""
TEXTS = '''\
SHIP = """Ship a parcel to an address. Use it after packing.
    Do not use it for letters.
    TODO: mention the weight."""
LOSE = "Lose an order."
'''
ADDRESS = {
    "type": "object",
    "properties": {
        "street": {"type": "string"},
        "town": {"type": "string", "description": "The town. FIXME: which?"},
    },
}
SHIP = tool(
    "ship",
    "Ship a parcel to an address. Use it after packing.\nDo not use it for letters.\n"
    "TODO: mention the weight.",
    to={"$ref": "#/$defs/Address", "description": "Where the parcel should arrive."},
    count={"type": "integer"},
)
SHIP["inputSchema"]["$defs"] = {"Address": ADDRESS}
TYPESCRIPT = """\
const server = new McpServer({ name: "shop" }, { instructions: "Serve the customer. TODO: how?" });
server.registerTool("weigh", {
  description: "Weigh a parcel on the counter\\'s scales.\\n" +
    "Do not use it for letters. It is " +
    "exact. FIXME: is it?",
  inputSchema: { code: z.string().describe("The code on the label. TODO: format") },
});
server.registerTool("stamp", { description: "Stamp it." });  // noqa: TD101
"""


def test_findings_are_those_of_the_source_where_it_tells_all(project):
    project({"shop.py": SHOP.read_text().replace("-> str:", "-> str:  # noqa: TD401")})
    with serving_shop() as address:
        live = command("check", "--server", address, "shop.py")
    assert findings(live) == [
        ("shop.py", 13, "TD301"),
        ("shop.py", 17, "TD101"),
        ("shop.py", 17, "TD201"),
    ]
    remedy = command("check", "shop.py").stdout.rpartition("; ")[2]
    assert "Args:" in remedy and live.stdout.endswith(remedy)


def test_text_that_source_cannot_tell_is_found_by_its_words(project):
    project({"server.py": SERVER, "texts.py": TEXTS})
    target = scripted(SHIP, tool("lose", "Lose an order."), tool("made_up", "Make it up."))
    done = command("check", "--server", target, "--ignore=TD4", ".")
    assert [(Path(name).name, line, code) for name, line, code in findings(done)] == [
        ("server.py", 10, "TD201"),
        ("server.py", 11, "TD301"),
        ("texts.py", 3, "TD301"),
        ("texts.py", 4, "TD101"),
        ("made_up", 44, "TD101"),
    ]
    assert "1 of 3 listed tools were not found" in done.stderr


@pytest.mark.parametrize("name, line", [("texts.py", "LOSE = "), ("server.py", "def lose")])
def test_noqa_at_the_text_or_where_it_is_used(project, name, line):
    files = {"server.py": SERVER, "texts.py": TEXTS}
    lines = (each + "  # noqa: TD101" * (line in each) for each in files[name].split("\n"))
    project({**files, name: "\n".join(lines)})
    done = command("check", "--server", scripted(tool("lose", "Lose an order.")), "server.py")
    assert findings(done) == [("texts.py", 4, "TD401")]


def test_listing_is_judged_and_not_the_source(project):
    project({"server.py": SERVER, "texts.py": TEXTS})
    assert command("check", "--server", scripted(tool("lose", GOOD)), ".").returncode == 0


def test_renamed_tool_and_a_second_of_one_name(project):
    project({"server.py": SERVER, "texts.py": TEXTS})
    tools = tool("shop_lose", "Lose an order."), tool("ship"), tool("ship", f"{GOOD} Or not.")
    target = scripted(*tools)
    shown = json.loads(command("show", "--format=json", "--server", target, "server.py").stdout)
    assert [(view["name"], view["line"]) for view in shown[:2]] == [("shop_lose", 23), ("ship", 15)]
    assert " TD502 " in command("check", "--server", target, "server.py").stdout


@pytest.mark.parametrize("start, end", [("", "\n"), ("\ufeff", "\r\n")])
def test_another_language(project, start, end):
    source = (start + TYPESCRIPT.replace("\n", end)).encode()
    project({"src/index.ts": source, "dist/index.js": source, "node_modules/a/a.js": source})
    text = (
        "Weigh a parcel on the counter's scales.\n"
        "Do not use it for letters. It is exact. FIXME: is it?"
    )
    code = {"type": "string", "description": "The code on the label. TODO: format"}
    tools = tool("weigh", text, code=code), tool("stamp", "Stamp it.")
    target = scripted(*tools, instructions="Serve the customer. TODO: how?")
    done = command("check", "--server", target, ".")
    places = [
        line.split(" ")[:2] for line in done.stdout.replace("./src/index.ts", "").splitlines()
    ]
    assert places == [
        [":1:85:", "TD301"],
        [":5:13:", "TD301"],
        [":6:68:", "TD301"],
        [":8:22:", "TD401"],
    ]


def test_source_that_holds_a_secret_is_not_shown(project):
    text = f"Lose an order with {SECRET}"
    project({"server.py": SERVER, "texts.py": f"LOSE = {text!r}\n"})
    done = command("check", "--show-source", "--server", scripted(tool("lose", text)), ".")
    assert "TD302" in done.stdout and SECRET[12:] not in done.stdout


def test_mistyped_path(project):
    done = command("check", "--server", scripted(tool("a")), "nowhere")
    assert done.returncode == 2 and "nowhere: No such file" in done.stderr


def test_an_app_only_tool_is_found_and_not_judged(project):
    meta = {"ui": {"visibility": ["app"]}}
    source = f"from mcp.server import MCPServer\n@MCPServer().tool(meta={meta})\ndef poll(): ..."
    project({"server.py": source})
    listed = {"name": "poll", "inputSchema": {"type": "object"}, "_meta": meta}
    done = command("check", "--server", scripted(listed), ".")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
