"""What an SDK's parser made of a docstring."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.unknown import Unknown


class Parsed(NamedTuple):
    description: MaybeText
    entries: Mapping[str, Text] = {}
    also_sent: Sequence[str] = ()  # Docstring text that arrives in some other way.
    reads_entries: bool = True
    why_unread: str = "description= replaces the docstring"
    overriding_keyword: str = ""  # Set if an argument gives the description.

    def entry(self, name: str) -> MaybeText:
        return self.description if isinstance(self.description, Unknown) else self.entries.get(name)


def as_compiled(docstring: str) -> str:
    """Return `__doc__` as this Python makes it. From 3.13 it has lost its indentation."""
    return str(compile(repr(docstring), "", "exec").co_consts[0])
