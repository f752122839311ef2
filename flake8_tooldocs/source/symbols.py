"""Short names for other people's objects, however they were imported.

A symbol is a top-level package and a public name, without the modules between them:
`langchain_core.tools.structured.StructuredTool.from_function` has the symbol
`langchain_core.StructuredTool.from_function`. A method of an instance is `mcp.FastMCP().tool`.
"""

from __future__ import annotations

from collections.abc import Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.scopes import FunctionNode, parameters_of

_SAME_PACKAGE = {"typing_extensions": "typing", "mcp_types": "mcp"}
_NAMESAKES = {"livekit"}  # Its `agents.function_tool` is no copy of OpenAI's.
_VENDOR_FOLDERS = {
    *("vendor", "vendors", "vendored", "third_party", "thirdparty", "bundled"),
    *("sdk", "sdks", "lib", "libs", "deps", "external", "extern"),
}


class Library(NamedTuple):
    """Something imported from code that we do not read."""

    dotted: str

    @property
    def name(self) -> str:
        return self.dotted.rpartition(".")[2]

    @property
    def package(self) -> str:
        return self.dotted.partition(".")[0]

    @property
    def constructed(self) -> Library | None:
        """The class whose instance a call returns: `Server()` or `Server.from_openapi()`."""
        owner, _, name = self.dotted.rpartition(".")
        if name[:1].isupper():
            return self
        return Library(owner) if name.startswith(("from_", "as_")) and ")" not in owner else None

    def symbol(self, libraries: Set[str]) -> str:
        parts = self.dotted.split(".")
        start = next((i for i, part in enumerate(parts) if i and part[:1].isupper()), -1)
        modules, name = parts[:start] or ["?"], ".".join(parts[start:])
        package = _SAME_PACKAGE.get(modules[0], modules[0])
        if "pydantic_v1" in modules:
            package = "pydantic"
        elif package not in libraries and package not in _NAMESAKES:
            package = _copied_package(modules, name, libraries) or package
        return f"{package}.{name}"


def vendored(definition: Expr) -> Library | None:
    """Return the SDK object that a first-party class or function is a copy of."""
    name = getattr(definition.node, "name", "")
    if not name or definition.scope.parent:
        return None
    folders = _folders(definition)
    # A home-made namesake takes a function and little else, where an SDK has many options.
    is_simple = (
        isinstance(definition.node, FunctionNode) and len(parameters_of(definition.node)) < 3
    )
    package = _copied_package(folders, "" if is_simple else name, definition.project.libraries)
    symbol = f"{package}.{name}"
    return Library(symbol) if package and symbol in definition.project.libraries else None


def is_in_vendored_sdk(definition: Expr) -> bool:
    return bool(_copied_package(_folders(definition), "", definition.project.libraries))


def _folders(definition: Expr) -> Sequence[str]:
    return definition.scope.module.path.parts[-6:-1]


def _copied_package(modules: Sequence[str], name: str, libraries: Set[str]) -> str | None:
    # `app.agents.tool` is likely home-made; `app.vendor.agents.tool` and
    # `app.agents.function_tool` are not.
    for index, module in enumerate(modules):
        if module in libraries:
            is_marked = index > 0 and modules[index - 1].strip("_") in _VENDOR_FOLDERS
            is_distinctive = "_" in module or name.endswith(("_tool", "FastMCP", "FastMCP().tool"))
            if is_marked or is_distinctive:
                return module
    return None
