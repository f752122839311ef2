"""Small projects whose tools reach a server through helpers, loops and several files."""

from textwrap import indent
from typing import NamedTuple

from hypothesis import strategies as st

_CORE = """\
import functools
from fastmcp import FastMCP
server = FastMCP("shop")
COLLECTED = []
BY_NAME = {}
def logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper
def expose(function):
    return server.tool()(function)
def exposed_as(name, wrap=False):
    def decorate(function):
        server.tool(name=name)(logged(function) if wrap else function)
        return function
    return decorate
def add_all(functions, prefix=""):
    for function in functions:
        server.tool(function, name=prefix + function.__name__)
def collect(function):
    COLLECTED.append(function)
    return function
def named(name):
    def decorate(function):
        BY_NAME[name] = function
        return function
    return decorate
class Registry:
    def __init__(self, app):
        self.app = app
    def add(self, function, **options):
        self.app.tool(**options)(function)
registry = Registry(server)
"""
_LAST = """\
for each in core.COLLECTED:
    core.server.tool(each)
for name, each in core.BY_NAME.items():
    core.server.tool(name=name)(each)
"""
_DECORATORS = (
    *("core.server.tool", "core.server.tool(name='other_{name}')", "core.expose", "core.collect"),
    *("core.exposed_as('as_{name}')", "core.exposed_as('as_{name}', wrap=True)"),
    "core.named('named_{name}')",
)
_STATEMENTS = (
    *("core.server.tool({it})", "core.expose({it})", "core.expose(core.logged({it}))"),
    *("core.add_all([{it}])", "core.add_all(({it},), prefix='my_')", "core.registry.add({it})"),
    "core.registry.add({it}, name='added_{name}')",
    "for one in [{it}]:\n    core.server.tool()(one)",
    "for key, one in {{'key_{name}': {it}}}.items():\n    core.server.tool(one, name=key)",
    "[core.expose(one) for one in ({it},)]",
    "def set_up_{name}(app):\n    app.tool({it})\nset_up_{name}(core.server)",
    "print_{name} = {it}",  # No tool.
)
# How the main module imports a function, and what it then calls it.
_IMPORTS = (
    ("from shop.{module} import {name}", "{name}"),
    ("from shop.{module} import {name} as my_{name}", "my_{name}"),
    ("from . import {module}", "{module}.{name}"),
    ("import shop.{module}", "shop.{module}.{name}"),
    ("from shop.everything import {name}", "{name}"),
)
_MODULES = ("orders", "stock")


class Plan(NamedTuple):
    module: str
    way: str
    importing: tuple[str, str]
    is_wrapped: bool
    is_guarded: bool


def _project(plans):
    files = {"core": _CORE, "__init__": "", "main": "from shop import core\n"}
    files |= {module: "from shop import core\n" for module in _MODULES}
    files["everything"] = "".join(f"from shop.{module} import *\n" for module in _MODULES)
    for number, plan in enumerate(plans):
        words = {"name": f"find{number}", "module": plan.module}
        statement, it = (part.format(**words) for part in plan.importing)
        way = plan.way.format(**words, it=it)
        decorators = [way] * (plan.way in _DECORATORS) + ["core.logged"] * plan.is_wrapped
        files[plan.module] += "".join(f"@{decorator}\n" for decorator in decorators)
        files[plan.module] += f'def find{number}():\n    """Find {number}. TODO: page it."""\n'
        files["main"] += f"{statement}\n"
        if plan.way in _STATEMENTS:
            guarded = f"if core.server:\n{indent(way, '    ')}"
            files["main"] += f"{guarded if plan.is_guarded else way}\n"
    files["main"] += _LAST
    return {f"shop/{module}.py": text for module, text in files.items()}


_plans = st.builds(
    Plan,
    st.sampled_from(_MODULES),
    st.sampled_from([*_DECORATORS, *_STATEMENTS]),
    st.sampled_from(_IMPORTS),
    st.booleans(),
    st.booleans(),
)
projects = st.lists(_plans, min_size=1, max_size=4).map(_project)
