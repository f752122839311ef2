"""Rearranging a docstring's lines without changing its words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set

from flake8_tooldocs.docstrings.entries import read_head
from flake8_tooldocs.docstrings.layout import Block, Entry, Kind, read_layout
from flake8_tooldocs.fixes.literals import Body


def tidy_entries(body: Body, names: Set[str], width: int) -> Iterator[tuple[list[str], str]]:
    """Yield the lines with one plain `Args:` section, and the headings that it replaces."""
    sections = [b for b in read_layout(body.text, names) if b.kind is Kind.PARAMETERS]
    if not sections or any(not b.entries or b.body[0] != b.entries[0].lines[0] for b in sections):
        return  # Text above the first entry would have no place.
    entries = [entry for block in sections for entry in block.entries]
    flush = (line for e in entries for line in e.lines[1:] if line.indent <= e.lines[0].indent)
    if any(line.follows_blank or re.match(r"[a-z]\w*: ", line.text) for line in flush):
        return  # A paragraph of its own, or a stale entry, does not belong to the entry above it.
    step = "\t" if "\t" in body.margin else "    "
    section = [f"{body.margin}Args:"]
    for block in sections:
        for entry in block.entries:
            section += (body.margin + step + line for line in _entry(block, entry, names, step))
    section = body.fitted(section, width, lambda _: body.margin + step * 2)
    lines = _moved(body, sections, section, body.row_of(sections[0].lines[0]))
    yield lines, " ".join(f"{block.title} and" for block in sections for _ in block.entries)


def lift_prose(
    body: Body, names: Set[str], dropped_rows: Set[int], width: int
) -> Iterator[list[str]]:
    """Yield the lines with the dropped prose above the first section: as it is, then unindented."""
    blocks = read_layout(body.text, names)
    prose = [block for block in blocks if block.kind is Kind.PROSE]
    dropped = [b for b in prose if not dropped_rows.isdisjoint(map(body.row_of, b.lines))]
    stops = [block for block in blocks if block.kind is not Kind.PROSE]
    # A block whose first lines are sent would have to be split.
    if not dropped or any(body.row_of(block.lines[0]) not in dropped_rows for block in dropped):
        return
    target = min(body.row_of(block.lines[0]) for block in (*stops[:1], dropped[0]))
    for render in (_as_written, _unindented):
        lifted = [line for block in dropped for line in ("", *render(body, block))][1:]
        lifted = body.fitted(lifted, width, lambda line: line[: len(line) - len(line.lstrip())])
        yield _moved(body, dropped, lifted, target)


def _entry(block: Block, entry: Entry, names: Set[str], step: str) -> Iterator[str]:
    head, (first, *others) = entry.head, entry.lines
    kind, text = head.type, first.text[head.text_offset :].strip()
    if block.style == "numpy":
        kind, text, others = text, others[0].text if others else "", others[1:]
    margin = min((line.indent for line in others), default=0)
    stars = head.spelled[: -len(head.name)] if re.fullmatch(r"\*{1,2}\w+", head.spelled) else ""
    for name in head.names:
        yield f"{stars}{name}{f' ({kind})' if kind else ''}: {text}".rstrip()
        for line in others:
            inner = read_head(line.text)
            is_entry = (
                inner and inner.separator == ":" and inner.name in names and not inner.has_bullet
            )
            yield line.text if is_entry else step + " " * (line.indent - margin) + line.text


def _as_written(body: Body, block: Block) -> list[str]:
    lines = body.lines[body.row_of(block.lines[0]) : body.row_of(block.lines[-1]) + 1]
    return [body.margin + block.lines[0].text, *lines[1:]]


def _unindented(body: Body, block: Block) -> list[str]:
    """Bring a block's body level with its heading. Deeper levels keep their distance."""
    under = block.body if block.heading else block.body[1:]
    margin = min((line.indent for line in under), default=0)
    texts = [] if block.heading else [block.body[0].text]
    for line in under:
        texts += [""] * bool(line.follows_blank and texts)
        texts.append(" " * (line.indent - margin) + line.text)
    if block.heading and texts and not re.match(r"[-*•`>]|\d+[.)]", texts[0]):
        texts[0] = f"{block.title}: {texts[0]}"
    elif block.heading:
        texts.insert(0, f"{block.title}:")
    return [body.margin + text if text else "" for text in texts]


def _moved(body: Body, blocks: Sequence[Block], new: Sequence[str], target: int) -> list[str]:
    """Take some blocks out and put new lines at a row, with a blank line on either side."""
    rows = {
        row
        for block in blocks
        for row in range(body.row_of(block.lines[0]), body.row_of(block.lines[-1]) + 1)
    }
    above = "\n".join(body.lines[:target]).rstrip().split("\n")
    rest = body.without_rows({*range(target), *rows})
    if not "".join(rest).strip():
        return [*above, "", *new, body.margin]
    first, *others = "\n".join(rest).lstrip().split("\n")
    return [*above, "", *new, "", body.margin + first, *others]
