"""Telling where a developer's note ends. In doubt, it is left to a person."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set

_LINKING_WORDS = frozenset(
    "a an and as because but for if in of on once or so that the to until when with".split()
)
_WRAPPED_FROM = 60
_ITEM = r"(?:[-*•+]|\d+[.)]) "
_HEADING_OR_ENTRY = r":\w|\w+(?: \w+:$|(?: \(.*\))?:(?: |$))"


def is_one_sentence(note: str) -> bool:
    """A second sentence may be meant for the model."""
    return not re.search(r"[.!?](?<!\be\.g\.)(?<!\bi\.e\.)\s+\S|[。！？]\s*\S", note)


def rows_of_note(lines: Sequence[str], first: int, note_starts: Set[int]) -> range:
    """Return a note's rows, or none if it is unclear where the note ends."""
    depth = (
        _depth(lines[first]) if first else min(map(_depth, filter(str.strip, lines[1:])), default=0)
    )
    opens_list = len(lines[first].split()) == 1 or lines[first].rstrip().endswith(":")
    sentences = [lines[first]]
    for row in range(first, len(lines)):
        line, following = lines[row].strip(), "".join(lines[row + 1 : row + 2])
        text = following.strip()
        if not text or _depth(following) < depth or row + 1 in note_starts:
            break
        if opens_list and (item := re.match(_ITEM, text)):
            sentences.append(text[item.end() :])
        elif _depth(following) > depth:
            sentences[-1] += f" {text}"
        elif re.match(_HEADING_OR_ENTRY, text) and not _is_wrapped(line, ""):
            break
        elif not opens_list and text[0].islower() and _is_wrapped(line, text.split()[0]):
            sentences[-1] += f" {text}"
        else:
            return range(0)
    rows = range(first, row + 1)
    is_cut_short = line.endswith((":", ",", "\\")) or any("\\n" in lines[each] for each in rows)
    return rows if all(map(is_one_sentence, sentences)) and not is_cut_short else range(0)


def _is_wrapped(line: str, next_word: str) -> bool:
    is_linked = not _LINKING_WORDS.isdisjoint((line.split()[-1], next_word))
    is_open = not line.endswith((".", "!", "?"))
    return is_open and (is_linked or len(line) >= _WRAPPED_FROM or line.endswith(","))


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())
