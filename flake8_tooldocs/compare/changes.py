"""One difference within a tool."""

from __future__ import annotations

import inspect
import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from flake8_tooldocs.interpreter.values import Opaque
from flake8_tooldocs.model.data import Value, is_known, plain
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.syntax.nodes import last_name

Kind = Literal["added", "removed", "changed", "unknown"]
_ADVICE = ("default", "examples", "example")


class Absent:
    """Stands for a keyword that is not there, since None is a value that one may have."""


class Change(NamedTuple):
    part: str  # Such as "description", "parameter", "type", or a keyword of JSON Schema.
    old: Any = Absent
    new: Any = Absent
    parameter: str = ""  # Empty for the tool itself.
    breaks: str = ""  # What it does to callers, if some of their calls may now fail.
    doubt: str = ""  # Set if the side that is Absent cannot be told, and says why.
    is_prose: bool = False
    is_cosmetic: bool = False  # The model is sent other characters, to the same effect.
    is_output: bool = False  # It is in the output schema, and `parameter` names a field of that.

    @property
    def may_break(self) -> bool:
        """Tell whether it breaks callers, or what we cannot see of it may."""
        is_advice = self.is_prose or self.part.rpartition(".")[2] in _ADVICE
        is_harmless = is_advice and bool(self.parameter or self.is_output)
        return bool(self.breaks or self.doubt and not is_harmless)

    @property
    def kind(self) -> Kind:
        if self.doubt:
            return "unknown"
        return "added" if self.old is Absent else "removed" if self.new is Absent else "changed"


def text_changes(part: str, old: object, new: object, parameter: str = "") -> Iterator[Change]:
    """Compare strings, Texts or Unknowns. Indenting a function is no change to its docstring."""
    before, after = _words(old), _words(new)
    if isinstance(old, Unknown) != isinstance(new, Unknown):
        doubt = next(each.reason for each in (old, new) if isinstance(each, Unknown))
        known = ["" if each is Absent else each for each in (before, after)]
        before, after = (Absent, known[1]) if isinstance(old, Unknown) else (known[0], Absent)
        yield Change(part, before, after, parameter, doubt=doubt, is_prose=True)
    elif before != after:
        is_reflowed = Absent not in (before, after) and before.split() == after.split()
        yield Change(part, before, after, parameter, is_prose=True, is_cosmetic=is_reflowed)


def value_changes(part: str, old: Any, new: Any, parameter: str = "") -> Iterator[Change]:
    """Compare plain data, either of which may be Absent or Unknown."""
    if isinstance(old, Unknown):
        if new is not Absent and not isinstance(new, Unknown):
            yield Change(part, Absent, new, parameter, doubt=old.reason)
        elif isinstance(new, Unknown) and _source(old) != _source(new):
            yield Change(part, _source(old), Absent, parameter, doubt=new.reason)
    elif isinstance(new, Unknown):
        if old is not Absent:
            yield Change(part, old, Absent, parameter, doubt=new.reason)
    elif canonical(old) != canonical(new):
        yield Change(part, old, new, parameter)


def known_or_not(value: Value) -> object:
    if isinstance(value, Unknown):
        return value
    return plain(value) if is_known(value) else Unknown("part of it is only known at run time")


def canonical(data: object) -> str:
    """Spell data so that 1 equals 1.0 but not True, and the order of keys is nothing."""
    if isinstance(data, dict):
        return f"{{{','.join(f'{key!r}:{canonical(data[key])}' for key in sorted(data))}}}"
    if isinstance(data, list):
        return f"[{','.join(map(canonical, data))}]"
    if isinstance(data, float) and data.is_integer():
        return str(int(data))
    return "" if data is Absent else json.dumps(data)


def _source(why: Unknown) -> str:
    """Name the type or the function that an unknown value comes from."""
    return last_name(why.cause.node) if isinstance(why, Opaque) else ""


def _words(text: object) -> Any:
    value = text.value if isinstance(text, Text) else text
    if not isinstance(value, str) or not value.strip():
        return Absent
    return "\n".join(line.rstrip() for line in inspect.cleandoc(value).split("\n")).strip()
