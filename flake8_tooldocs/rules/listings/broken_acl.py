"""TD604."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.listing import Access
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.rules.registry import Context, Noqa, rule

_MESSAGES = {
    Access.UNREAD_HEADING: "this heading is not read, so nothing is hidden; write 'STATEK-ACL:'",
    Access.ALLOWS_NOTHING: "with no '+' rule every member is hidden; start with '+*'",
    Access.NO_MEMBER: "{written} is not a member; {meant}",
    Access.UNDONE: "{written} is undone by {other} below it; put the wider rule first",
    Access.UNSIGNED: "{written} has no sign and is skipped; add + or -",
    Access.MALFORMED: "{written} matches no member; write one name a line, with at most a final "
    "'*' and no bullet or comment",
}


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
    for kind, at, written, other in tool.listing.access_flaws if tool.listing else ():
        meant = f"did you mean {other!r}?" if other else "remove the rule"
        parts = {"written": quote(written), "other": quote(other), "meant": meant}
        yield Problem(at, _MESSAGES[kind].format(**parts))
