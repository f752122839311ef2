"""A run that is kept through edits finds what a new one does."""

import ast
from pathlib import Path
from random import Random

import pytest

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.edits import KeptRun
from flake8_tooldocs.engine.run import Run
from flake8_tooldocs.project.text_filter import Projects
from flake8_tooldocs.syntax.edits import Edit
from tests.fuzz.edits import type_into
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
    "name, old, new, is_kept",
    [
        ("tools", "Find a shop.", "TODO: find a shop.", True),
        ("tools", "Find a shop.", "Find\n    a shop.", True),
        ("tools", "    return room", "    room += 1\n    return room", True),
        ("server", "Check a host.", "Check\n    a host.", False),  # The loop below it moves.
        ("server", "Check a host.", "TODO", True),
        ("models", "        return 1", "        # One.\n        return 1", True),
        ("models", "an order", "a sale", False),
        ("tools", "cancel]\n", "cancel]\n# /// script\n# ///\n", False),
        ("tools", "room: int", "room: str", False),
        ("tools", '    """Book a room."""\n', "", False),
        ("tools", "    pass", "    TOOLS.clear()", True),
        ("server", "    pass", "    server.add_tool(idle)", False),
        ("server", "    pass", "    import shop.models", False),
    ],
)
def test_which_edits_keep_the_run(project, name, old, new, is_kept):
    project(SHOP)
    path, surveys = Path(f"shop/{name}.py").absolute(), []
    run = Run(Projects(Settings()))
    run.keep = lambda observer: surveys.append(None) or KeptRun(observer)
    assert run.problems(path)
    path.write_text(path.read_text().replace(old, new))
    run.edit(run.projects.of(path), path, path.read_text())
    found, anew = (
        [p.finding for p in each.problems(path)] for each in (run, Run(Projects(Settings())))
    )
    assert (found, len(surveys) == 1) == (anew, is_kept)


def test_tree_that_is_too_deep_to_compare():
    tree = ast.parse(" + ".join("a" * 700))
    assert Edit.between(tree, tree) is None


def test_docstring_that_the_project_reads_is_followed_again(project):
    tools = SHOP["shop/tools.py"] + "find.__doc__ = book.__doc__.upper()\n"
    project({**SHOP, "shop/tools.py": tools})
    run, path = Run(Projects(Settings())), Path("shop/tools.py").absolute()
    run.keep = KeptRun
    run.problems(path)
    run.edit(run.projects.of(path), path, tools.replace("Book a", "Hire a"))
    assert "HIRE A ROOM." in [getattr(tool.description, "value", "") for tool in run.tools(path)]
