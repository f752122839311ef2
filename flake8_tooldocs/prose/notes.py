"""Notes that developers leave for each other."""

from __future__ import annotations

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from flake8_tooldocs.prose.context import is_quoted, line_after, line_before
from flake8_tooldocs.prose.directives import find_directives

_MARKER = r"(?<![\w/|+-])(?:to[- ]?do|fix[- ]?me|xxx|hack|wip)(?![\w/|+]|-\w|\.\w)"
_HACK = (
    r"\b(?:(?:temporary|temp|ugly|dirty|quick|nasty|gross|horrible|legacy|this is an?|it's a) hack"
    r"|hacky (?:workaround|fix|way|solution)"
    r"|(?:^|(?<=[(#\n])|(?<=[.,;:#-] )|(?<=  )|(?<=\ba ))"
    r"hack(?= (?:for|around|until|because|to work|to support) ))"
)
_DEVELOPER_VERBS = frozenset(
    "add remove fix handle implement support document describe write rewrite refactor replace "
    "clean drop delete check validate update improve finish fill move rename make use switch "
    "migrate test figure decide explain this we it needs need should not don't doesn't broken "
    "temporary workaround paginate cache retry".split()
)
_NOUNS = frozenset(
    "list lists item items comment comments marker markers note notes tag tags limit limits "
    "status state column entry entries task tasks keyword keywords id ids object and or is are "
    "el la los lo o "  # In Spanish and Portuguese, "todo" is a word.
    "means tool app count text title commits branch work card cards".split()
)
_HINTS = ("todo", "to-do", "to do", "fixme", "fix me", "fix-me", "xxx", "hack", "wip")
_ADDRESSED = (
    r"(?i)\W{0,4}(?:(?:notes? )?(?:for|to) )?(?:maintainer|developer|dev|internal|implementation)s?"
    r"(?: notes?| details?| only)?\**:"
)
_OTHER_STATES = r"\b(?:DONE|DOING|IN[_ ]PROGRESS|BLOCKED|COMPLETED?|PENDING)\b"


def find_notes(text: str, subjects: Set[str] = frozenset()) -> Iterator[tuple[int, int]]:
    """Yield each marker's extent. `subjects` are lower-case words that the tool is about."""
    lowered = text.lower()
    if not any(map(lowered.__contains__, _HINTS)):
        return
    lists_states = bool(re.search(_OTHER_STATES, text))
    reported = -1
    has_phrases = "hack" in lowered and "hack" not in subjects
    for match in re.finditer(
        f"(?i)({_HACK})|{_MARKER}" if has_phrases else f"(?i)(){_MARKER}", text
    ):
        if match.start() < reported or is_quoted(text, match.start()):
            continue
        if match[1] or _is_marker(text, match, subjects, lists_states):
            reported = match.end() + len(line_after(text, match.end()))  # One note a line.
            yield match.span()


def is_for_developers(passage: str) -> bool:
    """Tell whether a passage starts with a note, a directive, or a label such as "Maintainers:"."""
    starts = [start for start, _ in (*find_notes(passage), *find_directives(passage))]
    has_marker = any(not re.search(r"\w", passage[:start]) for start in starts)
    return has_marker or bool(re.match(_ADDRESSED, passage))


class _Surroundings(NamedTuple):
    spelled: str
    before: str
    after: str

    @property
    def next_word(self) -> str:
        rest = re.sub(r"^(?:\([^)]*\))?[\s:!\]–—-]*", "", self.after)
        return rest.lower().partition(" ")[0].strip(".,")

    @property
    def starts_statement(self) -> bool:
        return bool(re.search(r"(?:^|[.!?;:。#(\[@*–—-]|//)\s*$", self.before))

    @property
    def gives_order(self) -> bool:
        return self.next_word in _DEVELOPER_VERBS

    @property
    def has_label(self) -> bool:
        """It is followed by a colon, a dash or an owner's name in brackets."""
        return bool(
            re.match(r"(?:\([^)]{1,40}\))? ?[:：]|\([\w@#. -]{1,40}\)|!| [-–—]+ ", self.after)
        )

    @property
    def is_mentioned(self) -> bool:
        cue = r"(?i)(?:\b(?:like|as|e\.g\.,?|with|containing|matching|for|a|the|each)|:param|:type)"
        return bool(re.search(rf"{cue}\s*[#*]?\s*$", self.before))


def _is_marker(text: str, match: re.Match[str], subjects: Set[str], lists_states: bool) -> bool:
    word = re.sub("[- ]", "", match[0].lower())
    here = _Surroundings(match[0], line_before(text, match.start()), line_after(text, match.end()))
    is_shouted = here.spelled.isupper()
    if here.is_mentioned:
        return False
    if word in subjects or (lists_states and word in ("todo", "wip")):
        is_state = here.next_word in ("not", "needs")
        return is_shouted and here.starts_statement and here.gives_order and not is_state
    if word == "xxx":  # Far more often a mask or a placeholder.
        is_labelled = here.has_label and here.next_word.isalpha()
        return is_shouted and here.starts_statement and (is_labelled or here.gives_order)
    if here.has_label:
        return here.starts_statement or (is_shouted and " " not in here.spelled)
    if here.before.endswith(("@", "# ")) or text.strip(" \n.").lower() == word:
        return True
    if is_shouted or word == "fixme":
        return _is_bare_marker(here)
    return here.spelled.lower() == "todo" and here.starts_statement and here.gives_order


def _is_bare_marker(here: _Surroundings) -> bool:
    if here.before[-1:] + here.after[:1] in ("[]", "()"):
        return True
    if here.before.endswith((" is ", " is still ", " are still ")) and not here.next_word:
        return not re.search("(?i)status|state|column|default", here.before)
    if here.after.startswith(","):  # A list of values goes on in capitals.
        return here.starts_statement and bool(re.match(r", (?!or |and )[a-z]+ [a-z]", here.after))
    if here.after.lstrip().startswith(("=", "->", "→", "|")) or here.next_word in _NOUNS:
        return False
    return here.starts_statement or (here.gives_order and here.next_word not in ("this", "it"))
