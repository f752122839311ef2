"""Finding where a text is written, in files of any language, by its first words."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.position import Point, Position
from flake8_tooldocs.model.text import Text

_WORD = re.compile(r"\w+")
# An escape parts words, whether it is written in source or stands in the text itself.
_ESCAPE = re.compile(r"\\(?:[nrt]|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})")
_COPIES = re.compile(r"(?<![a-z])(?:tests?|spec|examples?|dist|build|snapshots?)(?![a-z])")
_KEY_WORDS = 6
_FEWEST_TELLING_WORDS = 3  # A shorter text may stand anywhere by chance.
_MOST_COMPARED = 10
_NEAR_LINES = 40
_Key = tuple[str, ...]


class _File:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.plain = _plain(text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer("\n", self.text))]

    def position(self, offset: int) -> Position:
        offset = max(min(offset, len(self.text) - 1), 0)
        line = bisect_right(self._line_starts, offset)
        return Position.of_character(self.path, Point(line, offset - self._line_starts[line - 1]))


class _Hit(NamedTuple):
    at: Position
    offset: int
    file: _File


class TextSearch:
    """The files are read through once, on first use, for all the `wanted` texts."""

    def __init__(self, files: Mapping[str, str], wanted: Iterable[str]) -> None:
        self._files = files
        self._wanted = wanted

    def text(self, value: str, near: Position | None = None) -> Text | None:
        """Return a text with the positions of its words, from where most of it is written."""
        words = _WORD.findall(_plain(value))
        hits = self._candidates(tuple(words[:_KEY_WORDS]), near)
        if len(words) < _FEWEST_TELLING_WORDS:
            hits = [hit for hit in hits if _is_near(hit.at, near) and _is_quoted(hit, value)]
        if not hits:
            return None
        _, start, file = min(hits, key=lambda hit: (-_run(hit, words), _remoteness(hit.at, near)))
        start = max(start - len(re.split(r"\w", value.lstrip(), maxsplit=1)[0]), 0)
        window = file.text[start : start + min(2 * len(value) + 200, limits.TEXT.most)]
        return Text(window, lambda offset: file.position(start + offset)).derive(value)

    def name(self, name: str, near: Position | None = None) -> Position | None:
        """Return where a name is a string: near a place, or else in its only such place."""
        hits = self._candidates(tuple(_WORD.findall(name)[:_KEY_WORDS]), near)
        found = {hit.at for hit in hits if _is_quoted(hit, name)}
        if near:
            close = (at for at in found if _is_near(at, near))
            return min(close, key=lambda at: _remoteness(at, near), default=None)
        fewest = min((_signs_of_copy(at.path) for at in found), default=0)
        originals = [at for at in found if _signs_of_copy(at.path) == fewest]
        return originals[0] if len(originals) == 1 else None

    def _candidates(self, key: _Key, near: Position | None) -> list[_Hit]:
        everywhere, by_file = self._index
        local = by_file.get((key, near.path), []) if near else []
        middle = bisect_left(local, near, key=lambda hit: hit.at) if near else 0
        around = local[max(middle - _MOST_COMPARED, 0) : middle + _MOST_COMPARED]
        return [*around, *everywhere.get(key, [])[: 10 * _MOST_COMPARED]]

    @cached_property
    def _index(self) -> tuple[dict[_Key, list[_Hit]], dict[tuple[_Key, str], list[_Hit]]]:
        keys = {tuple(_WORD.findall(_plain(each))[:_KEY_WORDS]) for each in self._wanted} - {()}
        everywhere, by_file = defaultdict(list), defaultdict(list)
        for path in sorted(self._files, key=_signs_of_copy):
            file = _File(path, self._files[path])
            for key, offset in _occurrences(file.plain, keys):
                hit = _Hit(file.position(offset), offset, file)
                everywhere[key].append(hit)
                by_file[key, path].append(hit)
        return everywhere, by_file


def _plain(text: str) -> str:
    return _ESCAPE.sub(lambda escape: " " * len(escape[0]), text)


def _occurrences(text: str, keys: set[_Key]) -> Iterator[tuple[_Key, int]]:
    firsts, found = {key[0] for key in keys}, list(_WORD.finditer(text))
    words = [word[0] for word in found]
    for index, word in enumerate(words):
        if word in firsts:
            starts = {tuple(words[index : index + n]) for n in range(1, _KEY_WORDS + 1)}
            yield from ((key, found[index].start()) for key in starts & keys)


def _run(hit: _Hit, words: list[str]) -> int:
    """Count the words that follow as they do in the text, and one more if the string ends there."""
    written = _WORD.finditer(hit.file.plain, hit.offset)
    same = [w for w, _ in takewhile(lambda pair: pair[0][0] == pair[1], zip(written, words))]
    after = hit.file.text[same[-1].end() : same[-1].end() + 4]
    return len(same) + bool(re.match(r"""[^\w\s]*["'`\n]""", after))


def _is_quoted(hit: _Hit, value: str) -> bool:
    written = hit.file.text[max(hit.offset - 1, 0) : hit.offset + len(value) + 1]
    return written[1:-1] == value and written[0] == written[-1] and written[0] in "\"'`"


def _is_near(at: Position, near: Position | None) -> bool:
    return near is not None and at.path == near.path and abs(at.line - near.line) <= _NEAR_LINES


def _signs_of_copy(path: str) -> int:
    """Count the words that suggest a file which only repeats what another defines."""
    return len(_COPIES.findall(path))


def _remoteness(at: Position, near: Position | None) -> tuple[bool, int, int, bool, Position]:
    lines = abs(at.line - near.line) if near and at.path == near.path else None
    return lines is None, lines or 0, _signs_of_copy(at.path), at.path.endswith(".json"), at
