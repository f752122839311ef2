"""The two ways to set a comparison: for a terminal, and in Markdown. Users' text stays text."""

from __future__ import annotations

import html
import re
import shutil
import textwrap
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.compare.words import Stretch
from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.render.terminal import style

_COLOURS = {"added": "green", "removed": "red", "unknown": "yellow", "breaking": "red"}
_SIGNS = {"added": "+", "removed": "-", "changed": "~", "unknown": "?", "breaking": "!"}
_BRACKETS = {"same": ("", ""), "removed": ("[-", "-]"), "added": ("{+", "+}")}
_TAGS = {"same": ("", ""), "removed": ("<del>", "</del>"), "added": ("<ins><b>", "</b></ins>")}
_BRACKET_WIDTH = 4
_WIDEST = 100
_MARKDOWN_WIDTH = 88


class Item(NamedTuple):
    """A line that is already marked up, with what stands under it."""

    status: str
    line: str
    words: Sequence[Stretch] = ()
    inner: Sequence[Item] = ()


class Terminal:
    arrow = "->"

    def __init__(self) -> None:
        self._width = min(max(shutil.get_terminal_size((_WIDEST, 0)).columns, 50), _WIDEST)

    def code(self, text: str) -> str:
        return printable(text)

    text = code

    def section(self, status: str, name: str, facts: str, items: Sequence[Item]) -> str:
        title = style(style(name, _COLOURS[status]) if status in _COLOURS else name, "bold")
        heading = f"{title}  {style(facts, 'dim')}" if facts else title
        return "\n".join([heading, *self._lines(items, "  ")])

    def notes(self, lines: Sequence[str]) -> str:
        return "\n".join(_filled(line, self._width, "    ") for line in lines)

    def _lines(self, items: Sequence[Item], margin: str) -> Iterator[str]:
        for item in items:
            sign = style(_SIGNS.get(item.status, "="), _COLOURS.get(item.status, "cyan"))
            width = self._width - len(margin) - 5
            yield f"{margin}{sign} {_filled(item.line, width - 1, f'{margin}    ')}"
            yield from (f"{margin}  {_quoted(line)}" for line in _wrapped(item.words, width))
            yield from self._lines(item.inner, f"{margin}    ")


class Markdown:
    """Texts go in `pre`, where GitHub makes no links, mentions or images, and marks can be set."""

    arrow = "→"

    def code(self, text: str) -> str:
        """Set a name or a value."""
        text = printable(text)
        fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
        margin = " " * ("`" in text)
        return f"{fence}{margin}{text or ' '}{margin}{fence}"

    def text(self, text: str) -> str:
        """Set a sentence that may quote the user."""
        is_plain = re.fullmatch(
            r"(?:[^\W_]|[ ,;'()=]|[.:](?!\S)|(?<=\d)\.|(?<=\w)[-_](?=\w))*", text
        )
        return text if is_plain else self.code(text)

    def section(self, status: str, name: str, facts: str, items: Sequence[Item]) -> str:
        heading = f"#### {'⚠️ ' * (status == 'breaking')}{name}"
        blocks = [heading, facts, "\n".join(self._lines(items, "")).rstrip()]
        return "\n\n".join(filter(None, blocks))

    def notes(self, lines: Sequence[str]) -> str:
        return "\n\n".join(lines)

    def _lines(self, items: Sequence[Item], margin: str) -> Iterator[str]:
        for item in items:
            yield f"{margin}- {item.line}"
            if item.words:
                mark = _tagged if len(item.words) > 1 or item.status == "removed" else _escaped
                block = "\n".join(
                    _set(line, mark) for line in _wrapped(item.words, _MARKDOWN_WIDTH)
                )
                yield from (f"{margin}  {line}" for line in f"<pre>{block}</pre>".split("\n"))
            yield from self._lines(item.inner, f"{margin}  ")


Markup = Terminal | Markdown


def _filled(line: str, width: int, margin: str) -> str:
    lines = textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)
    return f"\n{margin}".join(lines)


def _quoted(line: Sequence[Stretch]) -> str:
    """A line that is wholly new or wholly gone gets a sign, and needs no brackets."""
    kinds = {run.kind for run in line if run.text.strip()}
    if kinds not in ({"added"}, {"removed"}):
        return f" {style('|', 'dim')} {_set(line, _bracketed)}".rstrip()
    kind = kinds.pop()
    return f"{style(_SIGNS[kind], _COLOURS[kind])}{style('|', 'dim')} {_set(line, _coloured)}"


def _coloured(run: Stretch) -> str:
    return run.text if run.kind == "same" else style(run.text, _COLOURS[run.kind])


def _bracketed(run: Stretch) -> str:
    return _coloured(run._replace(text=run.text.join(_BRACKETS[run.kind])))


def _escaped(run: Stretch) -> str:
    return html.escape(run.text, quote=False)


def _tagged(run: Stretch) -> str:
    return _escaped(run).join(_TAGS[run.kind])


def _wrapped(runs: Sequence[Stretch], width: int) -> list[list[Stretch]]:
    """Cut runs into lines. One that is too long goes on at its own indentation."""
    lines: list[list[Stretch]] = [[]]
    used, indent = 0, ""
    for kind, text in runs:
        for piece in re.findall(r"\n| +|[^ \n]+", text):
            if piece == "\n":
                lines.append([])
                used, indent = 0, ""
                continue
            piece, line = printable(piece), lines[-1]
            if not line and piece.isspace():
                indent = piece[: width // 2]
            may_break = used > len(indent) and line[-1].text.endswith(" ") and not piece.isspace()
            if may_break and used + len(piece) + _BRACKET_WIDTH > width:
                lines.append(line := [Stretch(kind, indent)])
                used = len(indent)
            if line and line[-1].kind == kind:
                line[-1] = Stretch(kind, line[-1].text + piece)
            else:
                used += _BRACKET_WIDTH * (bool(line) and line[-1].kind != "same")
                line.append(Stretch(kind, piece))
            used += len(piece)
    return lines if runs else []


def _set(line: Sequence[Stretch], mark: Callable[[Stretch], str]) -> str:
    """Mark a line's runs, and keep white space outside the marks."""
    parts = ((run, run.text.strip(" ")) for run in line)
    return "".join(
        run.text.replace(words, mark(Stretch(run.kind, words)), 1) if words else run.text
        for run, words in parts
    ).rstrip()
