"""Turning a sentence into words, with placeholders for the tools and arguments it names."""

from __future__ import annotations

import re
from collections.abc import Container, Set
from typing import NamedTuple

from flake8_tooldocs.prose.spelling import words_of

# Every other word is lower-cased, so these cannot occur by accident.
SELF = "SELF"
TOOL = "TOOL"
SIBLING = "SIBLING"  # A TOOL that is known to be offered too, and not guessed from its shape.
ARGUMENT = "ARGUMENT"
OWN_VERB = "OWN_VERB"  # Of the tool's name, as "store" in store_note's "Never store passwords".

# An opening quote, then a word or a mark, then a look at whether a call's bracket follows.
_TOKEN = re.compile(
    r"""([`'"]?)(\w+(?:(?:[-./']|://)\w+)*|--?>|=>|--|-(?= )|[^\s`'"*-])(?=(\(?))"""
)
_SPELLINGS = {
    **dict.fromkeys(("—", "–", "--", "-"), ";"),
    **dict.fromkeys(("->", "-->", "=>"), "→"),
    **dict.fromkeys(("can't", "cannot"), "can not"),
    **{f"{word}'s": f"{word} is" for word in ("that", "it", "there")},
    **{"dont": "do not", "won't": "will not"},
    **{"you're": "you are", "you'll": "you will", "you'd": "you would"},
}


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


# What tool names are made of, unlike the names of fields and values.
_ACTIONS = _set_of(
    "add analyze append apply ask browse build calculate call cancel check clear close compare "
    "convert copy count create delete describe download edit execute explain export extract fetch "
    "find generate get glob grep import insert inspect list load lookup make manage modify move "
    "open patch post put query read remove rename render replace reply resolve retrieve run save "
    "scrape search send set show stop submit summarize sync tool update upload validate view write"
)
_FIELD_BEGINNINGS = _set_of("max min next is has include exclude num no dry per total")
_FIELD_ENDINGS = _set_of(
    "id ids uuid token cursor key offset limit size at index flag mode format type date path "
    "url uri name only count"
)
_ARGUMENT_NOUNS = _set_of(
    "parameter parameters param params argument arguments arg field fields option options flag "
    "mode value values key filter filters property attribute column table setting syntax format "
    "operator prefix header variable action operation type ["
)
_TOOL_NOUNS = _set_of("tool tools toolset")
_HELPER_NOUNS = _set_of("server agent skill")
_SELF_NOUNS = _TOOL_NOUNS | _HELPER_NOUNS | _set_of("function command method endpoint api")
# "the ... tool" is not another tool when one of these describes it.
_NOT_OTHER = _set_of(
    "the a an any all each every no same current these those which that of to and or as "
    "use call one only related sibling wrong right best correct preferred"
)
_NAMING_VERBS = _set_of("use call prefer favor favour try see consider using calling invoke")
_READING_VERBS = _set_of("check inspect read at watch in")
_BEFORE_A_NAME = _NAMING_VERBS | _set_of("with than by via to")
_AFTER_A_NAME = _set_of("for instead when if to or with over first unless rather . , ; ( )") | {""}


class Names(NamedTuple):
    """The names that one description may refer to."""

    own: str
    siblings: Container[str]
    parameters: Set[str]
    terms: Set[str] = frozenset()  # Operations and result fields that the description defines.


def read_words(sentence: str, names: Names) -> list[str]:
    """Return a sentence's lower-case words and punctuation, with names as placeholders."""
    # A tag such as <when_not_to_use> is a heading.
    sentence = re.sub(r"^<(\w+)>", lambda tag: tag[1].replace("_", " ") + ":", sentence)
    sentence = re.sub(r":\w+:(?=`)", "", sentence)  # A Sphinx role, such as :func:`peek`.
    tokens = _TOKEN.findall(_without_quotations(sentence.replace("’", "'")))
    lowered = [token.lower() for _, token, _ in tokens] + [""]
    words: list[str] = []
    for index, (quote, token, bracket) in enumerate(tokens):
        word, before, after = lowered[index], lowered[index - 1], lowered[index + 1]
        if word in _SPELLINGS:
            words += _SPELLINGS[word].split()
        elif word.removesuffix("'s") in _SELF_NOUNS:
            _add_tool_noun(words, word.removesuffix("'s"), after)
        elif not word[0].isalpha():
            words.append(word)
        elif word.endswith("n't"):
            words += word[:-3], "not"
        elif (before in ("not", "never") or word == "skip") and word in words_of(names.own)[:1]:
            words.append(OWN_VERB)
        else:
            name, quote = token.removesuffix("'s"), "`" if bracket else quote
            words.append(_placeholder(name, quote, before, after, names) or word)
    return words


def _without_quotations(sentence: str) -> str:
    """Blank quoted phrases: they are examples of what someone says, not advice."""
    parts = sentence.split('"')
    for index in range(1, len(parts) - 1, 2):
        if parts[index].count(" ") > 1:
            parts[index] = "…"
    return '"'.join(parts)


def _add_tool_noun(words: list[str], noun: str, after: str) -> None:
    """Fold "this tool" and "the ledger tool" into one placeholder."""
    previous = words[-1] if words else ""
    if previous == "this" and noun not in ("server", "agent"):
        words[-1] = SELF
    elif previous == "the" and noun == "tool" and after not in ("for", "to", "that", "name"):
        words[-1] = SELF
    elif (
        (noun in _TOOL_NOUNS or (noun in _HELPER_NOUNS and words[-2:-1] == ["the"]))
        and len(words) > 1
        and previous[:1].islower()
        and previous not in _NOT_OTHER
        and after not in ("call", "calls", "name", "names", "default", ":")
        and ("there" in words[-4:] or not {"this", "is"} & set(words[-3:]))
    ):
        words[-1] = TOOL
    elif previous not in (SELF, TOOL, SIBLING):
        words.append(noun)


def _placeholder(word: str, quote: str, before: str, after: str, names: Names) -> str | None:
    """Return the placeholder for ``word``, if it is a name."""
    if before == "=" or after == "=":
        return ARGUMENT
    if "://" in word:
        return None if word.startswith("http") else TOOL
    word = word.partition("/")[0]
    is_marked = bool(quote) or "_" in word or not (word[1:].islower() or word.isupper())
    is_named = before in _NAMING_VERBS and after in _AFTER_A_NAME
    if not (is_marked or is_named or "-" in word or after == "tool"):
        return _plain_name(word, before, after, names)
    if word == names.own:
        return SELF
    if word in names.parameters and after != "tool":
        return ARGUMENT
    if word in names.siblings:
        return SIBLING
    if word in names.terms or (is_marked and after in _ARGUMENT_NOUNS):
        return ARGUMENT
    return _guess_by_shape(word, quote, before, is_named)


def _plain_name(word: str, before: str, after: str, names: Names) -> str | None:
    """Judge an ordinary word, which is a name only if it is known and stands where one would."""
    opens = not before[:1].isalnum()
    if word in names.parameters:
        return ARGUMENT if opens and after in (":", "(") else None
    if word not in names.siblings or word == names.own:
        return None
    is_object = before in _BEFORE_A_NAME and after in _AFTER_A_NAME
    is_subject = opens and (after in ("for", ":", "—") or after.endswith("s"))
    return SIBLING if is_object or is_subject else None


def _guess_by_shape(word: str, quote: str, before: str, is_named: bool) -> str | None:
    """Judge a name that this file does not define."""
    parts = words_of(word)
    if len(parts) < 2 or word.isupper():
        if quote and word.islower():
            return TOOL if quote == "`" and before not in _READING_VERBS else ARGUMENT
        return TOOL if is_named and word.istitle() and word.lower() in _ACTIONS else None
    if parts[0] in _FIELD_BEGINNINGS:
        return ARGUMENT
    has_action = not _ACTIONS.isdisjoint(parts)
    if "_" not in word and quote != "`":
        if "-" in word:
            return TOOL if is_named and word.islower() else None
        return TOOL if has_action else None
    if parts[-1] in _FIELD_ENDINGS or before in _READING_VERBS:
        return ARGUMENT if _ACTIONS.isdisjoint(parts[:-1]) else TOOL
    return TOOL if has_action or quote in ("", "`") else ARGUMENT
