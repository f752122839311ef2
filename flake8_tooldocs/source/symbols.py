"""Short names for other people's objects, however they were imported.

A symbol is a top-level package and a public name, without the modules between them:
`langchain_core.tools.structured.StructuredTool.from_function` has the symbol
`langchain_core.StructuredTool.from_function`. A method of an instance is `mcp.FastMCP().tool`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from typing import Any, NamedTuple

_SAME_PACKAGE = {"typing_extensions": "typing"}
_VENDOR_FOLDERS = {
    *("vendor", "vendors", "vendored", "third_party", "thirdparty", "bundled"),
    *("sdk", "sdks", "lib", "libs", "deps", "external", "extern"),
}


class Libraries(NamedTuple):
    """The SDKs that we know by name and need not read."""

    symbols: Set[str]
    markers: Set[str]  # Those of the symbols that decorate a function without making it a tool.
    packages: Set[str]
    aliases: Mapping[str, str]  # Packages that export another's objects.
    namesakes: Set[str]  # Packages that use an SDK's names for things of their own.
    # For a package whose name is an ordinary word, the names that only the SDK would define.
    landmarks: Mapping[str, Sequence[str]]

    def vendored_in(self, modules: Sequence[str], name: str = "") -> str | None:
        """Return the SDK that a nested package is a copy of, going by its path and one name.

        `app.agents.tool` is likely home-made. `app.vendor.agents.tool` is not.
        """
        for before, module in zip(modules, modules[1:]):
            is_marked = before.strip("_") in _VENDOR_FOLDERS
            if module in self.packages and (is_marked or name in self.landmarks.get(module, ())):
                return module
        return None


class Library(NamedTuple):
    """Something imported from code that we do not read."""

    dotted: str
    owner: Any = None  # For a method, the Expr of the object that it was taken from.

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
            return Library(self.dotted)
        return Library(owner) if name.startswith(("from_", "as_")) and ")" not in owner else None

    def symbol(self, libraries: Libraries) -> str:
        parts = self.dotted.split(".")
        start = next((i for i, part in enumerate(parts) if i and part[:1].isupper()), -1)
        modules, name = parts[:start] or ["?"], ".".join(parts[start:])
        package = _SAME_PACKAGE.get(modules[0]) or libraries.aliases.get(modules[0], modules[0])
        if "pydantic_v1" in modules:
            package = "pydantic"
        elif package not in libraries.packages and package not in libraries.namesakes:
            package = libraries.vendored_in(modules, parts[start].removesuffix("()")) or package
        return f"{package}.{name}"
