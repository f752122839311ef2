"""Splitting a description into sentences, in any script."""

from __future__ import annotations

import re
from collections.abc import Iterator

# These end a sentence with or without a space after them.
_FULL_STOPS = "。！？｡।॥؟۔։።፧။។៕།"
# These also occur inside names, numbers and addresses. U+037E is the Greek question mark.
_SPACED_STOPS = ".!?…．‼⁇\u037e"
_CLOSERS = "\"')]}*_`”’»」』）】"
_OPENERS = "\"'([{*_`“‘«¿¡"
_BULLETS = "•·▪◦‣●・"
# Patterns with characters beyond Latin-1 are slow to compile, so marks are mapped to ASCII first.
_ASCII_MARKS = str.maketrans(
    {**dict.fromkeys(_FULL_STOPS + _SPACED_STOPS, "."), **dict.fromkeys(_CLOSERS, ")")}
)
_STOP = re.compile(r"[.!?]+[\"')\]}*_`]*")

_NEVER_FINAL = frozenset(
    "e.g i.e eg ie cf vs viz approx incl excl esp resp mr mrs ms dr prof a.k.a w.r.t "
    "z.b d.h bzw ggf inkl bspw vgl p.ex p.ej ej bijv np т.е напр".split()
)
# These end a sentence only where a capital follows.
_SOMETIMES_FINAL = frozenset(
    "etc al inc ltd co corp no nr max min sec fig vol ver ca ex est dept misc usw st avg "
    "jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
# A line that ends in one of these was wrapped in mid-sentence.
_LINKING_WORDS = frozenset(
    "a an the and or but nor of to in on at by for from with without into onto via as than that "
    "which whose if when whether is are be its their your this these each every any all using "
    "including like between about per given specified".split()
)
# A line at least this long may have been wrapped, whatever the next one starts with.
_WRAP_WIDTH = 60


def split_sentences(text: str) -> list[str]:
    """Return the sentences of ``text``, without line breaks, list markers or headings."""
    return [
        sentence
        for block in split_blocks(text)
        if not is_heading(block)
        for punctuated in split_block(strip_list_marker(block))
        for sentence in _split_at_spaces(punctuated)
    ]


def _split_at_spaces(sentence: str) -> list[str]:
    """Thai and Lao put no space between words, and only a space between sentences."""
    if sentence.isascii():
        return [sentence]
    return re.split("(?<=[\u0e00-\u0eff]) (?=[\u0e00-\u0eff])", sentence)


def split_blocks(text: str) -> Iterator[str]:
    """Yield each heading, list item and run of wrapped lines as one line."""
    block: list[str] = []
    block_indent = 0
    for raw_line in text.splitlines():
        line = " ".join(raw_line.split())
        indent = len(raw_line) - len(raw_line.lstrip())
        if len(block) == 1 and _is_underline(line) and block[0][-1].isalnum():
            block[0] = "# " + block[0]
        is_break = line.startswith("```") or _is_underline(line) or not line
        if block and (is_break or not _continues(block, line, indent > block_indent)):
            yield " ".join(block)
            block = []
        if not is_break:
            if not block:
                block_indent = indent
            block.append(line)
    if block:
        yield " ".join(block)


def split_block(block: str) -> Iterator[str]:
    """Yield the sentences of one line from `split_blocks`."""
    start = 0
    for stop in _find_stops(block):
        if _ends_sentence(block, stop.start(), stop.end()):
            sentence = block[start : stop.end()].strip()
            start = stop.end()
            if _has_words(sentence):
                yield sentence
    if _has_words(block[start:]):
        yield block[start:].strip()


def is_heading(block: str) -> bool:
    """Tell whether a block only announces what follows it."""
    if block.startswith("#"):
        return block.lstrip("#").startswith(" ")
    if _marker_length(block) or block.count(" ") > 4:
        return False
    if block.rstrip("*_").endswith((":", "：")):
        return not any(_find_stops(block))
    is_bold = block.startswith("**") and block.endswith("**") and block.count("**") == 2
    is_tag = block.startswith("<") and block.endswith(">") and block.count("<") == 1
    return (is_bold or is_tag) and not any(_find_stops(block))


def is_unfinished(line: str) -> bool:
    return line.rpartition(" ")[2] in _LINKING_WORDS


def strip_list_marker(block: str) -> str:
    """Return a block without its bullet or number."""
    return block[_marker_length(block) :].lstrip()


def _marker_length(line: str) -> int:
    """Return the length of the bullet or number that starts a line, or 0."""
    if not line or line[:2].isalpha():
        return 0
    if line[0] in _BULLETS:
        return 1
    number, comma, _ = line[:3].partition("、")
    if comma and number.isdigit():
        return len(number) + 1
    marker, space, _ = line[:6].partition(" ")
    label = marker[:-1].lstrip("(")
    is_number = label.isdigit() and len(label) < 4 and marker[-1] in ".)"
    is_letter = len(label) == 1 and label.islower() and marker[-1] == ")"
    is_dash = len(marker) == 1 and marker in "-*+–—"
    return len(marker) if space and (is_dash or is_number or is_letter) else 0


def _find_stops(block: str) -> Iterator[re.Match[str]]:
    return _STOP.finditer(block if block.isascii() else block.translate(_ASCII_MARKS))


def _is_underline(line: str) -> bool:
    return len(line) > 2 and not line.strip("-=~^_*─━═")


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _continues(block: list[str], line: str, is_indented: bool) -> bool:
    """Tell whether ``line`` carries on from the lines before it."""
    previous = block[-1]
    if _marker_length(line) or line.startswith("|"):
        return False
    if line[0].islower():
        is_item = bool(_marker_length(block[0]))
        if is_item and not is_indented and len(previous) < _WRAP_WIDTH // 2:
            return False
        return not is_heading(previous) and not _are_separate_notes(previous, line)
    if is_heading(previous) or _has_label(line):
        return False
    if previous[-1] in ",;(/&=-–—，、" or is_unfinished(previous):
        return True
    if previous[-1] in _SPACED_STOPS or line[0] in "(`'\"{[}])" or line[0].isdigit():
        return True
    if is_heading(line):
        return False
    if not line[0].isupper():
        # Without capitals there is little to go by; wide characters wrap at half the count.
        return len(previous) >= _WRAP_WIDTH // 2 and line[0].isalpha()
    if is_indented and _marker_length(block[0]):
        return True
    return len(previous) >= _WRAP_WIDTH and not _opens_statement(line)


def _has_label(line: str) -> bool:
    """Tell whether a line starts like "Note: ..."."""
    label, colon, _ = line[:24].partition(": ")
    return bool(colon) and label.lstrip("*")[:1].isupper() and label.count(" ") < 3


def _are_separate_notes(previous: str, line: str) -> bool:
    """Tell whether two lines are entries such as "name: meaning"."""
    return line.partition(" ")[0].endswith(":") and previous[-1] != ","


def _opens_statement(line: str) -> bool:
    """Tell whether a line's capital starts a statement, and is not merely a name's."""
    word = line.partition(" ")[0].lower()
    return word in _LINKING_WORDS or word in _STATEMENT_OPENERS


_STATEMENT_OPENERS = frozenset(
    "use uses useful call do don't does never always only it you returns return supports requires "
    "results can cannot must not no provides accepts pass set prefer note please works input "
    "output gives includes shows raises fails defaults avoid see".split()
)


def _ends_sentence(block: str, start: int, end: int) -> bool:
    """Tell whether the punctuation at ``block[start:end]`` ends a sentence."""
    mark = block[start:end].rstrip(_CLOSERS)
    if mark[-1] in _FULL_STOPS:
        return True
    following = block[end : end + 40]
    word = block[max(0, start - 40) : start].rpartition(" ")[2].lstrip(_OPENERS)
    if not following.startswith(" "):
        return _lacks_only_a_space(word, mark, following)
    first = following.lstrip(" " + _OPENERS)[:1]
    is_capital = first.isupper()
    if not word or len(mark) > 1 or mark != "." or end - start > 1:
        return is_capital or (bool(word) and first.isalpha() and not first.islower())
    lowered = word.lower()
    if lowered in _NEVER_FINAL and word != "ms":
        return False
    if lowered in _SOMETIMES_FINAL or _is_initials(word):
        return is_capital and (len(word) > 1 or word.islower() or _opens_statement(following[1:]))
    # The number of an inline list: "Steps: 1. open it 2. read it".
    return not (word.isdigit() and block[max(0, start - 4) : start - len(word)].endswith(": "))


def _is_initials(word: str) -> bool:
    return all(len(part) == 1 and part.isalpha() for part in word.split("."))


def _lacks_only_a_space(word: str, mark: str, following: str) -> bool:
    """Recognise "city.Use it", which adjacent string literals often leave behind."""
    if following[:1] >= "\u2e80" and following[:1].isalpha():
        return word[-1:] >= "\u2e80"
    return (
        mark == "."
        and word.rstrip(")").isalpha()
        and following[:1].isupper()
        and " " in following
        and _opens_statement(following)
    )
