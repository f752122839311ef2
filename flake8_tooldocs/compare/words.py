"""The words that differ between two texts, found in about linear time."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

# Chinese, Japanese and Thai put no space between words.
_UNSPACED = "\u0e00-\u0e7f\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_STOPS = ".,;:!?"
_WORD = re.compile(
    rf"(?:[{_UNSPACED}]|(?:[^\s{_STOPS}{_UNSPACED}]|[{_STOPS}](?=\w))+|\S)[ \t\r\n]*|\s+"
)
_MOST_PAIRS = 40_000  # difflib's time grows with the product of the lengths, or worse.
_MOST_ROUNDS = 6
_LONGEST_BRIDGE = 8  # Fewer characters than this, between two edits, are alike by chance.
_LEAST_SHARED = 0.25


class Stretch(NamedTuple):
    """Some words, with the white space that follows them."""

    kind: Literal["same", "removed", "added"]
    text: str


class _Span(NamedTuple):
    old: range
    new: range


def word_diff(old: str, new: str) -> list[Stretch]:
    before, after = _WORD.findall(old), _WORD.findall(new)
    keys = [word.strip(" \t\r\n") for word in before], [word.strip(" \t\r\n") for word in after]
    edits = _joined(_edits(*keys, _Span(range(len(before)), range(len(after)))), after)
    edits = list(_slid(edits, *keys))
    shared = len(after) - sum(len(edit.new) for edit in edits)
    if shared < _LEAST_SHARED * min(len(before), len(after)):  # A rewrite reads better whole.
        return [Stretch("removed", old), Stretch("added", new)]
    runs, done = [], 0
    for gone, come in edits:
        same = "".join(after[done : come.start])
        if gone and gone.start and not same[-1:].isspace():
            same += before[gone.start - 1][len(keys[0][gone.start - 1]) :]
        runs.append(Stretch("same", same))
        runs.append(Stretch("removed", "".join(before[gone.start : gone.stop])))
        runs.append(Stretch("added", "".join(after[come.start : come.stop])))
        done = come.stop
    runs.append(Stretch("same", "".join(after[done:])))
    return [run for run in runs if run.text]


def _edits(old: Sequence[str], new: Sequence[str], span: _Span, rounds: int = 0) -> Iterator[_Span]:
    a, b = span
    while a and b and old[a[0]] == new[b[0]]:
        a, b = a[1:], b[1:]
    while a and b and old[a[-1]] == new[b[-1]]:
        a, b = a[:-1], b[:-1]
    left, right = old[a.start : a.stop], new[b.start : b.stop]
    if len(a) * len(b) <= _MOST_PAIRS:
        for tag, i, end_i, j, end_j in SequenceMatcher(None, left, right, False).get_opcodes():
            if tag != "equal":
                yield _Span(a[i:end_i], b[j:end_j])
    elif rounds < _MOST_ROUNDS and (anchors := _anchors(left, right)):
        for (i, j), (end_i, end_j) in zip([(-1, -1), *anchors], [*anchors, (len(a), len(b))]):
            if end_i - i > 1 or end_j - j > 1:
                yield from _edits(old, new, _Span(a[i + 1 : end_i], b[j + 1 : end_j]), rounds + 1)
    else:
        yield _Span(a, b)


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Pair the rarest words that both have equally often, and keep the most that are in order."""
    counts, theirs = Counter(old), Counter(new)
    rarest = min((n for word, n in counts.items() if theirs[word] == n), default=0)
    places: dict[str, list[int]] = {}
    for j in reversed(range(len(new))):
        if counts[new[j]] == theirs[new[j]] == rarest:
            places.setdefault(new[j], []).append(j)
    pairs = [(i, places[word].pop()) for i, word in enumerate(old) if word in places]
    ends: list[tuple[int, int]] = []
    previous = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    chain, link = [], ends[-1] if ends else None
    while link:
        chain.append(link)
        link = previous[link]
    return chain[::-1]


def _joined(edits: Iterator[_Span], words: Sequence[str]) -> list[_Span]:
    joined: list[_Span] = []
    for edit in edits:
        last = joined[-1] if joined else None
        if last and _is_bridge("".join(words[last.new.stop : edit.new.start]), last, edit):
            joined[-1] = _Span(*(range(a.start, b.stop) for a, b in zip(last, edit)))
        else:
            joined.append(edit)
    return joined


def _slid(edits: Sequence[_Span], old: Sequence[str], new: Sequence[str]) -> Iterator[_Span]:
    """Make `. Next` before a full stop into `Next.` after it."""
    ends = [*(edit.new.start for edit in edits[1:]), len(new) + 1]
    for edit, end in zip(edits, ends):
        words, span = (old, edit.old) if edit.old else (new, edit.new)
        is_free = not (edit.old and edit.new) and edit.new.stop + 1 < end and span.stop < len(words)
        by = int(is_free and words[span.start] == words[span.stop] and words[span.start] in _STOPS)
        yield _Span(*(range(each.start + by, each.stop + by) for each in edit))


def _is_bridge(text: str, *edits: _Span) -> bool:
    """Two insertions stay apart, so that nothing is shown as removed when nothing was."""
    is_mixed = any(edit.old for edit in edits) and any(edit.new for edit in edits)
    return is_mixed and len(text) < _LONGEST_BRIDGE and "\n" not in text
