"""TD402."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.prose.effects import is_verb
from flake8_tooldocs.prose.orders import find_orders
from flake8_tooldocs.prose.pointers import find_pointers
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.rules.catalog import Catalog
from flake8_tooldocs.rules.registry import Context, Noqa, rule
from flake8_tooldocs.rules.texts import about_words, sent_texts


@rule("TD402", "misspelled-tool", Noqa.WORDS, roles=(Role.TOOL, Role.GUIDANCE))
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''The text sends the model to a tool whose name is nearly that of a real one.

    The model calls a tool that does not exist. A slip of one letter, word order
    or separators is reported. So is a difference of one word, if the text plainly
    says to call that tool or speaks of "the X tool", and the project has no other
    use for the name. Other names may be another server's, and a word in front may
    be this server's prefix. The real tool is in the same file, or in any file of
    the same MCP server, whose ``instructions`` are read too.

    Bad::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders."""

        @mcp.tool()
        def refund() -> str:
            """Refund an order. Call list_order first."""

    Good::

        from mcp.server import MCPServer

        mcp = MCPServer("shop")

        @mcp.tool()
        def list_orders() -> str:
            """List the open orders. The newest is first. Do not use it for refunds."""

        @mcp.tool()
        def refund() -> str:
            """Refund an order. Call list_orders first. Do not use it for swaps."""
    '''
    catalog = context.catalog
    if catalog.has_unknown_names:
        return
    for text in sent_texts(tool):
        ordered = {order.start: order.name for order in find_orders(text.value)}
        pointed = {start: name for name, start in find_pointers(text.value)}
        for start, name in sorted({**pointed, **ordered}.items()):
            # "Saved via updateCard" names an operation of the API behind `update_card`.
            if name in catalog.names_near(tool) or (name.isalnum() and start not in ordered):
                continue
            if name in catalog.other_names:
                meant = _wrapper_of(name, catalog)
            else:
                meant = _meant(name, tool, catalog, is_ordered=start in ordered)
            if meant and name not in catalog.parameter_names and name not in catalog.choices:
                message = f"there is no tool {name!r}; did you mean {meant!r}?"
                yield about_words(text, start, start + len(name), message)


def _wrapper_of(function: str, catalog: Catalog) -> str | None:
    """A name in the code may be a library's tool, unless a tool is named as its wrapper."""
    names = (form.format(function) for form in ("{}_tool", "tool_{}", "{}_wrapper", "mcp_{}"))
    return next((name for name in names if name in catalog.names), None)


def _meant(name: str, tool: Tool, catalog: Catalog, *, is_ordered: bool) -> str | None:
    neighbours = catalog.neighbours
    is_served = bool(tool.served) or tool.role is Role.GUIDANCE

    def likely(here: Iterable[str], *, by_word: bool) -> str | None:
        others = neighbours.resembling(name, tool, by_word=by_word) if is_served else ()
        names = chain(here, (whole(other.name) for other in others))
        # A name close to the tool's own is likely its counterpart on another server.
        return next((each for each in names if each != whole(tool.name)), None)

    if is_served and neighbours.may_have_tool(name):
        return None
    if meant := likely(catalog.near_misses.all_of(name), by_word=False):
        return meant
    meant = likely(catalog.one_word_off.all_of(name), by_word=True) if is_ordered else None
    if meant and is_served and name.endswith(f"_{meant}") and not is_verb(words_of(name)[0]):
        return None  # A parent server, or the client, may put that word in front.
    is_other = meant and (neighbours.may_have_tool(name) or neighbours.uses_as_data(name))
    return None if is_other else meant
