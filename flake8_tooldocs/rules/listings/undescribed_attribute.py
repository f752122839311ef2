"""TD605."""

from __future__ import annotations

from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.rules.registry import Context, Noqa, rule


@rule("TD605", "undescribed-attribute", Noqa.PARAMETER, roles=(Role.CLASS,))
def check(tool: Tool, context: Context) -> Iterator[Problem]:
    '''A visible field or property of a STATEK class has no description.

    The agent is shown the word ``None``. A field is described under
    ``Attributes:`` or by ``metadata={"doc": ...}``. A property is described
    there too, or by its getter's ``Returns:``; the getter's summary is not
    read. Members that the ACL hides are left alone.

    Bad::

        from dataclasses import dataclass

        @dataclass
        class Till:
            """A shop's till.

            STATEK-ACL:
                +*
            """

            cash: int

    Good::

        from dataclasses import dataclass

        @dataclass
        class Till:
            """A shop's till.

            Attributes:
                cash (int): Cents in the drawer.

            STATEK-ACL:
                +*
            """

            cash: int
    '''
    for name, at, is_property in tool.listing.undescribed if tool.listing else ():
        other = "give its getter a 'Returns:'" if is_property else 'add metadata={"doc": ...}'
        yield Problem(at, f"{name!r} is shown undescribed; list it under 'Attributes:' or {other}")
