"""Turning a sentence into words, with placeholders for the tools and arguments it names."""

from __future__ import annotations

import re
from collections.abc import Set

# Every other word is lower-cased, so these cannot occur by accident.
SELF = "SELF"
TOOL = "TOOL"
ARGUMENT = "ARGUMENT"

# An opening quote, then a word or a mark, then a look at whether a call's bracket follows.
_TOKEN = re.compile(
    r"""([`'"]?)(\w+(?:(?:[-./']|://)\w+)*|--?>|=>|--|-(?= )|[^\s`'"*-])(?=(\(?))"""
)
_SPELLINGS = {
    "—": ";",
    "–": ";",
    "--": ";",
    "-": ";",
    "->": "→",
    "-->": "→",
    "=>": "→",
    "don't": "do not",
    "dont": "do not",
    "can't": "can not",
    "cannot": "can not",
    "won't": "will not",
    "that's": "that is",
    "it's": "it is",
    "there's": "there is",
    "you're": "you are",
    "you'll": "you will",
    "you'd": "you would",
}

# What tool names are made of, unlike the names of fields and values.
_ACTIONS = frozenset(
    "add analyze append apply ask browse build calculate call cancel check clear close compare "
    "convert copy count create delete describe download edit execute explain export extract fetch "
    "find generate get glob grep import insert inspect list load lookup make manage modify move "
    "open patch post put query read remove rename render replace reply resolve retrieve run save "
    "scrape search send set show start stop submit summarize sync tool update upload validate "
    "view write".split()
)
_FIELD_ENDINGS = frozenset(
    "id ids uuid token cursor key offset limit size at index flag mode format type date path "
    "url uri name only".split()
)
_FIELD_BEGINNINGS = frozenset("max min next is has include exclude num no dry per".split())
_ARGUMENT_NOUNS = frozenset(
    "parameter parameters param params argument arguments arg field fields option options flag "
    "mode value values key filter filters property attribute column table setting syntax format "
    "operator prefix header variable action operation type = [".split()
)
_TOOL_NOUNS = frozenset("tool tools toolset server agent skill".split())
_SELF_NOUNS = _TOOL_NOUNS | {"function", "command", "method", "endpoint"}
# "the ... tool" is not another tool when one of these describes it.
_NOT_OTHER = frozenset(
    "this the a an any all each every no same current these those which that of to and or as "
    "use call one only related sibling wrong right best correct preferred SELF".split()
)
_AFTER_ANY_TOOL = frozenset("for to that named name names call calls".split())
_NAMING_VERBS = frozenset(
    "use call prefer favor favour try see consider using calling invoke".split()
)
_BEFORE_A_NAME = _NAMING_VERBS | {"="}
_AFTER_A_NAME = frozenset("for instead when if to or with . , ; ( )".split()) | {""}

_AFTER_A_SUBJECT = frozenset("is for works does handles covers gives : —".split())


class Names:
    """The names that one description may refer to."""

    def __init__(self, own: str, siblings: Set[str], parameters: Set[str]) -> None:
        self.own = own
        self.siblings = siblings
        self.parameters = parameters
        # Operations and result fields, which the description itself defines.
        self.terms: Set[str] = frozenset()


def read_words(sentence: str, names: Names) -> list[str]:
    """Return a sentence's lower-case words and punctuation, with names as placeholders."""
    tokens = _TOKEN.findall(_without_quotations(sentence.replace("’", "'")))
    lowered = [token.lower() for _, token, _ in tokens] + [""]
    if len(tokens) == 3 and (lowered[0], lowered[2]) == ("<", ">"):
        # A tag such as <when_not_to_use> is a heading.
        return [*split_name(lowered[1]), ":"]
    words: list[str] = []
    for index, (quote, token, bracket) in enumerate(tokens):
        word, before, after = lowered[index], lowered[index - 1], lowered[index + 1]
        if word in _SPELLINGS:
            words += _SPELLINGS[word].split()
        elif word in _SELF_NOUNS:
            _add_tool_noun(words, word, after)
        elif not word[0].isalpha():
            words.append(word)
        elif word.endswith("n't"):
            words += word[:-3], "not"
        elif (
            token.isalpha()
            and token[1:] == word[1:]
            and not (quote or bracket or before in _BEFORE_A_NAME or after in ("=", "tool"))
        ):
            is_known = token in names.siblings or token in names.parameters
            words.append(is_known and _plain_name(token, before, after, names) or word)
        else:
            quote = "`" if bracket else quote
            words.append(
                _placeholder(token.removesuffix("'s"), quote, before, after, names) or word
            )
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
    elif previous == "the" and noun == "tool" and after not in _AFTER_ANY_TOOL:
        words[-1] = SELF
    elif previous in (SELF, TOOL):
        return
    elif (
        noun in _TOOL_NOUNS
        and previous[:1].isalpha()
        and previous not in _NOT_OTHER
        and after not in ("call", "calls", "name", "names", "default", ":")
        and not {"this", "is"} & set(words[-3:-1])
    ):
        words[-1] = TOOL
    else:
        words.append(noun)


def _placeholder(word: str, quote: str, before: str, after: str, names: Names) -> str | None:
    """Return the placeholder for ``word``, if it is a name."""
    if before == "=" or after == "=":
        return ARGUMENT
    if "/" in word and "://" not in word:
        word = word.partition("/")[0]
    is_quoted = quote in ("`", "'", '"')
    is_compound = "_" in word or not (word[1:].islower() or word.isupper() or len(word) == 1)
    is_named = before in _NAMING_VERBS and after in _AFTER_A_NAME
    if not (is_quoted or is_compound or is_named or "-" in word or after == "tool"):
        return _plain_name(word, before, after, names)
    if word == names.own:
        return SELF
    if word in names.parameters and after != "tool":
        return ARGUMENT
    if word in names.siblings:
        return TOOL
    if word in names.terms or (after in _ARGUMENT_NOUNS and (is_quoted or is_compound)):
        return ARGUMENT
    return _guess_by_shape(word, quote, is_named, names.own)


def _plain_name(word: str, before: str, after: str, names: Names) -> str | None:
    """Judge an ordinary word, which is a name only if it is known and stands where one would."""
    opens = not before[:1].isalnum()
    if word in names.parameters:
        return ARGUMENT if opens and after in (":", "(") else None
    if word not in names.siblings or word == names.own:
        return None
    if opens and after in _AFTER_A_SUBJECT:
        return TOOL
    if before in _NAMING_VERBS and after in ("over", "first", "unless", "rather", "directly"):
        return TOOL
    is_object = before in ("with", "than", "by", "via", "to") and after in (
        "",
        ".",
        ",",
        ")",
        "for",
    )
    return TOOL if is_object else None


def _guess_by_shape(word: str, quote: str, is_named: bool, own_name: str) -> str | None:
    """Judge a name that this file does not define."""
    if "://" in word:
        return None if word.startswith("http") else TOOL
    if word.isalpha() and word.islower():
        return {"`": TOOL, "'": ARGUMENT, '"': ARGUMENT}.get(quote)
    parts = split_name(word)
    if word.isupper() or len(parts) < 2:
        return TOOL if is_named and word.istitle() and parts[0] in _ACTIONS else None
    if parts[0] in _FIELD_BEGINNINGS:
        return ARGUMENT
    is_tool_like = not _ACTIONS.isdisjoint(parts) or parts[:1] == split_name(own_name)[:1]
    if "_" not in word:
        is_name = quote == "`" or is_named or "-" not in word
        is_shaped = word.islower() and "-" in word and "." not in word
        return TOOL if is_name and (is_tool_like or is_shaped or quote == "`") else None
    if parts[-1] in _FIELD_ENDINGS and (len(parts) < 3 or not is_tool_like):
        return TOOL if parts[0] in _ACTIONS and parts[0] != "start" else ARGUMENT
    return TOOL if is_tool_like or quote not in ("'", '"') else ARGUMENT


def split_name(name: str) -> list[str]:
    """Return the lower-case words of a snake, kebab, dotted or camel-case name."""
    if name.islower():
        return name.replace("_", " ").replace("-", " ").replace(".", " ").split()
    spaced = "".join(
        " " if letter in "_-." else " " + letter if letter.isupper() else letter
        for letter in (name.lower() if name.isupper() else name)[:100]
    )
    return spaced.lower().split()
