"""What a description itself says of the parameters."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.docstrings.layout import Block, Kind, read_layout
from flake8_tooldocs.docstrings.mentions import NOT_ON_THE_RESULT, Names
from flake8_tooldocs.docstrings.strays import stray_entries
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Parameter, Tool
from flake8_tooldocs.prose.sentences import split_sentences
from flake8_tooldocs.prose.spelling import words_of

# Words on what to send. They need no name where a tool has one parameter.
_ON_THE_ARGUMENT = re.compile(
    r"(?i)\b(?:pass (?:it |in )?(?:an?|the|only)|expects|as (?:its |the |an )?input"
    r"|(?<!\A)(?-i:Accepts an?)|(?:comma|pipe|space|semicolon)[- ]separated)\b"
    r"|(?:\A|[.!?]\s+)(?-i:Input) (?!is\b)\w"
    r"|(?<!\A)\b(?-i:Supports) [^.\n]{0,80}[('\"`]"
    rf"|{NOT_ON_THE_RESULT}\b(?:(?:e\.g\.|for example|such as|like)[,:]?\s['\"`\[{{]"
    r"|defaults to\b|if (?:omitted|(?:not|none is) (?:given|provided|specified))\b)"
)
_SLASHED = r"(?<![\w/.:-])[\w-]+(?: ?/ ?[\w-]+)+"
_LISTED = r"\b\w+(?:['\"`]?(?:,? (?:and|or) |, ?| ?/ ?)['\"`]?\w+)+"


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
    sizes = _section_sizes(blocks)
    return tool.altered(
        prose=prose, prose_entries=entries, stray_entries=strays, section_sizes=sizes
    )


def _section_sizes(blocks: Sequence[Block]) -> Counter[str]:
    sizes = Counter[str]()
    for block in (each for each in blocks if each.kind not in (Kind.PROSE, Kind.REFERENCE)):
        lengths = (max(line.indent, 0) + len(line.text) + 1 for line in block.lines)
        sizes[block.kind.name.lower()] += sum(lengths)
    return sizes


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
    if len(tool.parameters) == 1 and _tells_of_sole_parameter(on_topic.value, tool):
        found.setdefault(tool.parameters[0].name, description.cut(0, 0))
    explained = [name for name, words in aliases if _has_most(found.keys(), words)]
    explained += lacking & {*_with_slashed_choices(tool, on_topic.value)}
    explained += fields & {name for each in tool.all_parameters for name in _listed_fields(each)}
    return {name: found.get(name, description.cut(0, 0)) for name in explained}


def _tells_of_sole_parameter(text: str, tool: Tool) -> bool:
    """Tell whether a text says what to send, or comes back to the parameter after its summary."""
    noun = "".join(words_of(tool.parameters[0].name)[-1:]).removesuffix("s")
    on_input = (each for each in split_sentences(text)[1:] if "return" not in each.lower()[:20])
    uses = sum(word.removesuffix("s") == noun for each in on_input for word in words_of(each))
    # Any sentence about `delete_file` may speak of the file.
    is_subject = noun in (whole(tool.name) or noun).lower()
    return (uses > 1 and not is_subject) or bool(_ON_THE_ARGUMENT.search(text))


def _has_most(found: Set[str], words: Sequence[str]) -> bool:
    return 2 * sum(word in found for word in words) > len(words)


def _with_slashed_choices(tool: Tool, text: str) -> Iterator[str]:
    """Yield the parameters whose choices are spelled out, as in "left/right/middle buttons"."""
    runs = [set(re.split(" ?/ ?", run)) for run in re.findall(_SLASHED, text.lower())]
    for parameter in tool.parameters:
        choices = [str(choice).lower() for choice in parameter.schema.choices() or ()]
        if len(choices) > 1 and any(_has_most(run, choices) for run in runs):
            yield parameter.name


def _listed_fields(parent: Parameter) -> Iterator[str]:
    """Yield the fields that their parent's text lists, as in "Points (x, y) of the path"."""
    if isinstance(parent.description, Text) and (fields := {f.name for f in parent.fields()}):
        for run in re.findall(_LISTED, parent.description.value):
            # One name alone may be an ordinary word of the sentence.
            if len(listed := fields.intersection(re.findall(r"\w+", run))) > 1:
                yield from listed


def _aliases(tool: Tool) -> Iterator[_Alias]:
    yield from (_Alias(parameter.name, [parameter.name]) for parameter in tool.all_parameters)
    yield from (_Alias(first.name, ["input"]) for first in tool.parameters[:1])
    taken = {parameter.name for parameter in tool.all_parameters}
    for parameter in tool.parameters:
        # Prose shortens a long name: "the project path" for `project_root_path`.
        words = words_of(parameter.name)
        if len(words) > 2 and (short := f"{words[0]}_{words[-1]}") not in taken:
            yield _Alias(parameter.name, [short])
        choices = parameter.schema.choices() or ()
        yield _Alias(parameter.name, [choice for choice in choices if isinstance(choice, str)])


def _outside(text: Text, blocks: list[Block]) -> Iterator[Text]:
    offset = 0
    for block in blocks:
        yield text.cut(offset, block.lines[0].start)
        offset = block.lines[-1].end
    yield text.cut(offset)
