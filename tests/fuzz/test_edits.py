"""A run that is kept through edits finds what a new one does."""

import ast
from pathlib import Path
from random import Random

import pytest

from flake8_tooldocs.syntax.edits import Edit
from tests.fuzz.edits import is_kept, run_of, type_into
from tests.support import EXAMPLES

SHOP = {
    "shop/__init__.py": "",
    "shop/models.py": '''\
import pydantic
def label():
    """Name the kind."""
    return "TODO: an order"
class Order(pydantic.BaseModel):
    def total(self):
        return 1
    kind: str = pydantic.Field(description=label())
    note: str
    remark: str = pydantic.Field(description="TODO: to read".strip())
''',
    "shop/tools.py": '''\
import functools, far
from shop.models import Order
def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
def helper(city):
    found = []
    return found
@logged
def find(city: str, order: Order):
    """Find a shop.

    Args:
        cty: Its name.
    """
    shops = helper(city)
    return shops
def book(room: int):
    """Book a room."""
    return room
@far.cached
def cancel():
    pass
TOOLS = [find, book, cancel]
''',
    "shop/server.py": '''\
from mcp.server.fastmcp import FastMCP
from shop.tools import TOOLS, book
server = FastMCP("shop")
class Case:
    def __init__(self, name, description):
        self.name, self.description, self.parameters = name, description, {}
CASE = Case("first", NOT_DEFINED)  # It looks a little like a tool.
def idle():
    pass
@server.tool()
def ping(host):
    """Check a host."""
    return host
server.add_tool(book, name="reserve")
for each in TOOLS:
    server.add_tool(each)
''',
}


@pytest.mark.parametrize("seed", range(EXAMPLES // 25 or 1))
def test_random_edits(project, seed):
    project(SHOP)
    paths = [Path(name).absolute() for name in SHOP if SHOP[name]]
    assert 3 <= type_into(paths, Random(seed), edits=25) < 25


@pytest.mark.parametrize(
    "name, old, new, expected",
    [
        ("tools", "Find a shop.", "TODO: find a shop.", True),
        ("tools", "Find a shop.", "Find\n    a shop.", True),
        ("tools", "    return room", "    room += 1\n    return room", True),
        ("server", "Check a host.", "Check\n    a host.", False),  # The loop below it moves.
        ("server", "Check a host.", "TODO", True),
        ("models", "        return 1", "        # One.\n        return 1", True),
        ("models", "TODO: an order", "A sale or\\n a loan", True),
        ("models", "TODO: an order", "sale", False),
        ("models", "TODO: to read", "To read.", False),
        ("tools", "cancel]\n", "cancel]\n# /// script\n# ///\n", False),
        ("tools", "room: int", "room: str", False),
        ("tools", '    """Book a room."""\n', "", False),
        ("tools", "    pass", "    TOOLS.clear()", True),
        ("server", "    pass", "    server.add_tool(idle)", False),
        ("server", "    pass", "    import shop.models", False),
    ],
)
def test_which_edits_keep_the_run(project, name, old, new, expected):
    project(SHOP)
    path, text = Path(f"shop/{name}.py").absolute(), SHOP[f"shop/{name}.py"]
    run, anew = run_of({path: text}, is_in_editor=True), run_of({path: text.replace(old, new)})
    assert old in text and run.problems(path)
    assert is_kept(run, path, text.replace(old, new)) == expected
    assert [p.finding for p in run.problems(path)] == [p.finding for p in anew.problems(path)]


def test_docstring_that_the_project_reads_is_followed_again(project):
    project(SHOP)
    path = Path("shop/tools.py").absolute()
    text = SHOP["shop/tools.py"] + "find.__doc__ = book.__doc__.upper()\n"
    run = run_of({path: text}, is_in_editor=True)
    assert not is_kept(run, path, text.replace("Book a", "Hire a"))
    assert "HIRE A ROOM." in [getattr(tool.description, "value", "") for tool in run.tools(path)]


def test_tree_that_is_too_deep_to_compare():
    tree = ast.parse(" + ".join("a" * 700))
    assert Edit.between(tree, tree, ()) is None
