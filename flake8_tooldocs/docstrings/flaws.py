"""Why a parser did not read an entry that a person would."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from flake8_tooldocs.docstrings.layout import Block, Entry, Kind, Line


class Flaw(NamedTuple):
    line: Line
    cause: str
    remedy: str


_WRITE_AS = "write it as 'name: text'"
_USE_ARGS = "put the entries under 'Args:'"


def likeliest_flaw(blocks: Sequence[Block], block: Block, entry: Entry) -> Flaw:
    """Return the first flaw, trying those that defeat the most parsers first."""
    top = block.lines[0]
    if block.style == "sphinx":
        flaws = [*_field_flaws(blocks), *_mixed_styles(blocks, block)]
    elif block.style == "numpy":
        flaws = [*_underline_flaws(block), *_mixed_styles(blocks, block)]
    else:
        return _likeliest_google_flaw(blocks, block, entry)
    style = "NumPy" if block.style == "numpy" else "Sphinx"
    return flaws[0] if flaws else Flaw(top, f"{style} style is not read here", _USE_ARGS)


def _likeliest_google_flaw(blocks: Sequence[Block], block: Block, entry: Entry) -> Flaw:
    flaws = [
        *_entry_flaws(entry),
        *_heading_flaws(blocks, block),
        *(flaw for other in block.entries for flaw in _entry_flaws(other)),
        *_colonless_lines(blocks),
        *_mixed_styles(blocks, block),
        *_spacing_flaws(block, entry),
    ]
    if not flaws:
        return Flaw(block.lines[0], "the section cannot be parsed", _WRITE_AS)
    if not entry.head.has_bullet:
        return flaws[0]
    # Without its bullets, a list is seldom laid out as a section, so describe the whole of one.
    return flaws[0]._replace(remedy=f"{flaws[0].remedy}, and {_whole_layout(blocks, block)}")


def _whole_layout(blocks: Sequence[Block], block: Block) -> str:
    layout = "write each as 'name: text', four spaces deeper than 'Args:'"
    if any(len(entry.lines) > 1 for entry in block.entries):
        layout += " and its further lines eight"
    if block.body[0].follows_blank or not block.lines[0].follows_blank:
        above = "a summary and a blank line" if block is blocks[0] else "a blank line"
        layout += f", with {above} above that heading and none below"
    return layout


def why_cut(entry: Entry, line: Line) -> Flaw:
    """Explain why a parser ended an entry above one of its lines."""
    if line.indent <= entry.lines[0].indent:
        return Flaw(line, "it is not indented under its entry", "indent it further")
    if ":" in line.text:
        return Flaw(line, "it reads as a new entry", "do not start a line with 'Word:'")
    if any(earlier.follows_blank for earlier in entry.lines[1:]):
        return Flaw(line, "a blank line ends the entry", "remove the blank line")
    return Flaw(line, "it is indented too little", "indent it four spaces past the name")


def _entry_flaws(entry: Entry) -> Iterator[Flaw]:
    head, line = entry.head, entry.lines[0]
    if head.has_bullet:
        yield Flaw(line, "an entry starts with a bullet", "remove the bullets")
    if len(head.names) > 1:
        yield Flaw(line, "an entry is shared by several parameters", "give each its own")
    if ":" not in head.separator:
        yield Flaw(line, "an entry has no colon after its name", _WRITE_AS)
    if head.spelled.lstrip("*") != head.name:
        yield Flaw(line, "a name is in quotes or markup", _WRITE_AS)


def _heading_flaws(blocks: Sequence[Block], block: Block) -> Iterator[Flaw]:
    top = block.lines[0]
    _, *later = (line for each in blocks for line in each.lines)
    if stray := next((line for line in later if line.indent < top.indent), None):
        cause = "a line is indented less than the heading"
        yield Flaw(stray, cause, "align it, or double the backslash if it follows a \\n")
    if block.body[0].follows_blank:
        yield Flaw(top, "a blank line follows the heading", "remove it")
    if top is blocks[0].lines[0]:
        yield Flaw(top, "the heading is the first line", "start with a summary and a blank line")
    if block.body[0].indent <= top.indent:
        yield Flaw(top, "the entries are not indented", "indent them under the heading")
    if top.text not in ("Args:", "Arguments:", "Parameters:", "Params:"):
        yield Flaw(top, "the heading is not recognised", "write it as 'Args:' on its own line")


def _colonless_lines(blocks: Sequence[Block]) -> Iterator[Flaw]:
    for block in blocks:
        if block.kind in (Kind.PARAMETERS, Kind.ERRORS) and block.style == "google":
            for line in block.body:
                if line.indent <= block.body[0].indent and ":" not in line.text:
                    cause = f"a line under '{block.title}:' has no colon"
                    yield Flaw(line, cause, "indent it further or write it as 'name: text'")


def _field_flaws(blocks: Sequence[Block]) -> Iterator[Flaw]:
    for entry in (entry for block in blocks if block.style == "sphinx" for entry in block.entries):
        if not entry.head.separator:
            yield Flaw(entry.lines[0], "a field has no closing colon", "write ':param name: text'")
        if " " in entry.head.type:
            yield Flaw(entry.lines[0], "a field's type holds a space", "leave the type out")


def _underline_flaws(block: Block) -> Iterator[Flaw]:
    title, underline = block.heading
    if underline.text != "-" * len(title.text):
        yield Flaw(underline, "the underline does not match the heading", "make it as long")


def _mixed_styles(blocks: Sequence[Block], block: Block) -> Iterator[Flaw]:
    for other in blocks:
        if other.kind is not Kind.PROSE and other.style != block.style:
            remedy = "write this section in the style of the entries, or as plain prose"
            yield Flaw(other.lines[0], "the docstring mixes styles", remedy)


def _spacing_flaws(block: Block, entry: Entry) -> Iterator[Flaw]:
    top, line = block.lines[0], entry.lines[0]
    if not top.follows_blank:
        yield Flaw(top, "no blank line comes before the heading", "add one")
    if entry.head.separator.startswith(" "):
        yield Flaw(line, "a space comes before the colon", _WRITE_AS)
    if "(" in entry.head.type:
        yield Flaw(line, "a type holds parentheses", "leave the type out")
    if line.indent - top.indent < 4:
        yield Flaw(line, "the entries are indented too little", "indent them by four spaces")
    if top.text != "Args:":
        yield Flaw(top, "the heading is not recognised", "write it as 'Args:'")
    if blank := next((line for line in block.body if line.follows_blank), None):
        yield Flaw(blank, "a blank line separates the entries", "remove it")
