"""Cutting a description into clauses, each with the context that its meaning depends on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from flake8_tooldocs.prose.sentences import is_heading, split_block, split_blocks, strip_list_marker
from flake8_tooldocs.prose.when_not.mentions import Names, read_words, split_name

# Families look along a whole clause from any word in it, so this bounds their cost.
_MAX_WORDS = 80
_REFERENCE_TITLES = frozenset(
    "args arguments parameters params inputs returns return yields raises example examples".split()
)


class Clause:
    """A sentence, or the part of one between semicolons and dashes."""

    def __init__(
        self,
        words: Sequence[str],
        *,
        previous: Sequence[str],
        sentence: Sequence[Sequence[str]],
        heading: Sequence[str],
        is_heading: bool,
        is_reference: bool,
        own_verbs: Sequence[str],
    ) -> None:
        self.words = words
        self.vocabulary = frozenset(words)
        # The words of the clause before, of the sentence's first clause and of the heading above.
        self.previous = previous
        self.opening = sentence[0]
        self.heading = heading
        self.is_heading = is_heading
        self.opens_sentence = words is sentence[0]
        self.goes_on = words is not sentence[-1]
        # In an entry under "Args:" or "Returns:", "it" and "this" seldom mean the tool.
        self.is_reference = is_reference
        self.own_verbs = own_verbs

    def at(self, index: int) -> str:
        """Return the word at ``index``, or "" beyond either end."""
        return self.words[index] if 0 <= index < len(self.words) else ""

    def find(self, wanted: frozenset[str]) -> Sequence[int]:
        """Return the positions of the ``wanted`` words."""
        if wanted.isdisjoint(self.vocabulary):
            return ()
        return [index for index, word in enumerate(self.words) if word in wanted]

    def skip(self, index: int, ignored: frozenset[str], step: int = 1) -> int:
        """Return the first position from ``index`` on that holds no ``ignored`` word."""
        while self.at(index) in ignored:
            index += step
        return index

    def says(self, *phrases: str) -> bool:
        """Tell whether any of the phrases occurs."""
        return contains(self.words, *phrases)


def contains(words: Sequence[str], *phrases: str) -> bool:
    """Tell whether any of the phrases occurs in ``words``."""
    text = f" {' '.join(words)} "
    for phrase in phrases:
        if f" {phrase} " in text:
            return True
    return False


def word_set(words: str) -> frozenset[str]:
    """Return the words of a string as a set."""
    return frozenset(words.split())


def read_clauses(text: str, names: Names) -> Iterator[Clause]:
    """Yield the clauses of a description in order."""
    names.terms = _defined_terms(text)
    own_verbs = split_name(names.own) + text[:40].lower().split()[:1]
    for section, is_reference in _split_sections(text):
        if is_reference and not _may_advise(section, names.own):
            continue
        previous: Sequence[str] = ()
        for words, heading, introduces, is_entry in _read_sentences(section, names):
            parts = list(_split_clauses(words))
            for part in parts:
                yield Clause(
                    part,
                    previous=previous,
                    sentence=parts,
                    heading=heading,
                    is_heading=introduces,
                    is_reference=is_reference or is_entry,
                    own_verbs=own_verbs,
                )
                previous = part


def _may_advise(reference: str, name: str) -> bool:
    """Spare reading an "Args:" section, where only a ban by name or an "instead" counts."""
    lowered = reference.lower()
    return any(cue in lowered for cue in ("instead", "tool", "function", name.lower() or "tool"))


def _read_sentences(
    section: str, names: Names
) -> Iterator[tuple[list[str], Sequence[str], bool, bool]]:
    """Yield each sentence's words, its heading, whether it is one, and whether it is an entry."""
    heading: Sequence[str] = ()
    for block in split_blocks(section):
        content = strip_list_marker(block).lstrip("# ")
        is_title = is_heading(block)
        is_entry = _is_parameter_entry(content, names)
        # An inline label such as "Related tools: ..." governs only the rest of its block.
        label: Sequence[str] = ()
        for sentence in split_block(content):
            words = read_words(sentence, names)
            if is_title or words[-1:] == [":"]:
                yield words, (), True, is_entry
                heading = words[:_MAX_WORDS]
                continue
            if ":" in words[1:4] and content == block:
                label = words[: words.index(":")]
            yield words, label or heading, False, is_entry


def _is_parameter_entry(block: str, names: Names) -> bool:
    """Recognise "force: ..." and ":param force: ..." outside an "Args:" section."""
    label, colon, _ = block[:80].partition(":")
    is_named = bool(colon) and label.partition(" (")[0].strip("`*") in names.parameters
    return is_named or block.startswith((":param ", ":return"))


def _split_clauses(words: list[str]) -> Iterator[list[str]]:
    """Split at semicolons and dashes, dropping full stops and leading symbols."""
    clause: list[str] = []
    for word in words:
        if word == ";" or len(clause) == _MAX_WORDS:
            if clause:
                yield clause
            clause = []
        if word not in (";", ".", "!") and (clause or word[0].isalnum() or word in "→…"):
            clause.append(word)
    if clause:
        yield clause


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
