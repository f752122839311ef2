"""Docstring entries that name no parameter."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence, Set

from flake8_tooldocs.docstrings.layout import Block
from flake8_tooldocs.model.deviations import StrayEntry
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.prose.spelling import close_matches, is_misspelling

_MOST_COMPARED = 50


def stray_entries(
    text: Text, blocks: Sequence[Block], known: Set[str], candidates: Sequence[str]
) -> list[StrayEntry]:
    """Find entries for names outside `known`, and which of `candidates` each may mean."""
    entries = [entry for block in blocks for entry in block.entries]
    documented = {name for entry in entries for name in entry.head.names}
    free = [name for name in candidates if name not in documented][:_MOST_COMPARED]
    strays = []
    for entry in entries:
        head, start = entry.head, entry.lines[0].start + entry.head.name_offset
        is_variadic = re.match(r"\\?\*", head.spelled) and not head.spelled.endswith("*")
        if len(head.names) > 1 or is_variadic or not _could_be_parameter(head.name, known):
            continue
        matches = close_matches(head.name, free)
        meant = matches[0] if matches else None
        is_certain = len(matches) == 1 and _is_slip(head.name, matches[0], text.value)
        name = text.cut(start, start + len(head.name))
        strays.append(StrayEntry(name, meant, is_certain))
    claims = Counter(stray.meant for stray in strays)
    return [s._replace(is_certain=s.is_certain and claims[s.meant] == 1) for s in strays]


def paired_in_order(strays: Sequence[StrayEntry], undescribed: Sequence[str]) -> list[StrayEntry]:
    """As many entries without a parameter as parameters without an entry are left by renames."""
    meant = {stray.meant for stray in strays}
    free = [name for name in reversed(undescribed) if name not in meant]
    if len(free) != sum(not stray.meant for stray in strays):
        return [*strays]
    return [stray._replace(meant=stray.meant or free.pop()) for stray in strays]


def _is_slip(name: str, meant: str, text: str) -> bool:
    """A word that the prose uses too is meant, as `county` is beside a parameter `country`."""
    word = rf"(?i)(?<!:type )\b{re.escape(name)}\b"
    is_other_word = meant.lower().removesuffix("s") != name.lower().removesuffix("s")
    return is_misspelling(name, meant) and not (is_other_word and re.findall(word, text)[1:])


def _could_be_parameter(name: str, known: Set[str]) -> bool:
    if re.split(r"[.\[]", name)[0] in known or name.lower() in ("none", "self", "cls"):
        return False
    return name.replace("-", "_").isidentifier()
