"""The names by which SDKs are known, however they were imported."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from flake8_tooldocs.frameworks import index
from flake8_tooldocs.frameworks.shared.registry import FORMS
from flake8_tooldocs.frameworks.shared.requests import AGENTS, SERVERS
from flake8_tooldocs.interpreter.values import Foreign, symbol_of
from flake8_tooldocs.project.imports import imported_names
from flake8_tooldocs.project.layout import is_package
from flake8_tooldocs.project.tree import Workspace

_VENDOR_FOLDERS = {
    *("vendor", "vendors", "vendored", "third_party", "thirdparty", "bundled"),
    *("sdk", "sdks", "lib", "libs", "deps", "external", "extern"),
}

# The calls by which SDKs with no adapter take a function, where they do not say "tool". Others'
# calls have such names too, so the file must also hold the second word.
OTHER_TAKERS = {
    "action": "browser_use",
    "ai_callable": "",  # LiveKit 0.x.
    "ai_function": "",
    "openai_function": "",
    "register_direct_function": "",
    "register_for_llm": "",  # AutoGen 0.2 and AG2.
    "register_function": "description",
}
OTHER_SIGNS = (
    *(("functions", "Agent("), ("functions=", "gent"), ("functions=", "messages=")),
    *(("mcp_server=True",), ("Toolbox", "llm")),
)
PACKAGES = {symbol.partition(".")[0] for symbol in FORMS} - {"*"} | index.ALIASES.keys()
SDK_SYMBOLS = {*FORMS, *index.GENERATORS, *index.MARKERS, *AGENTS, *SERVERS}
# The classes whose objects have methods that we know.
OWNERS = {symbol.partition("().")[0] for symbol in FORMS if "()." in symbol} | {*AGENTS, *SERVERS}
CALLED_NAMES = frozenset(symbol.rpartition(".")[2] for symbol in SDK_SYMBOLS)
_DEFINERS: dict[str, set[str]] = {}  # The packages that define each name.
for _package, _name, *_ in (
    *(symbol.removesuffix("()").split(".") for symbol in (*SDK_SYMBOLS, *OWNERS)),
    *index.CONTEXT_TYPES.items(),
):
    _DEFINERS.setdefault(_name, set()).add(_package)


class SdkName(NamedTuple):
    symbol: str
    is_copy: bool = False  # It belongs to an SDK that is vendored under another package.

    @property
    def package(self) -> str:
        return self.symbol.partition(".")[0]


@lru_cache(4096)
def sdk_name(dotted: str) -> SdkName:
    """Return a symbol as the adapters spell it. See `symbol_of`."""
    package, _, name = symbol_of(dotted).partition(".")
    if package in PACKAGES:
        return SdkName(f"{index.ALIASES.get(package, package)}.{name}")
    modules, first = dotted.removesuffix(name).split("."), name.split(".")[0].removesuffix("()")
    # `app.agents.tool` is likely home-made. `app.vendor.agents.tool` is not.
    for before, module in zip(modules, modules[1:]):
        is_marked = before.strip("_") in _VENDOR_FOLDERS
        if module in PACKAGES and (is_marked or first in index.LANDMARKS.get(module, ())):
            return SdkName(f"{module}.{name}", True)
    return SdkName(f"{package}.{name}")


def own_source_of(path: Path, name: str, workspace: Workspace) -> Foreign | None:
    """Return what a definition is, if it stands in a project that is an SDK or holds a copy."""
    folders = path.parents if name in _DEFINERS else ()
    for folder in (each for each in folders if each.name in _DEFINERS[name]):
        files, sdk = workspace.files, folder.name
        is_top_level = is_package(folder, files) and not is_package(folder.parent, files)
        exports = imported_names(workspace.searched_text(folder / "__init__.py"))
        own = {each.rpartition(".")[2] for each in exports if each.startswith(".")}
        is_sdk = (
            not own.isdisjoint(index.LANDMARKS[sdk]) if sdk in index.LANDMARKS else is_top_level
        )
        if folder.is_relative_to(workspace.root):
            if is_sdk or folder.parent.name.strip("_") in _VENDOR_FOLDERS:
                return Foreign(f"{sdk}.{name}" if is_top_level else f"app.vendor.{sdk}.{name}")
    return None
