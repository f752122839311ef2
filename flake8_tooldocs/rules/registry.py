"""How a rule declares itself."""

from __future__ import annotations

import enum
import inspect
import textwrap
from collections.abc import Callable, Iterable, Sequence
from types import UnionType
from typing import Any, NamedTuple, TypeVar

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.rules.catalog import Catalog
from flake8_tooldocs.rules.levels import level_of


class Noqa(enum.Enum):
    """Where a rule reports, and so where its noqa comment goes."""

    TOOL = "on the ``def`` or ``class`` line, or the first line of a dict or constructor"
    PARAMETER = "on the line of the parameter, field or schema property"
    WORDS = "after the closing quotes of the string"
    REPORTED = "on the reported line, or after the closing quotes if that is inside a string"


class Context(NamedTuple):
    settings: Settings
    catalog: Catalog


Check = Callable[[Any, Context], Iterable[Problem]]
CheckT = TypeVar("CheckT", bound=Check)
TOOLS = (Role.TOOL,)
LISTED = (Role.TOOL, Role.APP_ONLY)  # A flaw in either can take a whole server down.
CALLABLES = (Role.TOOL, Role.METHOD)
SHOWN = (Role.TOOL, Role.METHOD, Role.CLASS)


class Rule(NamedTuple):
    code: str
    name: str
    noqa: Noqa
    check: Check
    roles: Sequence[Role]
    subject: type | UnionType

    @property
    def is_opt_in(self) -> bool:
        return self.code.startswith("TD9")

    @property
    def level(self) -> str:
        return level_of(self.code)

    @property
    def summary(self) -> str:
        return (self.check.__doc__ or "").partition("\n")[0]

    @property
    def page(self) -> str:
        title, text = f"{self.code} {self.name}", inspect.cleandoc(self.check.__doc__ or "")
        notes = [f"Level: {self.level}. ``# noqa: {self.code}`` goes {self.noqa.value}."]
        if self.is_opt_in:
            notes.append(f"This rule is off unless ``TD9`` or ``{self.code}`` is selected.")
        return "\n\n".join([f"{title}\n{'-' * len(title)}", text, *map(textwrap.fill, notes)])

    @property
    def plain_page(self) -> str:
        return self.page.replace("::\n", ":\n").replace("``", "`")


RULES: dict[str, Rule] = {}


def rule(
    code: str,
    name: str,
    noqa: Noqa,
    *,
    roles: Sequence[Role] = TOOLS,
    subject: type | UnionType = Tool,
) -> Callable[[CheckT], CheckT]:
    def register(check: CheckT) -> CheckT:
        RULES[code] = Rule(code, name, noqa, check, roles, subject)
        return check

    return register
