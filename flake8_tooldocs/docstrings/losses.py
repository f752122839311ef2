"""What a docstring loses on its way to the model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set

from flake8_tooldocs.docstrings.delivery import Delivered, missing_lines, split_by_fate
from flake8_tooldocs.docstrings.entries import read_head
from flake8_tooldocs.docstrings.flaws import Flaw, likeliest_flaw, why_cut
from flake8_tooldocs.docstrings.layout import Block, Entry, Kind, Line, read_layout
from flake8_tooldocs.docstrings.mentions import Names
from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.docstrings.strays import paired_in_order, stray_entries
from flake8_tooldocs.model.deviations import Advice, Lost, Overridden
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Tool


def with_docstring(
    tool: Tool, docstring: Text, parsed: Parsed, params: Set[str], *, takes_any_key: bool
) -> Tool:
    """Return a tool that also tells what became of its docstring.

    `params` are all the function's parameters, hidden ones too.
    """
    names = {*params, *(p.name for p in tool.all_parameters)}
    blocks = read_layout(docstring.value, names)
    is_description = getattr(tool.description, "root", None) is docstring.root
    missing: set[Line] = set()
    if parsed.reads_entries or not is_description:
        sent = (text.value for text, _ in tool.written if text.root is docstring.root)
        delivered = Delivered([*sent, *parsed.also_sent])
        missing = {line for block in blocks for line in missing_lines(block, delivered)}
    entries = [(block, entry) for block in blocks for entry in block.entries if entry.has_text]
    lost = list(_lost(tool, docstring, blocks, entries, parsed, missing))
    documented = {name for _, entry in entries for name in entry.head.names}
    undescribed = {p.name for p in tool.parameters if is_absent(p.description)} - documented
    if is_description and undescribed:
        # What brings a lost passage back describes the parameters in it too.
        kinds = (Kind.PROSE, Kind.PARAMETERS) if lost else (Kind.PROSE,)
        lines = (line for block in blocks if block.kind in kinds for line in block.body)
        passages = "\n".join(line.text for line in lines if line in missing)
        documented |= {each.name for each in Names(undescribed).mentions_in(passages)}
    strays = tool.stray_entries
    if is_description or parsed.reads_entries:
        strays = stray_entries(docstring, blocks, names, [p.name for p in tool.parameters])
        lacking = {n for n in undescribed - documented if is_absent(tool.prose_entries.get(n))}
        strays = paired_in_order(
            [stray for stray in strays if stray.meant or not takes_any_key],
            [each.name for each in tool.parameters if each.name in lacking],
        )
    tool = tool.altered(
        docstring=docstring,
        documented=frozenset(documented),
        stray_entries=strays,
        lost=[*tool.lost, *lost],
        advice=_in_style_of(entries[0][0], tool.advice) if entries and not lost else tool.advice,
    )
    if not is_description:
        overridden = _overridden(docstring, blocks, parsed.overriding_keyword)
        return tool.altered(replaced=[*tool.replaced, docstring], overridden=overridden)
    written, dropped = split_by_fate(docstring, blocks, missing)
    return tool.altered(
        written=[*written, *(w for w in tool.written if w.text.root is not docstring.root)],
        dropped=dropped,
        misplaced=_prose_in_entries(docstring, blocks, missing, tool) if parsed.entries else (),
    )


def _in_style_of(block: Block, advice: Advice) -> Advice:
    """A parser reads one style, so an `Args:` section would cost the entries in another."""
    where = {"sphinx": "as ':param name: text'", "numpy": f"under {block.title!r}"}.get(block.style)
    usual = "under 'Args:'"
    return advice._replace(parameter=advice.parameter.replace(usual, where or usual))


def _overridden(docstring: Text, blocks: Sequence[Block], keyword: str) -> Overridden | None:
    prose = (block.lines for block in blocks if block.kind is Kind.PROSE)
    passages = [docstring.value[lines[0].start : lines[-1].end] for lines in prose]
    return Overridden("\n\n".join(passages), keyword) if keyword else None


def _lost(
    tool: Tool,
    docstring: Text,
    blocks: Sequence[Block],
    entries: Sequence[tuple[Block, Entry]],
    parsed: Parsed,
    missing: Set[Line],
) -> Iterator[Lost]:
    lacking = {p.name for p in tool.parameters if is_absent(p.description)}
    is_open = not is_absent(tool.description) and whole(tool.description) is None
    if is_open and not (parsed.reads_entries and isinstance(tool.description, Text)):
        return  # What is built at run time may hold the entries.
    if not parsed.reads_entries:
        lacking -= tool.prose_entries.keys()
    # A Markdown list is not written for a parser, and is as good as any prose if it arrives.
    listed = (entry for block, entry in entries if _is_markdown(block, entry))
    arrived = {name for name, text in tool.prose_entries.items() if not text.is_blank}
    lacking -= {name for entry in listed for name in entry.head.names} & arrived
    written = [(block, entry) for block, entry in entries if lacking.intersection(entry.head.names)]
    names = [name for _, entry in written for name in entry.head.names if name in lacking]
    unread = [name for name in names if is_absent(parsed.entries.get(name))]
    if names and not parsed.reads_entries:
        yield Lost(names, docstring.position(written[0][0].lines[0].start), parsed.why_unread)
    elif unread:
        first = next((block, entry) for block, entry in written if unread[0] in entry.head.names)
        lost = _by_layout(unread, likeliest_flaw(blocks, *first), docstring)
        kept = (tool.prose_entries.get(name) for name in unread)
        yield lost._replace(is_in_description=not any(map(is_absent, kept)))
    elif parsed.reads_entries:
        yield from _damaged(tool, docstring, [e for _, e in entries], lacking - {*names}, missing)


def _is_markdown(block: Block, entry: Entry) -> bool:
    return entry.head.has_bullet or block.lines[0].text.startswith(("#", "**"))


def _damaged(
    tool: Tool, docstring: Text, entries: Sequence[Entry], lacking: Set[str], missing: Set[Line]
) -> Iterator[Lost]:
    """Yield the entries that a parser merged into another, or ended early."""
    from_docstring = {
        p.name for p in tool.parameters if getattr(p.description, "root", None) is docstring.root
    }
    for entry in entries:
        for line in entry.lines[1:]:
            head = read_head(line.text)
            is_key = head and head.spelled[0] in "'\""  # Of a dict that the entry shows.
            if head and ":" in head.separator and head.name in lacking and not is_key:
                flaw = Flaw(
                    line, "its entry is indented too far", "align it with the other entries"
                )
                yield _by_layout([head.name], flaw, docstring)
        cut = [line for line in entry.lines[1:] if line in missing]
        if cut and entry.head.name in from_docstring and entry.lines[0] not in missing:
            lost = _by_layout([entry.head.name], why_cut(entry, cut[0]), docstring)
            yield lost._replace(is_partial=True)


def _by_layout(names: Sequence[str], flaw: Flaw, docstring: Text) -> Lost:
    return Lost(names, docstring.position(flaw.line.start), flaw.cause, flaw.remedy, docstring)


def _prose_in_entries(
    docstring: Text, blocks: Sequence[Block], missing: Set[Line], tool: Tool
) -> list[Text]:
    """Return prose that some parsers attach to the last entry above it."""
    first_section = next(
        (i for i, b in enumerate(blocks) if b.kind is Kind.PARAMETERS), len(blocks)
    )
    described = Delivered([getattr(tool.description, "value", "")])
    return [
        docstring.cut(block.lines[0].start, block.lines[-1].end)
        for block in blocks[first_section:]
        if block.kind is Kind.PROSE and block.lines[-1] not in missing
        if not described.includes(block.lines[-1].text)
    ]
