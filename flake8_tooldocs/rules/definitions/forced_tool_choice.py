"""TD514."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Request
from flake8_tooldocs.model.vendors import MODELS_REFUSING_FORCED_TOOLS
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD514", "forced-tool-choice", Noqa.REPORTED, subject=Request)
def check(request: Request, context: Context) -> Iterator[Problem]:
    """A request forces a tool on a model that is reported to refuse that.

    ``claude-opus-5-5`` and ``claude-sonnet-5-5`` are reported to answer 400 to
    a ``tool_choice`` of type ``any`` or ``tool``. We have not confirmed it.
    Only a model name that is a constant is checked.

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
    if request.model in MODELS_REFUSING_FORCED_TOOLS:
        message = f"{request.model} is reported to refuse a tool_choice of {request.choice!r}"
        yield Problem(request.at, f"{message}; use 'auto' and ask for the tool in the prompt")
