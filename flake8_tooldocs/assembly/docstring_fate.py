"""Recording on a tool what became of its function's docstring."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.assembly import delivery
from flake8_tooldocs.assembly.parsed import Parsed
from flake8_tooldocs.assembly.strays import stray_entries
from flake8_tooldocs.docstrings.entries import read_head
from flake8_tooldocs.docstrings.layout import Block, Entry, Kind, Line, read_layout
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.source.functions import Function


def record_fate(tool: Tool, function: Function, docstring: Text, parsed: Parsed) -> None:
    names = {a.name for a in function.arguments} | {p.name for p in tool.all_parameters}
    blocks = read_layout(docstring.value, names)
    is_description = getattr(tool.description, "root", None) is docstring.root
    sent = [written.text for written in tool.written if written.text.root is docstring.root]
    tool.docstring = docstring
    if is_description or parsed.reads_entries:
        _record_strays(tool, function, docstring, blocks, names)
    missing: set[Line] = set()
    if parsed.reads_entries or not is_description:
        delivered = delivery.Delivered([*(text.value for text in sent), *parsed.also_sent])
        missing = {line for block in blocks for line in delivery.missing_lines(block, delivered)}
    _record_undelivered(tool, docstring, blocks, parsed, missing)
    if not is_description:
        tool.replaced = [*tool.replaced, docstring]
        return
    written, tool.dropped = delivery.split_by_fate(docstring, blocks, missing)
    tool.written = [*written, *(w for w in tool.written if w.text.root is not docstring.root)]
    if parsed.entries:
        tool.misplaced = _prose_in_entries(docstring, blocks, missing, tool)


def _record_strays(
    tool: Tool, function: Function, docstring: Text, blocks: Sequence[Block], names: set[str]
) -> None:
    candidates = [parameter.name for parameter in tool.parameters]
    strays = stray_entries(docstring, blocks, names, candidates)
    takes_other_keys = function.starred("**") or tool.schema.table.rest is not None
    tool.stray_entries = [stray for stray in strays if stray.meant or not takes_other_keys]
    tool.accounted_for |= {stray.meant for stray in strays if stray.meant}


def _record_undelivered(
    tool: Tool, docstring: Text, blocks: Sequence[Block], parsed: Parsed, missing: set[Line]
) -> None:
    lacking = {p.name for p in tool.parameters if is_absent(p.description)}
    if not parsed.reads_entries:
        lacking -= tool.prose_entries.keys()
    entries = [(block, entry) for block in blocks for entry in block.entries if entry.has_text]
    written = [(block, entry) for block, entry in entries if lacking.intersection(entry.head.names)]
    names = [name for _, entry in written for name in entry.head.names if name in lacking]
    tool.accounted_for |= set(names)
    unread = [name for name in names if is_absent(parsed.entries.get(name))]
    problems = []
    if names and not parsed.reads_entries:
        message = f"{delivery.subject(names)} lost because {parsed.why_unread}; "
        at = docstring.position(written[0][0].lines[0].start)
        problems.append(Problem(at, message + tool.how_to_describe_parameter))
    elif unread:
        lost = [(block, entry) for block, entry in written if set(unread) & set(entry.head.names)]
        problems.append(delivery.unread_entries(docstring, blocks, lost, unread))
    elif parsed.reads_entries:
        problems += _damaged_entries(tool, docstring, [e for _, e in entries], lacking, missing)
    tool.undelivered = [*tool.undelivered, *problems]


def _damaged_entries(
    tool: Tool, docstring: Text, entries: Sequence[Entry], lacking: set[str], missing: set[Line]
) -> list[Problem]:
    from_docstring = {
        p.name for p in tool.parameters if getattr(p.description, "root", None) is docstring.root
    }
    problems = []
    for entry in entries:
        for line in entry.lines[1:]:
            head = read_head(line.text)
            if head and ":" in head.separator and head.name in lacking - tool.accounted_for:
                tool.accounted_for |= {head.name}
                message = f"the text for {head.name!r} is lost because its entry is indented "
                message += "too far; align it with the other entries"
                problems.append(Problem(docstring.position(line.start), message, words=docstring))
        cut = [line for line in entry.lines[1:] if line in missing]
        if cut and entry.head.name in from_docstring and entry.lines[0] not in missing:
            problems.append(delivery.cut_entry(docstring, entry, cut[0]))
    return problems[:1]


def _prose_in_entries(
    docstring: Text, blocks: Sequence[Block], missing: set[Line], tool: Tool
) -> list[Text]:
    """Return prose that some parsers attach to the last entry above it."""
    first_section = next(
        (i for i, b in enumerate(blocks) if b.kind is Kind.PARAMETERS), len(blocks)
    )
    described = delivery.Delivered([getattr(tool.description, "value", "")])
    return [
        docstring.cut(block.lines[0].start, block.lines[-1].end)
        for block in blocks[first_section:]
        if block.kind is Kind.PROSE and block.lines[-1] not in missing
        if not described.includes(block.lines[-1].text)
    ]
