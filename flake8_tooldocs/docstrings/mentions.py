"""Places outside a tidy section where a text explains a word, and does not just use it."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from flake8_tooldocs.prose.language import is_english


class Spelling(enum.IntEnum):
    """How plainly some words stand for a name."""

    LOOSE = enum.auto()  # "Start date" for start_date.
    EXACT = enum.auto()
    CODE = enum.auto()  # Exact, and no word of the text's language.


class Cue(NamedTuple):
    """What stands on either side of a name where it is explained."""

    example: str  # It explains `motif` or `max_rows`.
    before: str
    after: str
    spelling: Spelling = Spelling.LOOSE
    is_marked: bool = False  # Its form shows that a name is meant, whatever the text is about.
    opens_entry: bool = False  # The rest of the line is that name's own text.


class Mention(NamedTuple):
    name: str
    cue: Cue
    start: int  # The extent of its own text, which is empty unless it is an entry.
    end: int


_REACH = 120
_MOST_WORDS = 3
_JOINED_WORD = r"(?<=[a-z])[A-Z][a-z]+$|(?<=[^ -~])[ -~]+|^[ -~]+(?=[^ -~])"
_SENTENCE = r"(?:\A\s*|(?<!e\.g)(?<!i\.e)[.;!?]\s+|\n\s*\n\s*|\n\s*[-*] )"
_UNLISTED_QUOTE = r"(?<!['\"], )(?<!['\"] and )(?<!['\"], and )['\"]"
_ARTICLE = r"(?:(?:the|an?|each|your) )?"
_SEPARATOR = r"[*'\"`]{0,2}(?: ?\([^\n()]{0,80}\))?(?: ?[:：]| [-–—]+ | +\| )"
_ARGUMENT = r"(?:param(?:eter)?|arg(?:ument)?|flag)s?\b"
_DEFINES = (
    r"\s(?:(?:must|should|can|may|has to|needs to)\b|(?:accept|take|set|control|specifie|select"
    r"|pick|choose|limit|cap|filter|narrow|determine|default|mean|support|use|name|follow)s\b"
    r"|(?:is|are)\s(?:an?|the|one|in|either|optional|relative|case|matched|given|written|read"
    r"|parsed|treated|interpreted|measured|counted|expected|used|how|what|which|where|\d+)\b"
    r"|(?:is|are)\s['\"`])"
)
_WITH_A_VALUE = r" ?= ?(?:'[^'\n]*'|\"[^\"\n]*\"|[\w.-]+)(?::| [-–—→>]+| \(| [a-z])"
_ASIDE = re.compile(r",\s[^,.;:]{1,60},(?=\s)|\s[–—]\s[^–—.]{1,60}\s[–—](?=\s)|\s\([^()]{1,60}\)")
_BARE_TYPE = r"(?:str(?:ing)?|int(?:eger)?|bool(?:ean)?|float|list|dict|optional|required|s)\b"
_GLOSS = rf"\s\((?!{_BARE_TYPE}(?:, {_BARE_TYPE})?\))"
_GLOSS_ON_VALUES = r"\s\((?:an? |the |in |[^()]*(?:['\"`\d|*]|e\.g\.|\b(?:or|default|max|min)))"
_UNIT = (
    r"(?:(?:milli|micro|nano)?seconds|minutes|hours|days|weeks|months|years|ms|secs?|pixels|px"
    r"|(?:kilo|mega|giga)?bytes|[kmg]i?b|(?:kilo|centi|milli)?(?:meters|metres|grams)|km|[cm]m|kg"
    r"|miles|feet|inches|pounds|degrees|radians|celsius|fahrenheit|percent|cents|dollars|euros)\b"
)
_BOUND = r"\b(?:up to|at most|at least)\s"
_ORDER = rf"\b(?:pass|supply|specify|provide)\s{_ARTICLE}"
_QUALIFIER = r"(?!(?:the|an?|your|and|or|of|for|to|in|on|by|with|from|about)\s)[\w-]+"
_PHRASE_END = r"[.,;]|\s*\Z|\n|\s(?:and|or|if|when|that)\s"
_A_FORM = r"\b(?:use|pass|give|specify|provide)\s[^.\n]{1,40}(?:['\"`]|\s(?:format|syntax))"
# The start of a sentence, up to here, that is not about the result.
NOT_ON_THE_RESULT = r"(?:\A|[.;!?\n])(?:(?!\breturn)[^.;!?\n]){0,200}"

CUES = (
    Cue("motif (str): a glob", "", _SEPARATOR, Spelling.EXACT, is_marked=True, opens_entry=True),
    Cue("motif / year: globs", "", rf"(?: ?/ ?\w+){{1,5}}{_SEPARATOR}", Spelling.EXACT),
    Cue("Give `motif` in full.", "`", "[`=]", Spelling.EXACT, is_marked=True),
    Cue("It lists all unless motif=ship.", "[a-z.;] ", r"=\S", Spelling.EXACT, is_marked=True),
    Cue("motif='ship': only ships", r"(?:\A|\n)\s*(?:[-*] )?", _WITH_A_VALUE, Spelling.EXACT),
    Cue("max_rows ends the list.", rf"{_SENTENCE}|\n *", " [a-z]", Spelling.CODE, is_marked=True),
    Cue("Search. Motif: a glob.", "", _SEPARATOR),
    Cue(
        "Args: year, motif as a glob",
        r"\b(?:args|arguments?|param(?:eter)?s?|inputs?): (?:[^\n]*[,;] )?",
        rf" (?!and |or )\w+ \w| ?=|{_GLOSS}",
        Spelling.EXACT,
    ),
    Cue(
        "Stamps must fit 'motif' in full.",
        _UNLISTED_QUOTE,
        "['\"](?![:,]| and | or )",
        Spelling.EXACT,
    ),
    Cue("The motif argument narrows it.", "", rf"\s{_ARGUMENT}"),
    Cue("Narrow it by the argument motif.", rf"\b{_ARGUMENT}\s", "", Spelling.EXACT),
    Cue("Search by motif (a glob).", "", _GLOSS_ON_VALUES),
    Cue("It stops at max_rows (newest kept).", "", _GLOSS, Spelling.CODE),
    Cue("Search by motif, such as ship.", "", r",?\s(?:such as|e\.g\.|for example|like ['\"\d])"),
    Cue("Search by a motif in glob syntax.", "", r"\s(?:in|as)\s(?:\S+\s){1,3}(?:format|syntax)"),
    Cue("Search for a motif in pixels.", NOT_ON_THE_RESULT, rf",?\sin\s{_UNIT}"),
    Cue("Provide the full motif.", rf"{_ORDER}(?:full|complete|exact|absolute|relative)\s", ""),
    Cue("Provide a short lower-case motif.", rf"{_ORDER}(?:{_QUALIFIER}\s){{2,4}}", _PHRASE_END),
    Cue("Use 'ship*' for the motif.", rf"{_A_FORM}\s(?:for|as)\s{_ARTICLE}", _PHRASE_END),
    Cue("Provide a motif without spaces.", _ORDER, r",?\s(?:including|excluding|without)\s"),
    Cue("It requires a motif of one word.", r"\b(?:requires|expects)\san?\s", r"\s(?:of|to)\s"),
    Cue("The motif must be a glob.", "", _DEFINES),
    Cue("The motif passed in is a glob.", "", rf"\s(?:passed|given|provided)(?: in)?{_DEFINES}"),
    Cue("All between motif and the end.", r"\bbetween\s", r"\sand\s", Spelling.EXACT, True),
    Cue("All between 1 and motif.", r"\bbetween\s\w+\sand\s", _PHRASE_END, Spelling.EXACT, True),
    Cue("Motif is lowered first.", _SENTENCE, r"\s(?:is|are)\s"),
    Cue("The motif to this tool is a glob.", "", r"\s(?:to|for)\sth(?:is|e)\stool\b"),
    Cue("Search. motif globs the titles.", _SENTENCE, r"(?-i:\s[a-z]+s\s)", Spelling.EXACT),
    Cue(
        "All of motif is lowered first.",
        r"\b(?:of|if|when|unless|where|and|but|while)\s|[,;:]\s",
        r"\s(?:is|are)\s",
        Spelling.EXACT,
    ),
    Cue(
        "If the max rows is not given, it lists all.",
        rf"\b(?:if|when|unless)\s{_ARTICLE}",
        r"\s(?:is|are)\s(?:not\s)?(?:provided|given|set|specified|omitted|empty)\b",
    ),
    Cue(
        "Use max_rows/max_age for long lists.",
        r"\b(?:pass|set|use)\s(?:\w+/)*",
        r"(?:/\w+)*\s(?:to|for|if|when)\b",
        Spelling.CODE,
    ),
    Cue(
        "Pass the motif as a glob.",
        rf"\b(?:pass|supply|specify|provide|omit|leave)\s{_ARTICLE}|\b(?:set|use|give)\s",
        r"\s(?:as|to|in|if|when|for|empty|blank|out|unset)\b",
    ),
    Cue("It lists at most motif stamps.", _BOUND, r"\s\w"),
    Cue("It lists them up to the given motif.", rf"{_BOUND}the\s(?:given|specified)\s", ""),
    Cue("It finds a ship/bird/king motif.", r"\s\w+/\w+/\w+\s", ""),
    Cue("Give either max_rows or an age.", r"\beither\s", r"\sor\s", Spelling.CODE),
    # Not "by max_rows." or a list of names, which say no more than the signature.
    Cue("It stops at max_rows stamps.", r"[^\W_]\s", r"\s(?!and\b|or\b)\w", Spelling.CODE),
    Cue("按max_rows截断", r"[^\0-\x7f] ?", "", Spelling.CODE),
    Cue("max_rows是上限", "", r" ?[^\0-\x7f]", Spelling.CODE),
)
# These fit some cue in any text, so only a marked one counts for them.
_EVERYDAY = frozenset(
    "a an the to at in on by of for from with as is it all and or not that this when where "
    "note notes example examples warning return returns output description usage".split()
)


class Names:
    """The names to look for, indexed so that a text costs the same however many there are."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = {}
        for name in sorted(names):
            self._by_key.setdefault(_key(name), []).append(name)

    def mentions_in(self, text: str) -> Iterator[Mention]:
        is_foreign = cache(lambda: not is_english(text))
        for start, end in _phrases(text):
            written = text[start:end]
            snake_case = written.replace("-", "_")
            is_each = text[max(start - 5, 0) : start].lower() == "each "
            keys = (_key(written), f"{_key(written)}s")[: 1 + is_each]  # "Each order must ..."
            for name in (name for key in keys for name in self._by_key.get(key, ())):
                spelling = Spelling.EXACT if name in (written, snake_case) else Spelling.LOOSE
                is_code = written == name and re.search(r"_|[a-z][A-Z]", name)
                if is_code or (written.lower() == name.lower() and is_foreign()):
                    spelling = Spelling.CODE
                if mention := _explained(name, spelling, text, start, end):
                    yield mention


def _key(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "").replace(" ", "")


def _phrases(text: str) -> Iterator[tuple[int, int]]:
    """Yield the extent of each word, and of each short run of words."""
    words = list(re.finditer(r"\w+", text))
    for index, word in enumerate(words):
        yield from ((word.start(), last.end()) for last in words[index : index + _MOST_WORDS])
        if not (word[0].isascii() and word[0][1:].islower()):
            # Some scripts have no spaces, and adjacent literals may lack one: "the webInput is".
            parts = re.finditer(_JOINED_WORD, word[0])
            yield from ((word.start() + part.start(), word.start() + part.end()) for part in parts)


def _explained(name: str, spelling: Spelling, text: str, start: int, end: int) -> Mention | None:
    for cue in CUES:
        if spelling < cue.spelling or (name.lower() in _EVERYDAY and not cue.is_marked):
            continue
        before, after = _compiled(cue)
        following = after.match(text, end, end + _REACH)
        if not following and cue.after == _DEFINES and (aside := _ASIDE.match(text, end)):
            following = after.match(text, aside.end(), aside.end() + _REACH)
        if following and before.search(text, max(start - _REACH, 0), start):
            if not cue.opens_entry:
                return Mention(name, cue, end, end)
            line_end = text.find("\n", following.end())
            return Mention(name, cue, following.end(), len(text) if line_end < 0 else line_end)
    return None


@cache
def _compiled(cue: Cue) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(rf"(?i)(?:{cue.before})\Z"), re.compile(f"(?i){cue.after}")
