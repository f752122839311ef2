"""TD604."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD604", "broken-acl", Noqa.WORDS, roles=(Role.CLASS,))
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A ``STATEK-ACL:`` section does not do what it says.

    STATEK raises on none of these: a misspelled heading or member, a malformed
    rule, a rule undone by a wider one below it, or denials with nothing
    allowed. The last rule that matches wins, and no match denies. A prefix that
    matches nothing yet is left alone.

    Bad::

        class Till:
            """A shop's till.

            STATEK-ACL:
                -pin
                +*
            """

            pin = ""

    Good::

        class Till:
            """A shop's till.

            STATEK-ACL:
                +*
                -pin
            """

            pin = ""
    '''
    if tool.listing:
        yield from tool.listing.access_problems
