"""What a description itself says of the parameters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from typing import NamedTuple

from flake8_tooldocs.docstrings.layout import Block, Kind, read_layout
from flake8_tooldocs.docstrings.mentions import Names
from flake8_tooldocs.docstrings.strays import stray_entries
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.model.tool import Tool

# Words on what to send. They need no name where a tool has one parameter.
_ON_THE_ARGUMENT = re.compile(
    r"(?i)\b(?:pass (?:it |in )?(?:an?|the|only)|expects|as (?:its |the |an )?input"
    r"|(?<!\A)(?-i:Accepts an?)|(?:comma|pipe|space|semicolon)[- ]separated)\b"
)


class _Alias(NamedTuple):
    """Words that stand for a parameter. Explaining most of them explains it."""

    parameter: str
    words: Sequence[str]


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
    if lacking - empty:
        entries = {**_mentioned(tool, description, blocks, lacking - empty), **entries}
    undescribed = [p.name for p in tool.parameters if p.name in lacking - entries.keys()]
    # Free text often lists other things as parameters, so only a near miss is a sure mistake.
    strays = [each for each in stray_entries(description, blocks, names, undescribed) if each.meant]
    prose = Text.join(list(_outside(description, sections))) if sections else description
    return replace(tool, prose=prose, prose_entries=entries, stray_entries=strays)


def _mentioned(
    tool: Tool, description: Text, blocks: Sequence[Block], lacking: Set[str]
) -> dict[str, Text]:
    """Return the parameters that are explained under some alias, with any text of their own."""
    aliases = [each for each in _aliases(tool) if each.parameter in lacking]
    names = Names({word for alias in aliases for word in alias.words})
    aside = [block for block in blocks if block.kind not in (Kind.PROSE, Kind.PARAMETERS)]
    on_topic = Text.join(list(_outside(description, aside))) if aside else description
    fields = lacking - {parameter.name for parameter in tool.parameters}
    found: dict[str, Text] = {}
    # Results, examples and the texts of other parameters use the same words for other things.
    # A field, though, may be explained in the text of the parameter that holds it.
    for text in dict.fromkeys([on_topic, *(each.text for each in tool.written)]):
        for name, cue, start, end in names.mentions_in(text.value):
            is_on_topic = text is on_topic or (text is not description and name in fields)
            if (is_on_topic or cue.is_marked) and (name not in found or found[name].is_blank):
                found[name] = text.cut(start, end)
    if len(tool.parameters) == 1 and _ON_THE_ARGUMENT.search(on_topic.value):
        found.setdefault(tool.parameters[0].name, description.cut(0, 0))
    return {
        name: found.get(name, description.cut(0, 0))
        for name, words in aliases
        if 2 * sum(word in found for word in words) > len(words)
    }


def _aliases(tool: Tool) -> Iterator[_Alias]:
    yield from (_Alias(parameter.name, [parameter.name]) for parameter in tool.all_parameters)
    yield from (_Alias(first.name, ["input"]) for first in tool.parameters[:1])
    for parameter in tool.parameters:
        choices = parameter.schema.choices() or ()
        yield _Alias(parameter.name, [choice for choice in choices if isinstance(choice, str)])


def _outside(text: Text, blocks: list[Block]) -> Iterator[Text]:
    offset = 0
    for block in blocks:
        yield text.cut(offset, block.lines[0].start)
        offset = block.lines[-1].end
    yield text.cut(offset)
