"""Projects that come in any size, with the commands whose cost must follow that size."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tests.published.workloads import server_with

_SERVER = 'from mcp.server import MCPServer\n\nserver = MCPServer("shop")\n'
_QUESTIONS = '[[question]]\nask = "Hello."\nnever = "*"\n'
_READING = (
    *("check", "check --since HEAD", "show", "fix --diff", "fix --add-noqa --diff"),
    *("diff", "eval questions.toml . --model chat:any --dry-run --extend-ignore=TD5"),
)


class Growth(NamedTuple):
    what: str
    sizes: tuple[int, int]
    files: Callable[[int], dict[str, str]]
    commands: tuple[str, ...] = _READING

    def project(self, size):
        return {"pyproject.toml": "", "questions.toml": _QUESTIONS, **self.files(size)}


def _function(name, parameters="city: str", text="Find a shop in a city."):
    return f'\n\ndef {name}({parameters}):\n    """{text}"""\n'


def _many_parameters(count):
    names = [f"filter_{number}" for number in range(count)]
    entries = "".join(f"        {name}: One more condition.\n" for name in names)
    text = f"Find a shop in a city.\n\n    Args:\n{entries}    "
    function = _function("find", ", ".join(f"{name}: str" for name in names), text)
    return {"shop.py": f"from anthropic import beta_tool\n{function}\n\nbeta_tool(find)\n"}


def many_files(count, text="Find a shop in a city."):
    """One module registers a function from each of the others."""
    files = {f"shop/part{n}.py": _function(f"find_{n}", text=text) for n in range(count)}
    imports = "".join(f"from shop.part{n} import find_{n}\n" for n in range(count))
    added = "".join(f"server.add_tool(find_{n})\n" for n in range(count))
    return {**files, "shop/__init__.py": "", "shop/main.py": imports + _SERVER + added}


def reexports(count):
    """Each module takes its constant through the package, which has them all by `*`."""
    files = {"shop/__init__.py": "".join(f"from .text{n} import *\n" for n in range(count))}
    for n in range(count):
        filler = "".join(_function(f"helper_{n}_{each}") for each in range(100))
        files[f"shop/text{n}.py"] = f'TEXT{n} = "Find a shop, in way {n}."\n{filler}'
        head = f"from shop import TEXT{n}\n{_SERVER}{_function(f'find_{n}')}"
        files[f"tool{n}.py"] = f"{head}\n\nserver.add_tool(find_{n}, description=TEXT{n})\n"
    return files


def _refused_edits(count):
    """Taking the note out would leave no description."""
    tools = (_function(f"find_{n}", text=f"TODO: describe {n}.") for n in range(count))
    return {"shop.py": _SERVER + "".join(f"\n\n@server.tool(){each[1:]}" for each in tools)}


GROWTHS = (
    Growth("tools", (200, 2000), lambda count: {"shop.py": server_with(count)}),
    Growth("files", (100, 1000), many_files),
    Growth("parameters", (100, 1000), _many_parameters),
    Growth("refused edits", (10, 100), _refused_edits, ("fix --diff",)),
    Growth("refused edits", (100, 1000), _refused_edits, ("fix --diff",)),
    Growth("edited files", (10, 100), partial(many_files, text="Fi\u200bnd."), ("fix --diff",)),
    Growth("re-exported modules", (14, 28), reexports, ("check",)),
    Growth("re-exported modules", (28, 280), reexports, ("check",)),
)
