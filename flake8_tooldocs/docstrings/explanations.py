"""What a description itself says of the parameters."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace

from flake8_tooldocs.docstrings.entries import entry_words, explains_main_input, find_mentions
from flake8_tooldocs.docstrings.layout import Block, Kind, read_layout
from flake8_tooldocs.docstrings.strays import stray_entries
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import Tool


def with_explanations(tool: Tool, description: Text) -> Tool:
    names = {parameter.name for parameter in tool.all_parameters}
    has_sections = any(mark in description.value for mark in (":", "：", "---", "#", "@", "\n "))
    blocks = read_layout(description.value, names) if has_sections else []
    sections = [block for block in blocks if block.kind is Kind.PARAMETERS]
    entries: dict[str, Text] = {}
    for entry in (entry for block in sections for entry in block.entries if entry.has_text):
        text = description.cut(entry.text_start, entry.end)
        entries.update(dict.fromkeys((name.rpartition(".")[2] for name in entry.head.names), text))
    lacking = {p.name for p in tool.all_parameters if is_absent(p.description)} - entries.keys()
    empty = {entry.head.name for block in sections for entry in block.entries} - entries.keys()
    # A field may be explained in the text of the parameter that holds it.
    for text, _ in tool.written if lacking - empty else ():
        for name, start, end in find_mentions(text.value, lacking - empty):
            entries.setdefault(name, text.cut(start, end))
    if lacking and explains_main_input(description.value):
        entries.setdefault(tool.parameters[0].name, description.cut(0, 0))
    for name in _explained_by_choices(tool, description, lacking - empty):
        entries.setdefault(name, description.cut(0, 0))
    undescribed = [p.name for p in tool.parameters if p.name in lacking - entries.keys()]
    # Free text often lists other things as parameters, so only a near miss is a sure mistake.
    strays = [each for each in stray_entries(description, blocks, names, undescribed) if each.meant]
    prose = Text.join(list(_outside(description, sections))) if sections else description
    return replace(tool, prose=prose, prose_entries=entries, stray_entries=strays)


def _explained_by_choices(tool: Tool, description: Text, lacking: Set[str]) -> Iterator[str]:
    """Yield each parameter that has an entry for most of its values, as an `action` often has."""
    offered = {p.name: p.schema.choices() for p in tool.parameters if p.name in lacking}
    words = entry_words(description.value) if any(offered.values()) else set()
    for name, values in offered.items():
        choices = [value for value in values or () if isinstance(value, str)]
        if 2 * len(words.intersection(choices)) > len(choices):
            yield name


def _outside(text: Text, blocks: list[Block]) -> Iterator[Text]:
    offset = 0
    for block in blocks:
        yield text.cut(offset, block.lines[0].start)
        offset = block.lines[-1].end
    yield text.cut(offset)
