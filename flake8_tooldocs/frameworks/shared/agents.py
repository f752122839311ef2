"""The settings of an agent that is made a tool."""

from __future__ import annotations

from collections.abc import Set

from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.iteration import as_unknown
from flake8_tooldocs.interpreter.values import UNBOUND, Given, Instance, List
from flake8_tooldocs.model.text import MaybeText
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.fields import as_description


def bases_of(agent: Given) -> set[str]:
    made = agent.value
    bases = made.cls.foreign_bases if type(made) is Instance else [made]
    return {getattr(base, "symbol", "?") for base in bases}


def setting_of(agent: Given, name: str, plain: Set[str]) -> Given | None:
    """Return an attribute of an agent, or None if it surely has its empty default.

    Agents of other classes than `plain`, such as a remote one, may fill in what they are not given.
    """
    given = Arguments.of_object(agent.value)
    if given.positional and type(given.positional[0].value) is not List:  # Or else its tools.
        given = given.named("name")
    if name in given.keywords:
        return given.given(name)
    if type(made := agent.value) is Instance and (own := made.cls.find(name)) is not UNBOUND:
        return agent.holding(own) if own is not None else None
    is_plain = given.rest is None and bases_of(agent) <= plain
    origin = as_unknown(agent.value, agent.scope, agent.node).origin
    return None if is_plain else agent.holding(agent.unknown(f"the agent's {name}", origin))


def text_of(agent: Given, name: str, plain: Set[str]) -> MaybeText:
    written = setting_of(agent, name, plain)
    return as_description(data_of(written), agent) if written else None
