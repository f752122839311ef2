"""Which servers, agents and requests have gained or lost a tool that both sides declare."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from flake8_tooldocs.compare.changes import Absent, Change
from flake8_tooldocs.compare.pairing import pair_by
from flake8_tooldocs.compare.sides import Side
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.model.offer import Default, Offer
from flake8_tooldocs.model.tool import Tool

OFFERED = "offered by"
_UNSEEN = "it may be among tools that cannot be told from source"
_UNDECIDED = "a condition that cannot be told from source decides it"


class _Holder(NamedTuple):
    offer: Offer
    members: frozenset[int]  # By their place among the pairs of tools.
    defaults: Mapping[int, Default]


class Offering(NamedTuple):
    changes: Sequence[Change] = ()
    is_withdrawn: bool = False  # Nothing offers it any more.


def offerings(pairs: Sequence[tuple[Tool, Tool]], old: Side, new: Side) -> dict[Tool, Offering]:
    """Tell what became of each new tool."""
    before, after = _both_sides(pairs, old, new)
    kept, _, fresh = pair_by(before, after, _KEYS)
    left, joined = defaultdict(list), defaultdict(list)
    switched: dict[int, list[Change]] = defaultdict(list)
    for was, now in kept:
        for index in was.members & now.members:
            switched[index] += _switches(was.defaults[index], now.defaults[index], now.offer)
        for index in was.members - now.members:
            left[index].append((was.offer, now.offer))
        for index in now.members - was.members:
            joined[index].append(now.offer)
    for now in (each for each in fresh if each.offer.kind == "list"):
        for index in now.members & left.keys():
            joined[index].append(now.offer)
    had, has = _offered(before), _offered(after)
    found = {}
    for index, (_, tool) in enumerate(pairs):
        changes = _changes(had[index], has[index], left[index], joined[index], new)
        if unique := list(dict.fromkeys([*changes, *switched[index]])):
            is_broken = any(each.breaks for each in unique)
            found[tool] = Offering(unique, is_broken and not has[index] and not joined[index])
    return found


def borrowed_tools(
    pairs: Sequence[tuple[Tool, Tool]], old: Side, new: Side
) -> Iterator[tuple[Offer, str, str]]:
    """Yield the name and the status of each tool that a library supplies beside the project's."""
    for (was, *_), (now, *_) in pair_by(*_both_sides(pairs, old, new), _KEYS)[0]:
        for name in sorted(was.borrowed | now.borrowed):
            kept = "unchanged" if name in was.borrowed else "added"
            yield now, name, kept if name in now.borrowed else "removed"


def _switches(was: Default, now: Default, offer: Offer) -> Iterator[Change]:
    label = f"{offer.label} by default"
    match was, now:
        case Default.ON, Default.OFF:
            yield Change(OFFERED, label, breaks=f"is no longer offered by {label}")
        case Default.OFF, Default.ON:
            yield Change(OFFERED, Absent, label)
        case Default.UNDECIDED, Default.OFF:
            yield Change(OFFERED, Absent, label, doubt=_UNDECIDED)
        case Default.OFF, Default.UNDECIDED:
            yield Change(OFFERED, label, doubt=_UNDECIDED)


def _both_sides(
    pairs: Sequence[tuple[Tool, Tool]], old: Side, new: Side
) -> tuple[list[_Holder], list[_Holder]]:
    before = _holders(old.offers, [was for was, _ in pairs])
    return before, _holders(new.offers, [now for _, now in pairs])


def _changes(
    had: Sequence[Offer],
    has: Sequence[Offer],
    left: Sequence[tuple[Offer, Offer]],
    joined: Sequence[Offer],
    new: Side,
) -> Iterator[Change]:
    if had or has:  # Then a bare list is only a step on the way.
        left = [each for each in left if each[0].kind != "list"]
        joined = [each for each in joined if each.kind != "list"]
    names = [sorted(each.name for each in side) for side in (had, has)]
    if had and names[0] == names[1] and all(names[0]):
        return  # It has moved between two parts of what goes by one name.
    for was, now in left:
        if was.kind == "list" and joined:  # Whatever took the one may take both.
            yield Change(OFFERED, was.label)
        elif now.doubts > was.doubts:
            yield Change(OFFERED, was.label, doubt=_UNSEEN)
        else:
            yield Change(OFFERED, was.label, breaks=f"is no longer offered by {was.label}")
    # One that only one side has was as likely renamed, unless it is the first or the last.
    for each in had[:1] if not (has or left) else ():
        doubt = "nothing is seen to offer it" if new.text_of(each.at.path) else ""
        yield Change(OFFERED, each.label, doubt=doubt)
    for each in joined or has[: not had]:
        yield Change(OFFERED, Absent, each.label)


def _holders(offers: Sequence[Offer], tools: Sequence[Tool]) -> list[_Holder]:
    places = {identity(tool): index for index, tool in enumerate(tools)}
    holders = []
    for offer in offers:
        keys = ((identity(tool), default) for tool, default in offer.tools.items())
        defaults = {places[key]: default for key, default in keys if key in places}
        holders.append(_Holder(offer, frozenset(defaults), defaults))
    return holders


def _offered(holders: Sequence[_Holder]) -> Mapping[int, list[Offer]]:
    found = defaultdict(list)
    for offer, members, _ in (each for each in holders if each.offer.kind != "list"):
        for index in members:
            found[index].append(offer)
    return found


def _key(*names: str) -> Callable[[_Holder], Hashable]:
    def of(holder: _Holder) -> Hashable:
        offer = holder.offer
        facts = {"name": offer.name, "file": offer.at.path, "scope": offer.scope}
        values = tuple(facts.get(name, holder.members) for name in names)
        return (offer.kind, *values) if all(values) else None

    return of


_KEYS = [
    _key(*names.split())
    for names in (
        *("name file members", "name file scope", "name file", "name members"),
        *("scope file members", "scope file", "file members", "members", "name", "file"),
    )
]
