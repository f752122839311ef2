"""TD403."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.neighbours import Neighbours
from flake8_tooldocs.model.request import Request, Toolset
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.orders import Order, find_listed, find_orders
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.rules.catalog import Catalog
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import sent_texts

# Frameworks add these by themselves.
_BUILT_IN = ("final_answer", "final_result", "set_model_response", "transfer_to_", "multi_tool_use")
_RUNNING_CODE = frozenset(
    "bash code command eval exec execute interpreter python repl script shell sql terminal".split()
)


@rule("TD403", "missing-tool", Noqa.WORDS, subject=Request)
def check(request: Request, context: Context) -> Iterator[Problem]:
    '''A system prompt or a description tells the model to call a tool that it is not given.

    The model calls a tool that does not exist, or makes up its result. It is
    most often a name from before a rename. Prompts are read from the vendors'
    requests and from agents, where they are constants.

    Only a plain order is reported, such as "call X", or a sentence about "the X
    tool", or an entry in a list of the tools. "Use X" is left alone if X may be a
    value, such as a field of a result. Nothing is reported unless all the tools
    are known: MCP servers, toolsets, hand-offs and tools that a vendor runs may
    bring more.

    Bad::

        from pydantic_ai import Agent

        agent = Agent(instructions="Call find_orders before you answer.")

        @agent.tool_plain
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""

    Good::

        from pydantic_ai import Agent

        agent = Agent(instructions="Call list_orders before you answer.")

        @agent.tool_plain
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""
    '''
    if not (offer := request.offer):
        return
    offered, neighbours = Catalog(offer.tools, frozenset()), context.catalog.neighbours
    for holder in (*request.prompts, *offer.tools):
        reported = set()
        for text in sent_texts(holder):
            for order in chain(find_orders(text.value), find_listed(text.value, offered.names)):
                if order.name not in reported and _is_missing(order, offered, neighbours):
                    reported.add(order.name)
                    words = text.cut(order.start, order.start + len(order.name))
                    if holder in request.prompts or not _is_a_slip(words.value, holder, offered):
                        yield _problem(words, offer, offered)._replace(tool=holder)


def _is_missing(order: Order, offered: Catalog, neighbours: Neighbours) -> bool:
    name = order.name
    if name in offered.names or name in offered.parameter_names or name in offered.choices:
        return False
    # A model that writes code is told of that code's functions too.
    words = (word for each in (*offered.names, *offered.parameter_names) for word in words_of(each))
    if name.startswith(_BUILT_IN) or not (order.says_tool or _RUNNING_CODE.isdisjoint(words)):
        return False
    return order.says_call or not neighbours.uses_as_data(name)


def _is_a_slip(name: str, tool: Tool, offered: Catalog) -> bool:
    """TD402 reports a name that is nearly that of another tool in the same file."""
    meant = offered.meant_by(name)
    others = (each for each in offered.tools if each is not tool and whole(each.name) == meant)
    return any(each.at.use.path == tool.at.use.path for each in others)


def _problem(words: Text, offer: Toolset, offered: Catalog) -> Problem:
    at, meant = words.position(0), offered.meant_by(words.value)
    remedy = f"did you mean {meant!r}?" if meant else "add it, or correct the text"
    message = f"the {offer.kind} on {offer.at.seen_from(at)} has no tool {words.value!r}; {remedy}"
    return Problem(replace(at, used_at=offer.at) if at.path != offer.at.path else at, message)
