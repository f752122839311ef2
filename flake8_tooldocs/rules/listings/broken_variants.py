"""TD603."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.listing import Markup
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.rules.registry import SHOWN, Context, Noqa, rule

_MESSAGES = {
    Markup.SELECTS_NOTHING: "these variants select no text; add a '/TOOL:' or '/:' variant",
    Markup.SENT_LITERALLY: "{} is sent literally; write 'VARIANTS/:text/TOOL:text' at the start "
    "of a paragraph or entry, after any type",
    Markup.LONG_NAME: "{} is sent literally; name a variant with at most 8 letters or digits",
    Markup.CUTS_TEXT: "{} starts a new variant and cuts the text; reword it",
}


@rule("TD603", "broken-variants", Noqa.WORDS, roles=SHOWN)
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''``VARIANTS/`` markup is cut, is sent literally, or selects nothing.

    Each paragraph or entry must start with ``VARIANTS/`` by itself, and under
    ``Returns:`` a type comes first. Any ``/word:`` of up to eight letters
    starts a variant, even in ``litres/min:``. Agents get ``TOOL``, or else the
    unnamed variant.

    Bad::

        from statek import tool

        @tool
        def close_day(**kwargs) -> None:
            """VARIANTS/:Close the till./DEVELOPER:Calls Ledger.close."""

    Good::

        from statek import tool

        @tool
        def close_day(**kwargs) -> None:
            """VARIANTS/:Close the till./DEV:Calls Ledger.close."""
    '''
    for kind, at, written in tool.listing.markup_flaws if tool.listing else ():
        yield Problem(at, _MESSAGES[kind].format(repr(written)))
