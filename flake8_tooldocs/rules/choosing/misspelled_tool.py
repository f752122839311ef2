"""TD402."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.pointers import find_pointers
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import about_words, sent_texts


@rule("TD402", "misspelled-tool", Noqa.WORDS)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """The text sends the model to a tool whose name is nearly one in this file.

    The model calls a tool that does not exist. Only a slip of one letter, word
    order or separators is reported, since other names may be defined elsewhere.

    Bad::

        tools = [
            {"name": "list_orders", "description": "List the open orders."},
            {"name": "refund", "description": "Refund. Call list_order first."},
        ]

    Good::

        tools = [
            {
                "name": "list_orders",
                "description": "List the open orders. The newest is first. "
                "Do not use it for refunds.",
            },
            {
                "name": "refund",
                "description": "Refund an order. Call list_orders first. "
                "Do not use it for exchanges.",
            },
        ]
    """
    catalog = context.catalog
    if len(catalog.names) < 2 or catalog.has_unknown_names:
        return
    for text in sent_texts(tool):
        for name, start in find_pointers(text.value):
            if (
                name in catalog.names
                or name in catalog.parameter_names
                or name in catalog.other_names
            ):
                continue
            meant = catalog.near_misses.of(name)
            # A name close to the tool's own is likely its counterpart in another file.
            if meant and meant != whole(tool.name) and not _is_choice(tool, name):
                is_here = text.position(start).path == tool.at.path
                where = "in this file" if is_here else f"beside {tool.label}"
                message = f"there is no tool {name!r} {where}; did you mean {meant!r}?"
                yield about_words(text, start, start + len(name), message)


def _is_choice(tool: Tool, name: str) -> bool:
    return any(name in (parameter.schema.choices() or ()) for parameter in tool.all_parameters)
