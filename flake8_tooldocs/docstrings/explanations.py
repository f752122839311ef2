"""What a description itself says of the parameters."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set

from flake8_tooldocs.docstrings.layout import Block, Entry, Kind, read_layout
from flake8_tooldocs.docstrings.mentions import Names
from flake8_tooldocs.docstrings.passing import (
    FUNCTION_WORDS,
    has_detail,
    is_guidance,
    is_on_the_result,
)
from flake8_tooldocs.docstrings.spellings import base_form
from flake8_tooldocs.docstrings.strays import stray_entries
from flake8_tooldocs.model.text import Text, is_absent, whole
from flake8_tooldocs.model.tool import Parameter, Tool
from flake8_tooldocs.prose.sentences import split_sentences
from flake8_tooldocs.prose.spelling import words_of

# Words on what to send. They need no name where a tool needs only one parameter.
_ON_THE_ARGUMENT = re.compile(
    r"(?i)\b(?:pass|supply|specify|expects|payload|argument|parameter|separated|defaults to"
    r"|if (?:omitted|(?:not|none is) (?:given|provided|specified)))\b|输入|传入|格式|例如"
    r"|\b(?:true|false)\b|(?:\b(?:it|given|written)|,) as an? |\buse ['\"][^_'\"]+['\"] for\b"
    r"|(?-i:\bN\b)|\Ainput\b|\bas (?:its |the |an )?input\b"
    r"|\b(?:e\.g\.|examples?|such as|like)[,:]?\s(?:['\"`\[{]|(?:[a-z]+[-_]?)?\d)"
)
_ON_WHAT_IS_TAKEN = re.compile(
    r"(?i)(?:\A|, )(?:it )?(?:accepts|supports|provide|give|takes(?! .*(?:seconds|minutes|time)))"
    r" (?!(?:the |an? )?\w+\W*\Z)"
)
_SIGNATURE = re.compile(r"(?m)^[-*• \t]*`?\w+\(")
_CALL_WITH_A_VALUE = re.compile(r"\w\(['\"\d\[{]")
_SHOWING = (Kind.EXAMPLES, Kind.REFERENCE)
_BAGS = frozenset({"parameter", "argument", "kwarg", "payload"})
_GIVEN = re.compile(
    r"\b(?:(?:given|specified|provided)(?! (?:an?|the|in|by|as)\b)"
    r"|(?<!ed )by(?! \w+ing\b)|using an?)((?: [\w-]+){1,3})"
)
_LISTED = r"\b\w+(?:['\"`]?(?:,? (?:and|or) |, ?| ?/ ?)['\"`]?\w+)+"

_VALUE = r"['\"`][\w.+*/-]{1,40}['\"`]"
_CHOICES = (
    r"\b\w+, \w+,? or \w|\b\w+[/|]\w+[/|]\w|: \w+ or \w"
    rf"|{_VALUE}(?: \([^()]{{1,80}}\))?,? or {_VALUE}"
)
# Values that a text may show without a name, and the last words of the names that take such.
_SHOWN_VALUES = {
    _CHOICES: "action category format kind level method mode operation response scope state status"
    " style type unit",
    r"(?i)\bYYYY|\bISO[ -]?8601": "after before begin date day end from since start to until",
}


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
    if lacking:
        entries = {**_spoken_of(tool, description, blocks, lacking), **entries}
    without_entry = {name for name in lacking if is_absent(entries.get(name))}
    undescribed = [p.name for p in tool.parameters if p.name in without_entry]
    # Free text often lists other things as parameters, so only a near miss is a sure mistake.
    strays = [each for each in stray_entries(description, blocks, names, undescribed) if each.meant]
    prose = _without(description, sections)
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


def _spoken_of(
    tool: Tool, description: Text, blocks: Sequence[Block], lacking: Set[str]
) -> dict[str, Text]:
    """Return the parameters that the text speaks of, each with any text of its own."""
    names = Names((each.name for each in tool.all_parameters), whole(tool.name) or "")
    entries = [entry for block in blocks for entry in block.entries]
    aside = [block for block in blocks if block.kind not in (Kind.PROSE, Kind.PARAMETERS)]
    prose = _without(description, [*aside, *entries])
    others = [description.cut(entry.text_start, entry.end) for entry in entries]
    examples = [description.cut(*_extent(each)) for each in aside if each.kind in _SHOWING]
    others += (each.text for each in tool.written if each.text.root is not description.root)
    fields = lacking - {parameter.name for parameter in tool.parameters}
    found: dict[str, Text] = {}
    # Examples and the texts of other parameters use the same words for other things.
    # A field, though, may be explained in the text of the parameter that holds it.
    for text in dict.fromkeys([prose, *examples, *others]):
        for name, is_marked, start, end in names.mentions_in(text.value):
            is_meant = is_marked or text is prose or name in fields
            if is_meant and (name not in found or found[name].is_blank):
                found[name] = text.cut(start, end)
    unnamed = list(_meant_without_name(tool, prose.value))
    if any(_CALL_WITH_A_VALUE.search(each.value) for each in examples):
        unnamed += (each.name for each in tool.parameters[:1])
    unnamed += fields & {name for each in tool.all_parameters for name in _listed_fields(each)}
    found = {**dict.fromkeys(unnamed, description.cut(0, 0)), **found}
    return {name: text for name, text in found.items() if name in lacking}


def _meant_without_name(tool: Tool, text: str) -> Iterator[str]:
    yield from _with_named_choices(tool, text)
    yield from _with_shown_values(tool, text)
    yield from _main_if_spoken_of(tool, text)
    names = [each.name for each in tool.parameters]
    if len(_SIGNATURE.findall(text)) > 1:  # Each action is listed with what it takes.
        yield from (name for name in names if base_form(name) in _BAGS)
    if len(names) == 2 and re.search(r"\bfirst\b", text) and re.search(r"\bsecond\b", text):
        yield from (name for name in names if re.fullmatch(r".|\D+[12]", name))


def _main_if_spoken_of(tool: Tool, text: str) -> Iterator[str]:
    """Yield the parameter that the text means by "the input", or by words on what to send."""
    needed = [each for each in tool.parameters if each.required] or tool.parameters
    is_sole = len(needed) == 1 and _tells_what_to_send(text, needed[0], tool)
    if is_sole or any(Names(["input"]).mentions_in(text)):
        yield from (each.name for each in needed[:1])


def _tells_what_to_send(text: str, parameter: Parameter, tool: Tool) -> bool:
    others = (each.name for each in tool.parameters if each is not parameter)
    other_words = {word for name in others for word in words_of(name)}
    is_named = not _forms(parameter.name).isdisjoint(_forms(text))
    known = {*_forms(whole(tool.name) or ""), *FUNCTION_WORDS, "identifier"}
    for index, sentence in enumerate(split_sentences(text)):
        if other_words.intersection(words_of(sentence)) or sentence.startswith(("Do not", "Never")):
            continue
        asides = (each for each in re.finditer(r"\([^()]*\)", sentence) if has_detail(each[0]))
        sign = _ON_THE_ARGUMENT.search(sentence) or next(asides, None)
        if sign and not is_on_the_result(sentence[: sign.start()]):
            return True
        if (taken := _ON_WHAT_IS_TAKEN.search(sentence)) and (index or taken.start()):
            return True
        # Another word for it tells what it is: "by title or content", for `query`.
        if not is_named and _forms("".join(_GIVEN.findall(sentence))) - known:
            return True
    return False


def _forms(text: str) -> set[str]:
    return {*map(base_form, words_of(text))}


def _with_named_choices(tool: Tool, text: str) -> Iterator[str]:
    """Yield the parameters of which the text names most choices, or lists the default as one."""
    words = f" {' '.join(words_of(text))} "
    listed = {word for run in re.findall(_LISTED, text) for word in words_of(run)} - FUNCTION_WORDS
    for parameter in tool.all_parameters:
        choices = [each for each in parameter.schema.choices() or () if isinstance(each, str)]
        named = sum(f" {' '.join(words_of(choice))} " in words for choice in choices)
        default = (parameter.schema.table.string("default") or "").lower()
        if 2 * named > len(choices) or default in listed:
            yield parameter.name


def _with_shown_values(tool: Tool, text: str) -> Iterator[str]:
    """Yield the parameters whose choices, form or special value a sentence may be giving."""
    free = [each.name for each in tool.parameters if not each.schema.choices()]
    for sentence in split_sentences(" ".join(text.split())):
        if is_guidance(sentence):
            continue
        for pattern, takers in _SHOWN_VALUES.items():
            sign = re.search(pattern, sentence)
            if sign and not is_on_the_result(sentence[: sign.start()]):
                yield from (name for name in free if f"({name})" in sentence[sign.end() :])
                yield from (name for name in free if {*words_of(name)[-1:]} & {*takers.split()})
        if special := re.search(rf"\({_VALUE} (?:for|is|means) ", sentence):
            subjects = _forms(sentence[: special.start()]) - FUNCTION_WORDS
            yield from (name for name in free if subjects & _forms(name))


def _listed_fields(parent: Parameter) -> Iterator[str]:
    """Yield the fields that their parent's text lists, as in "Points (x, y) of the path"."""
    if isinstance(parent.description, Text) and (fields := {f.name for f in parent.fields()}):
        for run in re.findall(_LISTED, parent.description.value):
            # One name alone may be an ordinary word of the sentence.
            if len(listed := fields.intersection(re.findall(r"\w+", run))) > 1:
                yield from listed


def _without(text: Text, parts: Sequence[Block | Entry]) -> Text:
    if not parts:
        return text
    offsets = [0, *(offset for extent in sorted(map(_extent, parts)) for offset in extent)]
    kept = [text.cut(start, end) for start, end in zip(offsets[::2], offsets[1::2])]
    return Text.join([*kept, text.cut(offsets[-1])])


def _extent(part: Block | Entry) -> tuple[int, int]:
    return part.lines[0].start, part.lines[-1].end
