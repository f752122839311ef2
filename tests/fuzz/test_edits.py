"""A run that is kept through edits finds what a new one does."""

import ast
import gc
from pathlib import Path
from random import Random

import pytest

from flake8_tooldocs.model.text import Text
from tests.fuzz.edits import is_kept, run_of, seen, type_into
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
HOTEL = {
    "hotel/__init__.py": "",
    "hotel/texts.py": """\
import pydantic
WHEN, DAYS = "As a date.", ["Monday"]
def field():
    return pydantic.Field(description="TODO")
""",
    "hotel/rates.py": "Rate = int\n",
    "hotel/late.py": '''\
from __future__ import annotations
from typing import TYPE_CHECKING, Annotated, Literal
import pydantic
from hotel import texts
from hotel.desk import server
if TYPE_CHECKING:
    from hotel.rates import Rate
class Stay(pydantic.BaseModel):
    start: Annotated[str, pydantic.Field(description=f"The start. {texts.WHEN}")]
@server.tool()
def extend(stay: Stay, why: Annotated[str, texts.field()], day: str):
    """Extend a stay."""
''',
    "hotel/desk.py": '''\
import enum, inspect
from typing import Annotated, Literal
from mcp.server.fastmcp import FastMCP
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field
from hotel import texts
server = FastMCP("hotel")
HINT, SIZE, KINDS, OPTIONS = "TODO: a name", 1, ["single"], {"name": "a b"}
class Floor(enum.Enum):
    LOW = "low"
class Guest(BaseModel):
    age: int
GUEST = Guest(age=1, g=2)
def hint():
    return HINT
def offered(**options):
    return server.tool(**options)
def clean(room):
    """Clean a room."""
server.add_tool(clean, description=f"TODO: {list(inspect.signature(clean).parameters)}")
@server.tool(title="In")
def check_in(guest: str):
    """Check a guest in."""
@offered(title="Out")
def check_out(note=hint()) -> str:
    """Check a guest out."""
@server.tool()
def pay(stay):
    """Pay for a stay."""
pay.__annotations__["stay"] = int
class Doors:
    def unlock(self, key):
        """Unlock a door."""
server.add_tool(Doors().unlock)
def add_restaurant(where):
    @server.tool(title="Dine")
    def dine(table: int):
        """Book a table."""
add_restaurant("TODO: on the roof")
try:
    def make(bed):
        """Make a bed."""
except ValueError:
    make = None
server.add_tool(make)
SIZE = 2
KINDS.append("double")
class Later(BaseModel):
    hour: int
''',
}
DEEP = " + ".join("1" * 1200)


@pytest.mark.parametrize("files", [SHOP, HOTEL], ids=["shop", "hotel"])
@pytest.mark.parametrize("seed", range(EXAMPLES // 25 or 1))
def test_random_edits(project, files, seed):
    project(files)
    paths = [Path(name).absolute() for name in files if files[name]]
    assert 3 <= type_into(paths, Random(seed), edits=25) < 25


@pytest.mark.parametrize(
    "name, old, new, expected",
    [
        ("tools", "Find a shop.", "TODO: find a shop.", True),
        ("tools", "Find a shop.", "Find\n    a shop.", True),
        ("tools", "    return room", "    room += 1\n    return room", True),
        ("server", "Check a host.", "Check\n    a host.", True),
        ("server", "Check a host.", "TODO", True),
        ("models", "        return 1", "        # One.\n        return 1", True),
        ("models", "TODO: an order", "A sale or\\n a loan", True),
        ("models", "TODO: an order", "sale", False),
        ("models", "TODO: to read", "To read.", False),
        ("tools", "cancel]\n", "cancel]\n# /// script\n# ///\n", False),
        ("tools", "room: int", "room: str", True),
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


@pytest.mark.parametrize("old", ["1", DEEP], ids=["new", "old"])
def test_expression_that_is_too_deep_to_compare(project, old):
    text = SHOP["shop/tools.py"].replace("room: int", f"room={old}")
    project({**SHOP, "shop/tools.py": text})
    path = Path("shop/tools.py").absolute()
    run = run_of({path: text}, is_in_editor=True)
    edited = text.replace(f"room={old}", f"room={DEEP} + 2")
    assert not is_kept(run, path, edited)
    assert seen(run, [path]) == seen(run_of({path: edited}), [path])


@pytest.mark.parametrize(
    "name, old, new, expected",
    [
        ("desk", "guest: str", "guest: str,\n    nights: int = 1", True),
        ("desk", "guest: str", "guest: Annotated[str, Field(description=f'{HINT}!')]", True),
        ("desk", "guest: str", "guest: Floor = Floor.LOW", True),
        ("desk", "guest: str", "guest: Lite", True),
        ("desk", "guest: str", "guest: str = texts.WHEN", True),
        ("desk", "guest: str", "guest: int = SIZE", False),  # It is bound again below.
        ("desk", "guest: str", "guest: Later", False),
        ("desk", "guest: str", "guest: Literal[(*KINDS,)]", False),
        ("desk", "guest: str", "guest: list = KINDS + []", False),
        ("desk", "guest: str", "guest: str = KINDS.pop()", False),
        ("desk", "guest: str", "guest: str = hint()", False),
        ("desk", "guest: str", "guest: dict = {'name': 'a', 'inputSchema': {}}", False),
        ("desk", "guest: str", "guest: str = Field(validation_alias='g')", False),
        ("desk", "note=hint()", "note=hint(), size=2", True),
        ("desk", "note=hint()", "note=''", False),
        ("desk", "(room)", "(room, floor)", False),  # The project looks at its signature.
        ("desk", "Floor(enum.Enum):", "Floor(enum.Enum):\n", False),  # That parameter moves.
        ("desk", "(stay)", "(stay, floor)", False),
        ("desk", "(self, key)", "(self, key: int, *, door)", True),
        ("desk", "(self, key)", "(*keys)", True),
        ("desk", "(table: int)", "(table: str = where)", True),
        ("desk", "(bed)", "(bed=Field(1))", False),  # That call may raise.
        ("desk", 'title="In"', 'name="check in", description=HINT', True),
        ("desk", 'title="In"', "annotations=ToolAnnotations(title='TODO')", True),
        ("desk", 'title="In"', "meta={'ui': {'visibility': ['app']}}", False),
        ("desk", 'title="In"', "**OPTIONS", False),
        ("desk", 'title="Out"', 'name="check out"', False),  # The project's own decorator.
        ("desk", 'title="Dine"', 'description="TODO"', True),
        ("desk", 'title="Dine"', "description=where", False),
        ("late", "day: str", "day: Annotated[str, texts.field()]", True),
        ("late", "day: str", "day: Literal[texts.DAYS.pop()]", False),
        ("late", "day: str", "day: Rate", False),  # Nothing has imported its module yet.
        ("texts", "As a date.", "TODO: as a date.", True),
    ],
)
def test_which_edits_of_a_head_keep_the_run(project, name, old, new, expected):
    project(HOTEL)
    texts = {Path(each).absolute(): text for each, text in HOTEL.items()}
    run, path = run_of(texts, is_in_editor=True), Path(f"hotel/{name}.py").absolute()
    before = seen(run, texts)
    texts[path] = texts[path].replace(old, new)
    assert is_kept(run, path, texts[path]) == expected
    assert seen(run, texts) == seen(run_of(texts), texts)
    assert seen(run, texts) != before or not expected


@pytest.mark.parametrize(
    "attribute, old, new, expected",
    [
        ("name", "city: str", "city: str,\n    size", True),
        ("name", "Find a shop.", "TODO:\n    find a shop.", True),
        ("name", "Book a room.", "TODO: book.", True),
        ("name", 'name="hire"', 'name="let"', False),
        ("description", "Find a shop.", "TODO: find a shop.", False),
    ],
)
def test_set_up_code_that_reads_its_tools(project, attribute, old, new, expected):
    text = f'''\
from fastmcp import FastMCP
server = FastMCP("shop")
@server.tool
def find(city: str):
    """Find a shop."""
@server.tool(name="hire", description="Book a room.", annotations={{"title": "Book"}})
def book(): ...
async def add_index():
    listed = [tool.{attribute} for tool in await server.list_tools()]
    server.tool(lambda: 1, name="index", description=", ".join(listed))
'''
    project({"shop/__init__.py": "", "shop/server.py": text})
    path, edited = Path("shop/server.py").absolute(), text.replace(old, new)
    run = run_of({path: text}, is_in_editor=True)
    before = seen(run, [path])
    assert is_kept(run, path, edited) == expected
    assert before != seen(run, [path]) == seen(run_of({path: edited}), [path])


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("desk", "guest: str", "guest: str = Field(description=f'{HINT} #', examples={'#'})"),
        ("late", "day: str", "day_#: Annotated[str, texts.field()]"),
    ],
)
def test_edits_leave_nothing_behind(project, name, old, new):
    project(HOTEL)
    path, text = Path(f"hotel/{name}.py").absolute(), HOTEL[f"hotel/{name}.py"]
    run, counts = run_of({path: text}, is_in_editor=True), []
    for numbers in range(5), range(5, 45):
        for number in numbers:
            assert is_kept(run, path, text.replace(old, new.replace("#", str(number))))
        gc.collect()
        counts.append(sum(isinstance(each, (ast.AST, Text)) for each in gc.get_objects()))
    assert counts[1] <= counts[0]


def test_edits_do_not_use_up_the_budget_of_a_postponed_annotation(project):
    slow = "def field():\n    for _ in range(4000):\n        far.wait()\n"
    files = {**HOTEL, "hotel/texts.py": HOTEL["hotel/texts.py"].replace("def field():\n", slow)}
    project(files)
    texts = {Path(each).absolute(): text for each, text in files.items()}
    run, path = run_of(texts, is_in_editor=True), Path("hotel/late.py").absolute()
    for number in range(60):
        texts[path] = files["hotel/late.py"].replace("day: str", f"day_{number}: str")
        assert is_kept(run, path, texts[path])
    assert seen(run, texts) == seen(run_of(texts), texts)
