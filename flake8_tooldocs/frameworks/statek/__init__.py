"""STATEK, checked against statek 1.4.2.

Its classes and listings make it a package, which is loaded only for a file that uses it.
"""

from __future__ import annotations

from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.registry import Framework
from flake8_tooldocs.model.tool import Tool

STATEK = Framework(
    "statek",
    "STATEK",
    imports=["statek"],
    sends_defaults=False,
    reads_docstring_late=True,
    markers=["statek.docs_style"],
)


@STATEK.wraps_function("statek.tool", "statek.subtask", keywords=["f"])
def read(declaration: Declaration) -> Tool | None:
    from flake8_tooldocs.frameworks.statek.tools import read_tool

    return read_tool(declaration)


def _has_markup(docstring: str) -> bool:
    from flake8_tooldocs.frameworks.statek.classes import is_marked

    return is_marked(docstring)


@STATEK.marks_classes(["ACL", "Acl", "-acl", "_acl", " acl", "VARIANTS/"], _has_markup)
def read_marked_class(declaration: Declaration) -> Tool:
    from flake8_tooldocs.frameworks.statek.classes import read_class

    return read_class(declaration)
