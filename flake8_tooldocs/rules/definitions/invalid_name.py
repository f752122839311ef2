"""TD501."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD501", "invalid-name", Noqa.TOOL)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    """The tool's name is one that a vendor refuses.

    Letters, digits, ``_`` and ``-`` are safe everywhere. Anthropic and Gemini
    allow 128 characters, and so does OpenAI's Responses API, but its chat API
    only 64. Gemini also allows ``.`` and ``:``, and wants a letter or ``_``
    first. Where any model may get the tool, the limits of OpenAI's chat API
    apply, except that a dot is valid in MCP.

    Bad::

        tools = [{"name": "Tag order", "description": "Tag an order."}]

    Good::

        tools = [{
            "name": "tag_order",
            "description": "Tag an order. Use it to sort the queue. "
            "Do not use it for refunds.",
        }]
    """
    name, names = whole(tool.name), tool.vendor.tool_names
    if name is None:
        return
    allowed = f"letters, digits and {' '.join(names.punctuation)}"
    wrong = [c for c in name if not (c.isascii() and c.isalnum() or c in names.punctuation)]
    if wrong or not name:
        flaw, remedy = (
            f"contains {wrong[0]!r}" if wrong else "is empty"
        ), f"use only ASCII {allowed}"
    elif len(name) > names.length:
        flaw, remedy = f"has {len(name)} characters", f"use at most {names.length}"
    elif names.starts_with_letter and not (name[0].isalpha() or name[0] == "_"):
        flaw, remedy = f"starts with {name[0]!r}", "start with a letter"
    else:
        return
    yield Problem(
        tool.at, f"the name {tool.label} {flaw}, which {names.source.vendor} refuses; {remedy}"
    )
