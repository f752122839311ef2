"""Telling, without building it, that a server's tool has no text in the files that are checked.

Such a tool is read without its parameters, as the others need only its name and description.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from contextlib import suppress
from pathlib import Path

from flake8_tooldocs.discovery.ledger import Ledger, Registration
from flake8_tooldocs.interpreter.frames import Frame
from flake8_tooldocs.interpreter.stdlib.typing import as_type
from flake8_tooldocs.interpreter.values import (
    SCALARS,
    Class,
    Dict,
    ForeignObject,
    Generic,
    Given,
    Instance,
    Mutable,
    Object,
    Opaque,
    Placed,
    TypeAlias,
)
from flake8_tooldocs.model.text import Text

_TYPE_ARGUMENTS = {"Literal": 0, "Annotated": 1}  # Their other strings are no types in quotes.


def out_of_focus(ledger: Ledger, focus: Set[Path]) -> set[Registration]:
    """The registrations of one function stay together, as they may be one tool."""
    registrations, search = ledger.registrations, _Search(focus)
    needed = {
        made.definition for made in registrations if not _is_plain(made) or search.meets(made)
    }
    return {made for made in registrations if made.definition not in needed}


def _is_plain(made: Registration) -> bool:
    """An agent's tools are judged together, and a tool that is partly unknown is counted."""
    is_served = made.form.framework.is_server and made.groups.issubset(made.holders)
    is_untouched = made.tools is None and not made.edits and not made.copy_of
    return is_served and is_untouched and made.declaration.function.doubt is None


class _Search:
    def __init__(self, focus: Set[Path]) -> None:
        self._is_in_focus = set(map(str, focus)).__contains__
        self._elsewhere: dict[int, Object] = {}  # The values that lead to no such file.

    def meets(self, made: Registration) -> bool:
        with suppress(Exception):  # Reading it in full fails too, and that is reported.
            return self._meets(made)
        return True

    def _meets(self, made: Registration) -> bool:
        declaration, seen = made.declaration, dict[int, Object]()
        if any(self._is_in_focus(at.path) for at in (declaration.at, declaration.at.use)):
            return True
        given, function = declaration.arguments, declaration.function
        pending: list[Object] = [*function.state, *given.positional, *given.keywords.values()]
        pending += _types(filter(None, (each.annotation for each in function.written)))
        pending += (each.default for each in function.written)
        for value in pending:
            key = id(value)
            if key in seen or key in self._elsewhere:
                continue
            seen[key] = value
            if type(value) is Text:
                if any(map(self._is_in_focus, value.paths)):
                    return True
            elif isinstance(value, Placed) and self._is_in_focus(value.module.name):
                return True
            elif type(value) not in SCALARS:
                pending += _parts(value)
        self._elsewhere |= seen
        return False


def _types(annotations: Iterable[Given]) -> Iterator[Given]:
    """One that is in quotes is both a text and what that names."""
    for each in annotations:
        yield from (each, as_type(each))


def _parts(value: Object) -> Iterable[Object]:
    if type(value) is Given:
        return [value.stored]
    if type(value) is Generic:
        types = value.arguments[: _TYPE_ARGUMENTS.get(getattr(value.head, "name", ""))]
        return [value.head, *value.arguments, *_types(types)]
    if type(value) is TypeAlias:
        return _types([value.aliased])
    if isinstance(value, (tuple, list)):
        return value
    if isinstance(value, Opaque):
        return [Placed(value.cause.module, value.cause.node)]
    if not isinstance(value, Mutable) or isinstance(value, Frame):
        return ()
    parts = list(value.slots.values())
    if type(value) is Class:
        parts += (*value.lineage, *value.foreign_bases, *value.keywords.values())
        parts += _types(given for given, _ in value.body.annotations.values())
    elif type(value) is ForeignObject:
        parts += (*value.positional, *value.keywords.values())
    elif type(value) is Instance:
        parts.append(value.cls)
    elif type(value) is Dict:
        parts += value.keys.values()
    return parts
