"""Cutting a description into clauses, each with the context that its meaning depends on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from flake8_tooldocs.prose.sentences import is_heading, split_block, split_blocks, strip_list_marker
from flake8_tooldocs.prose.when_not.mentions import SIBLING, TOOL, Names, read_words

_MAX_WORDS = 80
_REFERENCE_TITLES = frozenset(
    "args arguments parameters params inputs returns return yields raises example examples".split()
)


class Clause(NamedTuple):
    """A sentence, or the part of one between semicolons and dashes."""

    words: tuple[str, ...]  # Between "^" and "$". A heading ends in a colon.
    vocabulary: frozenset[str]
    context: tuple[str, ...]  # The heading above and the clause before.
    is_entry: bool  # Under "Args:" or "Returns:", "it" and "this" seldom mean the tool.
    names_sibling: bool  # One of its TOOLs is known to be real.
    sentence: str


def read_clauses(text: str, names: Names) -> Iterator[Clause]:
    names = names._replace(terms=_defined_terms(text))
    for section, is_reference in _split_sections(text):
        if is_reference and not _may_advise(section, names.own):
            continue
        heading: tuple[str, ...] = ()
        previous: tuple[str, ...] = ("^", "$")
        for block in split_blocks(section):
            content = strip_list_marker(block).lstrip("# ")
            is_entry = is_reference or _is_parameter_entry(content, names)
            if is_heading(block):
                content = content.rstrip(":*") + ":"
            for sentence in split_block(content):
                for read in _split_clauses(read_words(sentence, names)):
                    words = tuple(TOOL if word == SIBLING else word for word in read)
                    context = heading + previous
                    yield Clause(
                        words, frozenset(words), context, is_entry, SIBLING in read, sentence
                    )
                    previous = words
                    if words[-2] == ":":
                        heading = words


def _may_advise(reference: str, name: str) -> bool:
    """Spare reading an "Args:" section, where only a ban by name or an "instead" counts."""
    lowered = reference.lower()
    return any(cue in lowered for cue in ("instead", "tool", "function", name.lower() or "tool"))


def _is_parameter_entry(block: str, names: Names) -> bool:
    """Recognise "force: ..." and ":param force: ..." outside an "Args:" section."""
    label, colon, _ = block[:80].partition(":")
    is_named = bool(colon) and label.partition(" (")[0].strip("`*") in names.parameters
    return is_named or block.startswith((":param ", ":return"))


def _split_clauses(words: list[str]) -> Iterator[tuple[str, ...]]:
    """Split at semicolons and dashes, dropping full stops and leading symbols."""
    clause: list[str] = []
    for word in (*words, ";"):
        if clause and (word == ";" or len(clause) == _MAX_WORDS):
            yield ("^", *clause, "$")
            clause = []
        if word not in ";.!^$" and (clause or word[0].isalnum() or word in "→…"):
            clause.append(word)


def _split_sections(text: str) -> Iterator[tuple[str, bool]]:
    """Yield runs of lines, and whether each lies under a title such as "Args:"."""
    lines: list[str] = []
    title_indent: int | None = None
    for line in text.splitlines():
        content = line.strip()
        indent = len(line) - len(line.lstrip())
        if content and title_indent is not None and indent <= title_indent:
            is_entry = content[0] in "-*" and lines and lines[-1].strip() and content[:2] != "**"
            if not is_entry:
                yield "\n".join(lines), True
                lines, title_indent = [], None
        if title_indent is None and content[-1:] == ":":
            if content[:-1].lower() in _REFERENCE_TITLES:
                yield "\n".join(lines), False
                lines, title_indent = [], indent
                continue
        lines.append(line)
    yield "\n".join(lines), title_indent is not None


def _defined_terms(text: str) -> set[str]:
    """Collect the names that lines such as "- dry_run: ..." define, outside lists of tools."""
    terms = set()
    lists_tools = False
    for line in text.splitlines():
        label, colon, meaning = strip_list_marker(line.strip()).partition(":")
        if not colon:
            continue
        label = label.partition(" (")[0].strip("`*")
        if not meaning.strip("* ") or " " in label:
            lowered = label.lower()
            lists_tools = any(cue in lowered for cue in ("tools", "also", "altern", "instead"))
        elif not lists_tools and label.islower():
            terms.add(label)
    return terms
