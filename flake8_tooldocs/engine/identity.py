"""Telling one tool from another, when several registrations lead to the same."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.discovery.ledger import Registration
from flake8_tooldocs.frameworks.shared.registry import Syntax
from flake8_tooldocs.interpreter.values import Mutable, Object, Provenance
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.wire.definitions import unknown_parts


class Found(NamedTuple):
    """A registration, and its tool under each SDK that it may belong to."""

    registration: Registration
    tools: Sequence[Tool]

    @property
    def tool(self) -> Tool:
        return self.tools[0]


def identity(tool: Tool) -> Hashable:
    """A name on a server is one tool. So is the same text under that name on several servers."""
    return tool.at, whole(tool.name), getattr(tool.description, "value", None)


def distinct(every: Sequence[Found]) -> dict[Registration, Found]:
    """Map each registration that counts to the one tool that it is."""
    every = _without_guesses(every)
    originals = _originals(every)
    by_place: dict[Position, list[Found]] = defaultdict(list)
    for found in every:
        if first := originals.get(found.registration):
            found = found._replace(tools=[t.altered(at=first.tool.at) for t in found.tools])
        by_place[found.tool.at].append(found)
    kept: dict[Registration, Found] = {}
    for found_there in by_place.values():
        merged: dict[Hashable, Found] = {}
        for found in _with_shared_texts(_telling(found_there)):
            key = identity(found.tool)
            merged[key] = _merged(merged[key], found) if key in merged else found
        by_name = {whole(each.tool.name): each for each in merged.values()}
        for found in found_there:
            same = merged.get(identity(found.tool)) or by_name.get(whole(found.tool.name))
            kept.update({found.registration: same} if same else {})
    return kept


def _with_shared_texts(found_there: Sequence[Found]) -> Iterator[Found]:
    """A parameter's text is written if an SDK finds it, though a converter beside it does not."""
    read = next((each.tool for each in found_there if not _is_definition(each)), None)
    for found in found_there:
        if read and _is_definition(found):
            described = (each.name for each in read.parameters if not is_absent(each.description))
            names = found.tool.documented.union(read.documented, read.prose_entries, described)
            found = found._replace(tools=[tool.altered(documented=names) for tool in found.tools])
        yield found


def _is_definition(found: Found) -> bool:
    return (
        found.registration.definition is None
        and found.registration.form.syntax is not Syntax.FUNCTION
    )


def _without_guesses(every: Sequence[Found]) -> list[Found]:
    """Drop what only looks like a tool, where we know what is really made of it."""
    sure = [each for each in every if not each.registration.is_guess]
    functions = {each.registration.definition for each in sure}
    offered = {made.definition for made, _ in sure if not made.form.only_runs}
    taken = {each.registration.definition for each in every if not each.registration.is_possible}
    names = {
        (each.tool.name.at, whole(each.tool.name))
        for each in sure
        if isinstance(each.tool.name, Text)
    }
    decorated = {(f.tool.at.path, whole(f.tool.name)) for f in sure if f.registration.definition}
    copied = {
        source
        for each in sure
        if whole(each.tool.name)
        for source in (*_sources(each.registration.subject), each.registration.copy_of)
    }

    written = [each.tool for each in sure if _is_definition(each) and whole(each.tool.name)]
    texts = {whole(tool.description) for tool in written}
    defined = {(t.name.at.path, t.name.value) for t in written if isinstance(t.name, Text)}

    sent = {
        (made.subject, whole(tool.name))
        for made, (tool, *_) in sure
        if made.is_sent and isinstance(made.subject, Mutable)
    }

    def counts(found: Found) -> bool:
        made, name = found.registration, found.tool.name
        if isinstance(name, Unknown) and _is_definition(found) and not found.tool.served:
            # A converter that has lost sight of its argument has one of the tools that we know.
            if written and not _is_other(found, texts):
                return False
        if made.is_guess:
            is_unjudged = made.is_possible or found.tool.role is Role.UNREAD
            if is_unjudged and (found.tool.at.path, whole(name)) in defined:
                return False  # It handles the tool that is written out beside it.
            is_converted = isinstance(name, Text) and (name.at, whole(name)) in names
            better = taken if made.is_possible else functions
            return made.definition not in better and not is_converted
        if made.form.only_runs and made.definition and made.definition in offered:
            return False
        if made.copy_of:
            return made.is_sent or not made.copy_of.is_sent
        if made.is_sent or not _is_definition(found):
            return True
        if any((source, whole(name)) in sent for source in _sources(made.subject)):
            return False  # It is a variant of what is really sent under that name.
        is_template = isinstance(made.subject, Mutable) and made.subject in copied or made in copied
        return not is_template and (found.tool.at.path, whole(name)) not in decorated

    return list(filter(counts, every))


def _sources(value: Object) -> Iterable[Mutable]:
    """Return all that a dict or an object was copied from."""
    found, pending = set[Mutable](), list(getattr(value, "copy_of", ()))
    while pending:
        if (each := pending.pop()) not in found:
            found.add(each)
            pending += each.copy_of
    return found


def _originals(every: Sequence[Found]) -> dict[Registration, Found]:
    """Find, for each definition that converts another tool, the one that was written first."""
    firsts: dict[Hashable, Found] = {}
    found = {}
    for each in sorted(every, key=lambda each: _is_conversion(each)):
        name = each.tool.name
        if isinstance(name, Text):
            first = firsts.setdefault((name.at, name.value), each)
            if first is not each and _is_conversion(each) and _has_text_of(each.tool, first.tool):
                found[each.registration] = first
    return found


def _is_conversion(found: Found) -> bool:
    """Tell whether a definition's name comes to it from an object or a caller."""
    made, name = found.registration, found.tool.name
    if (
        not _is_definition(found)
        or not isinstance(name, Text)
        or made.declaration.at.holds(name.at)
    ):
        return False
    node = made.declaration.site.node
    parts = [*getattr(node, "values", ()), *(each.value for each in getattr(node, "keywords", ()))]
    is_looked_up = any(isinstance(part, (ast.Subscript, ast.Attribute, ast.Call)) for part in parts)
    is_spread = bool(getattr(made.subject, "copy_of", ())) or any(
        k.arg is None for k in getattr(node, "keywords", ())
    )
    return is_looked_up or is_spread or bool(made.calls)


def _has_text_of(tool: Tool, first: Tool) -> bool:
    text, own = tool.description, first.description
    if not (isinstance(text, Text) and isinstance(own, Text)):
        return True
    return (
        own.at.holds(text.at) or own.value.strip()[:40] in text.value or not tool.at.holds(text.at)
    )


def _telling(found_there: Sequence[Found]) -> list[Found]:
    """Of what one place makes, keep what is sent, and what is known where the rest is not."""
    named = [each for each in found_there if whole(each.tool.name)]
    by_name: dict[str | None, list[Found]] = defaultdict(list)
    texts = {whole(each.tool.description) for each in named}
    sites = {each.registration.declaration.site.node for each in named}
    for each in found_there:
        is_apart = not _is_definition(each) and each.registration.declaration.site.node not in sites
        if not named or whole(each.tool.name) or is_apart or _is_other(each, texts):
            by_name[whole(each.tool.name)].append(each)
    kept = []
    for versions in by_name.values():
        sent = [each for each in versions if each.registration.is_sent or not _is_definition(each)]
        copies = [each for each in sent if each.registration.copy_of]
        candidates = copies or sent or versions
        known = [each for each in candidates if whole(each.tool.description) is not None]
        kept += known or list(filter(_is_read, candidates)) or candidates
    return kept


def _is_other(nameless: Found, texts: Set[str | None]) -> bool:
    """Tell whether it is a tool of its own, and not a second look at one of those with names."""
    is_loaded = origin_of(nameless.tool.name) is Provenance.FILE
    return is_loaded or whole(nameless.tool.description) not in {None, *texts}


def origin_of(text: object) -> Provenance | None:
    return getattr(getattr(text, "gap", text), "origin", None)


def _merged(first: Found, other: Found) -> Found:
    """Keep the version of which more is known, on all the servers and lists of both."""
    one, two = first.registration, other.registration
    frameworks = {tool.framework for tool in first.tools}
    is_either = (
        one.declaration.site.node is two.declaration.site.node and one.definition is not None
    )
    if is_either and other.tool.framework not in frameworks and one.branch != two.branch:
        return first._replace(tools=[*first.tools, *other.tools])
    best, rest = (other, first) if _doubts(other) < _doubts(first) else (first, other)
    best.registration.groups |= rest.registration.groups
    best.registration.other_uses |= {rest.tool.at.use, *rest.registration.other_uses}
    best.registration.repeated_at = one.repeated_at or two.repeated_at
    return best


def _doubts(found: Found) -> tuple[int, bool]:
    """Of an SDK's reading of a function and a converter's, the first shows what is lost."""
    return len(unknown_parts(found.tool)) + len(found.tools), _is_definition(found)


def _is_read(found: Found) -> bool:
    return not isinstance(found.tool.description, Unknown)
