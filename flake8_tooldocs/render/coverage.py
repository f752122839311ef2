"""Saying how much of what is offered to a model was checked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

from flake8_tooldocs.model.coverage import unread_part
from flake8_tooldocs.model.finding import Blindness, Unseen
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.prose.quoting import count
from flake8_tooldocs.render.views import size_of
from flake8_tooldocs.wire.definitions import unknown_parts

_WHOLE, _HOLES, _UNSEEN, _REGISTRATION, _BORROWED, _APP_ONLY = range(6)


class Counted(NamedTuple):
    kind: int
    tokens: int = 0

    @property
    def is_judged(self) -> bool:
        return self.kind in (_WHOLE, _HOLES)


def counted(tools: Iterable[Tool], unseen: Iterable[Unseen]) -> Iterator[tuple[Hashable, Counted]]:
    """Give each a key, as several files may have a part in one tool."""
    unseen = list(unseen)
    announced = {tool.at for each in unseen for tool in each.tools}
    for tool in tools:
        key = tool.at.path, tool.at.start, whole(tool.name) or whole(tool.description)
        if tool.role is Role.APP_ONLY:
            yield key, Counted(_APP_ONLY)
        elif whole(tool.name) is None and unread_part(tool) and tool.at not in announced:
            yield key, Counted(_BORROWED)
        elif tool.role in (Role.TOOL, Role.UNREAD):
            is_unseen = tool.role is Role.UNREAD or unread_part(tool)
            kind = _UNSEEN if is_unseen else _HOLES if unknown_parts(tool) else _WHOLE
            yield key, Counted(kind, size_of(tool)["estimated_tokens"])
    for each in (each for each in unseen if not each.tools):
        yield each.at, Counted(_BORROWED if each.cause is Blindness.BORROWED else _REGISTRATION)


def coverage_line(found: Mapping[Hashable, Counted]) -> str:
    tally = Counter(each.kind for each in found.values())
    line = f"{count(tally[_WHOLE], 'tool')} whole, {tally[_HOLES]:,} with run-time holes, "
    line += f"{tally[_UNSEEN]:,} unseen; about {sum(e.tokens for e in found.values()):,} tokens."
    if tally[_REGISTRATION]:
        line += f" The tools of {count(tally[_REGISTRATION], 'registration')} are unseen too."
    if tally[_BORROWED]:
        line += f" Others' tools are passed on in {count(tally[_BORROWED], 'place')}."
    if tally[_APP_ONLY]:
        line += f" Hosts keep {count(tally[_APP_ONLY], 'app-only tool')} from the model."
    return line
