"""TD912."""

from __future__ import annotations

import json
from collections.abc import Iterator

from flake8_tooldocs.model.data import plain
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.request import Toolset
from flake8_tooldocs.model.size import estimated_tokens
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD912", "too-many-tools", Noqa.REPORTED, subject=Toolset)
def check(toolset: Toolset, context: Context) -> Iterator[Problem]:
    """A server or a list has more tools, or more tokens of them, than a model handles well.

    Every definition is sent with every request, and the more there are, the
    more often the model picks the wrong one. The thresholds are
    ``tooldocs-max-tools`` (40) and ``tooldocs-max-tokens`` (20,000). Tokens are
    estimated as by ``tooldocs show``. A server's tools are counted in all of
    the project's files, and the finding is where the server is made.

    Bad::

        client.messages.create(tools=[
            {"name": "find_word", "description": "Find a word of these: " + "word, " * 8000},
            {"name": "find_name", "description": "Find a name of these: " + "name, " * 8000},
        ])

    Good::

        client.messages.create(tools=[{
            "name": "find_word",
            "description": "Find a word in the glossary. It gives the meaning. "
            "Do not use it for names.",
        }])
    """
    settings, whose = context.settings, f"this {toolset.kind}"
    if (count := len(toolset.tools)) > settings.max_tools:
        message = f"{whose} has {count:,} tools, over {settings.max_tools:,}"
        yield Problem(toolset.at, f"{message}; merge some, or offer only those that a task needs")
    elif (tokens := sum(map(_tokens, toolset.tools))) > settings.max_tokens:
        message = f"{whose} has about {tokens:,} tokens of tools, over {settings.max_tokens:,}"
        yield Problem(toolset.at, f"{message}; start with {max(toolset.tools, key=_tokens).label}")


def _tokens(tool: Tool) -> int:
    sent = [plain(each) for each in (tool.name, tool.description, tool.schema.table)]
    return estimated_tokens(json.dumps(sent, ensure_ascii=False))
