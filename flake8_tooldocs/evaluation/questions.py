"""The questions file. People keep these, so whatever version 1 accepts must stay accepted."""

from __future__ import annotations

import datetime
import json
import math
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from flake8_tooldocs.model import limits
from flake8_tooldocs.model.limits import Limit, LimitExceeded
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.prose.secrets import find_secrets
from flake8_tooldocs.prose.spelling import close_matches

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

VERSION = 1
ANY_TOOL = "*"
FAULTS_SHOWN = 20
QUESTIONS_FILE = Limit("the file", 1_000_000, "bytes", "split it")
QUESTIONS = Limit("the file", 1_000, "questions", "split it")

_FILE_KEYS = ("version", "model", "system", "system-file", "question")
_QUESTION_KEYS = ("id", "before", "ask", "call", "with", "like", "never", "results", "tools")
_HEADER = r"""[ \t]*\[\[[ \t]*["']?question["']?[ \t]*\]\]"""
# tomllib's cost grows with the square of the number of parts in a dotted key.
_KEY_PART = r"""(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*\.[ \t]*"""
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t\[]*(?:{_KEY_PART}){{{limits.NESTING.most}}}"


class CannotAsk(Exception):
    """Something must be mended before any request is sent. Each argument is one message."""


class Question(NamedTuple):
    number: int
    line: int | None
    ask: str
    call: tuple[str, ...] = ()  # Any one of them.
    arguments: dict[str, Any] = {}
    never: tuple[str, ...] = ()
    like: dict[str, str] = {}
    before: tuple[str, ...] = ()
    results: dict[str, str] = {}
    tools: tuple[str, ...] = ()  # Empty for all.
    id: str | None = None

    @property
    def turns(self) -> tuple[str, ...]:
        return (*self.before, self.ask)

    @property
    def named(self) -> list[str]:
        """The tools that it must be offered."""
        return [*self.call, *(name for name in self.never if name != ANY_TOOL), *self.results]

    def forbids(self, tool: str) -> bool:
        is_allowed = tool in self.call or tool in self.results
        return tool in self.never or (ANY_TOOL in self.never and not is_allowed)

    def holds_secret(self) -> bool:
        return any(map(find_secrets, (*self.turns, *self.results.values())))


class Questionnaire(NamedTuple):
    path: str
    system: str | None
    questions: list[Question]
    model: str | None = None
    system_file: str | None = None

    def place_of(self, question: Question) -> str:
        return _place(self.path, question.number, question.line)

    def system_in(self, read: Callable[[Path], bytes | None]) -> str | None:
        """Return the system prompt of a revision. Today's files stand in for any that it lacks."""
        path = Path(self.path)
        document: dict[str, Any] = {"system-file": self.system_file}
        if not self.system_file:
            document = {"system": self.system}
        with suppress(ValueError, LimitExceeded):
            if (content := read(path)) is not None:
                document = _parse(_decoded(content))
        try:
            return _system(document, lambda name: read(path.parent / name), self.system)
        except ValueError as error:
            raise CannotAsk(f"{self.path}: {error}") from None


def read_questions(path: str) -> Questionnaire:
    try:
        text = _decoded(_read(Path(path)))
        document = _parse(text)
        system = _system(document, lambda name: _read(Path(path).parent / name))
        model = _string(document, "model")
        tables = _question_tables(document)
    except (ValueError, LimitExceeded) as error:
        hint = "" if path.lower().endswith(".toml") else "; name the questions file first"
        raise CannotAsk(f"{path}: {error}{hint}") from None
    questions, faults = [], []
    first_with: dict[str, int] = {}
    for number, (table, line) in enumerate(zip(tables, _header_lines(text, len(tables))), 1):
        try:
            questions.append(question := _question(table, number, line))
            if question.id and first_with.setdefault(question.id, number) != number:
                raise ValueError(f"question {first_with[question.id]} has the same 'id'")
        except (ValueError, LimitExceeded) as error:
            faults.append(f"{_place(path, number, line)}: {error}")
    if faults:
        raise CannotAsk(*faults)
    return Questionnaire(path, system, questions, model, document.get("system-file"))


def suggestion(name: str, known: Collection[str]) -> str:
    """End a message about a name that is not among the known ones."""
    if close := close_matches(name, known):
        return f"did you mean {close[0]!r}?"
    listed = ", ".join(list(known)[:10]) + ", ..." * (len(known) > 10)
    return f"choose from {listed}" if known else "there are none"


def _place(path: str, number: int, line: int | None) -> str:
    return f"{path}:{line}: question {number}" if line else f"{path}: question {number}"


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(QUESTIONS_FILE.most + 1)
    except OSError as error:
        raise ValueError(error.strerror) from None


def _decoded(content: bytes) -> str:
    QUESTIONS_FILE.enforce(len(content))
    try:
        return re.sub(r"\r\n?", "\n", content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save the file in that encoding") from None


def _parse(text: str) -> dict[str, Any]:
    if re.search(_DEEP_KEY, text):
        limits.NESTING.enforce(limits.NESTING.most + 1)
    try:
        document: dict[str, Any] = tomllib.loads(text)
    except ValueError as error:
        raise ValueError(f"not valid TOML: {error}") from None
    except RecursionError:
        raise ValueError("not valid TOML: it is nested too deeply") from None
    version = document.get("version", VERSION)
    if type(version) is not int or version != VERSION:
        raise ValueError(f"this tooldocs reads 'version = {VERSION}' only; a newer one may help")
    if stray := next((key for key in document if key in _QUESTION_KEYS), None):
        raise ValueError(f"{stray!r} belongs under a [[question]] line")
    _require_known(document, _FILE_KEYS)
    return document


def _system(
    document: dict[str, Any], read: Callable[[str], bytes | None], otherwise: str | None = None
) -> str | None:
    system, name = _string(document, "system"), _string(document, "system-file")
    if system and name:
        raise ValueError("give 'system' or 'system-file', not both")
    if name:
        try:
            content = read(name)
            system = otherwise if content is None else _decoded(content).strip()
        except (ValueError, LimitExceeded) as error:
            raise ValueError(f"system-file {name!r}: {error}") from None
    if secrets := find_secrets(system or ""):
        raise ValueError(f"the system prompt contains a possible {secrets[0].kind}; remove it")
    return system or None


def _question_tables(document: dict[str, Any]) -> list[dict[str, Any]]:
    tables = document.get("question", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise ValueError("start each question with a [[question]] line, in double brackets")
    if not tables:
        raise ValueError("there is no [[question]] in it")
    QUESTIONS.enforce(len(tables))
    return tables


def _header_lines(text: str, expected: int) -> Iterator[int | None]:
    """tomllib keeps no positions. The headers give them, unless the counts disagree."""
    lines = [row for row, line in enumerate(text.split("\n"), 1) if re.match(_HEADER, line)]
    yield from lines if len(lines) == expected else [None] * expected


def _question(table: dict[str, Any], number: int, line: int | None) -> Question:
    if stray := next((key for key in table if key in _FILE_KEYS[:-1]), None):
        raise ValueError(f"{stray!r} belongs above the first [[question]]")
    _require_known(table, _QUESTION_KEYS)
    ask, arguments, before = _string(table, "ask"), table.get("with", {}), table.get("before", [])
    if ask is None:
        raise ValueError("'ask' is missing")
    if not isinstance(arguments, dict):
        raise ValueError("'with' must be a table, as in with = { code = \"PX-771\" }")
    if not isinstance(before, list) or len(before) % 2 or not all(map(_is_filled, before)):
        raise ValueError("'before' must list turns in pairs: the user's, then the assistant's")
    question = Question(
        number,
        line,
        ask,
        call=_names(table, "call"),
        arguments=_as_json(arguments),
        never=_names(table, "never"),
        like=_texts(table, "like"),
        before=tuple(before),
        results=_texts(table, "results"),
        tools=_names(table, "tools"),
        id=_string(table, "id"),
    )
    if contradiction := next(_contradictions(question), None):
        raise ValueError(contradiction)
    return question


def _contradictions(question: Question) -> Iterator[str]:
    if not question.call and (question.arguments or question.like):
        yield f"{'with' if question.arguments else 'like'!r} needs 'call'"
    if not question.call and not question.never:
        yield "it expects nothing; add 'call' or 'never'"
    for name in question.never:
        if name in question.call or name in question.results:
            key = "call" if name in question.call else "results"
            yield f"{name!r} is under both {key!r} and 'never'"
    for name in question.named if question.tools else ():
        if name not in question.tools:
            yield f"{name!r} is not among its 'tools'"


def _names(table: dict[str, Any], key: str) -> tuple[str, ...]:
    names = table.get(key, [])
    names = [names] if isinstance(names, str) else names
    is_empty = key in table and key != "never" and not names
    if is_empty or not isinstance(names, list) or not all(map(_is_filled, names)):
        others = f'"{ANY_TOOL}"' if key == "never" else "one name"
        raise ValueError(f"{key!r} must be a list of tool names, or {others}")
    return tuple(dict.fromkeys(names))


def _texts(table: dict[str, Any], key: str) -> dict[str, str]:
    texts = table.get(key, {})
    if not isinstance(texts, dict) or not all(map(_is_filled, texts.values())):
        raise ValueError(f'{key!r} must be a table of strings, as in {key} = {{ name = "text" }}')
    return texts


def _is_filled(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _require_known(keys: Iterable[str], known: Collection[str]) -> None:
    for key in keys:
        if key not in known:
            raise ValueError(f"unknown key {quote(key)}; {suggestion(key, known)}")


def _string(table: dict[str, Any], key: str) -> str | None:
    value: str | None = table.get(key)
    if value is not None and not _is_filled(value):
        raise ValueError(f"{key!r} must be one string that is not empty")
    return value


def _as_json(value: Any, depth: int = 0) -> Any:
    limits.NESTING.enforce(depth)
    if isinstance(value, dict):
        return {key: _as_json(each, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_json(each, depth + 1) for each in value]
    if isinstance(value, datetime.date) and not isinstance(value, datetime.datetime):
        return value.isoformat()
    if isinstance(value, (datetime.datetime, datetime.time)):  # These have several spellings.
        raise ValueError("'with' holds a time; quote it, as the model should write it")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"'with' holds {value}, which JSON cannot express")
    return value
