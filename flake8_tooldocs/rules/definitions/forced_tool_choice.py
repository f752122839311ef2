"""TD514."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.request import Request
from flake8_tooldocs.model.vendors import (
    MODELS_REFUSING_FORCED_TOOLS,
    THINKING_REFUSES_FORCED_TOOLS,
)
from flake8_tooldocs.rules.registry import Context, Noqa, rule

# Platforms put a region or a vendor before the name, and a date or a version after it.
_MODEL = r"claude-[a-z]+-\d+[-.]\d\d?(?!\d)"


@rule("TD514", "forced-tool-choice", Noqa.REPORTED, subject=Request)
def check(request: Request, context: Context) -> Iterator[Problem]:
    """A request forces a tool where Anthropic refuses that.

    Anthropic's pages say that Opus 5.5, Sonnet 5.5 and Fable 5.1 answer 400 to
    a ``tool_choice`` of type ``any`` or ``tool``. Fable 5.2, Mythos 5.1 and
    Mythos 5.2 are reported to. Any model does while ``thinking`` is
    ``enabled``, by a quotation of Anthropic's guide. Ids with a prefix, such as
    Bedrock's, count too, and so do requests that are saved as JSON.

    Bad::

        client.messages.create(
            model="claude-opus-5-5",
            tools=tools,
            tool_choice={"type": "any"},
        )

    Good::

        client.messages.create(
            model="claude-opus-5-5",
            tools=tools,
            tool_choice={"type": "auto"},
        )
    """
    if not (forcing := request.forcing):
        return
    found = re.search(_MODEL, request.model)
    model = found[0].replace(".", "-") if found else ""
    refused = f"a tool_choice of {forcing.choice!r}"
    if source := MODELS_REFUSING_FORCED_TOOLS.get(model):
        message = (
            f"{model} {source.refuses} {refused}; use 'auto' and ask for the tool in the prompt"
        )
        yield Problem(forcing.at, message)
    elif request.is_thinking and ("claude" in request.model or not request.model):
        source = THINKING_REFUSES_FORCED_TOOLS
        message = f"{source.vendor} {source.refuses} {refused} while thinking is enabled"
        yield Problem(forcing.at, f"{message}; use 'auto', or turn thinking off")
