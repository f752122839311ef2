"""What the statements that modify an object do to it, as seen from one use of it."""

from __future__ import annotations

from collections.abc import Callable

from flake8_tooldocs.model import limits
from flake8_tooldocs.source.expr import Change, Expr, Target, Timing
from flake8_tooldocs.source.flow import timing
from flake8_tooldocs.source.lookups import alternatives, string_of, with_changes
from flake8_tooldocs.source.mutations import ANY, ANY_ATTRIBUTE, MODIFIED, Mutation, mutations_of
from flake8_tooldocs.source.scopes import Final, Scope
from flake8_tooldocs.syntax.nodes import holds, start_of

Changes = tuple[Change, ...]
_MOST_WEIGHED = 12


def changes_to(name: str, owner: Scope, use: Expr, within: str = "") -> Changes:
    """Given `within`, return only those to something inside that attribute."""
    mutations = mutations_of(name, owner)
    if within:
        mutations = [each for each in mutations if each.route[0] == within and each.route[1:]]
    if not mutations:
        return ()
    # A variable that a loop sets keeps nothing of what its last turn did to it.
    is_renewed = all(b.is_element or owner.loops_around(b.node) for b in owner.bindings(name))
    is_busy = len(mutations) > _MOST_WEIGHED
    found = (
        _vague(each, use) if is_busy else _change(each, owner, use, is_renewed)
        for each in mutations
    )
    return tuple(change for change in found if change.timing is not Timing.NEVER)


def below(changes: Changes, step: str) -> Changes:
    """Return the changes as they look from one key or attribute further in."""
    wildcard = ANY_ATTRIBUTE if step.startswith(".") else ANY
    found = []
    for change in changes:
        if change.route[:1] == (step,) and step != ANY:
            found.append(change._replace(route=change.route[1:]))
        elif change.route[:1] == (wildcard,) or not (change.route or step.startswith(".")):
            when = Timing.LATER if change.timing is Timing.LATER else Timing.PERHAPS
            found.append(Change(change.route[1:], when))
    return tuple(found)


def after(
    changes: Changes, step: str, before: Callable[[], list[Target]], use: Expr
) -> list[Target]:
    """Return what a key or attribute holds at a use. `before` gives what it held at first."""
    found: list[Target] | None = None
    for change in below(changes, step):
        if change.timing is Timing.LATER and not change.route:
            continue
        if change.route:
            found = with_changes(before() if found is None else found, (change,))
            continue
        stored = alternatives(change.value or use.standing_for(use.unknown(MODIFIED)))
        if change.timing is Timing.SURELY:
            found = stored
        else:
            found = [*(before() if found is None else found), *stored]
    return before() if found is None else found


def _vague(mutation: Mutation, use: Expr) -> Change:
    step = use.reach(mutation.statement, mutation.scope)
    value, key = (step.sub(node) if node else None for node in (mutation.value, mutation.key))
    return Change(mutation.route, Timing.PERHAPS, value, key)


def _change(mutation: Mutation, owner: Scope, use: Expr, is_renewed: bool) -> Change:
    step = use.reach(mutation.statement, mutation.scope)
    if mutation.scope is owner or mutation.scope is use.scope:
        when = timing(step, use)
        if mutation.scope is use.scope and not isinstance(use.node, Final):
            if holds(step.node, use.node):
                when = Timing.NEVER  # The use is a part of the statement that does it.
            elif start_of(step.node) > start_of(use.node) and is_renewed:
                when = Timing.LATER
    else:
        when = Timing.PERHAPS
    if not mutation.is_direct and when is Timing.SURELY:
        when = Timing.PERHAPS
    route, _, value, key = _vague(mutation, use)
    is_open = when is not Timing.NEVER and route[-1:] in ((ANY,), (ANY_ATTRIBUTE,))
    name = key.briefly(lambda: string_of(key), limits.CONDITION) if key and is_open else None
    if name is not None:
        route = (*route[:-1], name if route[-1] == ANY else f".{name}")
    return Change(route, when, value, key)
