"""A project that uses uv and Ruff, and a reader who does as docs/adopting.rst says."""

import re
import shlex
import subprocess
from textwrap import dedent

from tests.support import REPOSITORY, WEAK_TOOL, write_files

PYPROJECT = """\
[project]
name = "shop"
version = "1.0"
requires-python = ">=3.10"

# A project that lists no SDK is not searched. As an extra, uv does not install it.
[project.optional-dependencies]
assistant = ["anthropic"]

[dependency-groups]
dev = ["ruff"]

[tool.ruff.lint]
select = ["E", "F", "I", "RUF"]
"""
SERVER = '''\
from mcp.server.fastmcp import FastMCP

from shop.texts import REFUND

mcp = FastMCP("shop")


@mcp.tool()
def find_order(order_id: str, customer: str, limit: int = 10) -> dict[str, str]:
    """Find an order.

    TODO: add paging.
    """
    return {}


@mcp.tool()
def find_orders(
    customer: str, earliest_day: str, latest_day: str, status: str = "open"
) -> list[str]:
    """Find orders."""
    return []


@mcp.tool(description=REFUND)
def refund(order_id: str) -> str:
    return order_id
'''
APPLICATION = """\
import anthropic

TOOLS = [
    {
        "name": "track",
        "description": "Track a parcel.",
        "input_schema": {"type": "object", "properties": {"code": {"type": "string"}}},
    }
]


def ask(model: str, messages: list) -> None:
    anthropic.Anthropic().messages.create(model=model, messages=messages, tools=TOOLS)
"""
TEST = f"{WEAK_TOOL}\n\ndef test_name():\n    assert find_order.name\n"
FILES = {
    "pyproject.toml": PYPROJECT,
    "shop/__init__.py": "",
    "shop/server.py": SERVER,
    "shop/assistant.py": APPLICATION,
    "shop/texts.py": 'REFUND = "Give the money back for an order, to the card that paid for it."\n',
    "tests/test_orders.py": TEST,
}


def follow_the_page(folder, run):
    """`run` takes a command's words, and returns its exit status and all that it printed."""
    write_files(folder, FILES)
    identity = "-c user.name=tests -c user.email=tests@example.com"
    for arguments in ("init -qb main", "add -A", f"{identity} commit -qm Start"):
        subprocess.run(["git", *arguments.split()], cwd=folder, check=True)
    page = (REPOSITORY / "docs/adopting.rst").read_text(encoding="utf-8")
    results = []
    for language, block in re.findall(r"(?m)^\.\. code:: (\w+)\n((?:\n|    .*\n)+)", page):
        if language == "toml":
            _add_keys(folder / "pyproject.toml", dedent(block))
        else:
            commands = re.findall(r"\$ (.*)", block)
            results += ((each, *run(shlex.split(each))) for each in commands)
    # Only the first full check, and the edits that follow it, have something to report.
    failed = [command for command, status, _ in results if status]
    assert failed == [f"uv run tooldocs {each}" for each in ("check", "fix", "diff")], results
    assert run("uv run ruff format --check".split())[0] == 0
    assert run("uv run ruff check".split())[0] == 0
    assert run("uv run tooldocs check -q".split()) == (0, "")
    texts = {name: (folder / name).read_text() for name in FILES}
    assert texts["tests/test_orders.py"] == TEST and "# TODO" in texts["shop/server.py"]
    assert all("# noqa: TD101" in texts[f"shop/{each}.py"] for each in ("assistant", "texts"))
    (folder / "shop/new.py").write_text(WEAK_TOOL)
    status, printed = run("uv run tooldocs check --since main".split())
    assert status == 1 and "new.py" in printed


def _add_keys(path, tables):
    text = path.read_text()
    for header, keys in re.findall(r"(?m)^(\[.*\]\n)((?:.+\n)+)", tables):
        text = text.replace(header, header + keys) if header in text else f"{text}\n{header}{keys}"
    path.write_text(text)
