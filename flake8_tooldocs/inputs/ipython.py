"""From a cell in IPython's dialect to plain Python, in which all keeps its line and column."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterator, Sequence

from flake8_tooldocs.syntax.parsing import parse_source


class Body(enum.Enum):
    """What a cell holds, going by its magic."""

    PYTHON = enum.auto()
    TEXT = enum.auto()  # It is shown or saved. Any code in it is an example.
    PROGRAM = enum.auto()  # In another language, which may write or run Python.
    UNKNOWN = enum.auto()


_FILE = r"(?:write)?file\s.*"
_BODIES = {
    Body.PYTHON: rf"timeit|time|capture|prun|debug|python3?|pypy|{_FILE}\.py|script\s.*python\S*",
    Body.TEXT: rf"(?i:html|markdown|latex|svg)|{_FILE}\.\w+(?=['\"]?$)",
    Body.PROGRAM: r"bash|sh|sx|system|!|cmd|script|js|javascript|perl|ruby|R|sql|julia",
}
# These need no `%` at the start of a line.
_AUTOMAGICS = "pip|uv|conda|mamba|cd|ls|cat|mkdir|env|run|load_ext|autoreload|matplotlib"
_COMMAND = re.compile(rf"[%!?/,;]|[\w.*\[\]]+\?\??\s*$|(?:{_AUTOMAGICS}) +[\w'\"~$./]")
_CAPTURE = re.compile(r"([^#]{1,200}?=\s*)(?=[%!])")
_MEASURING = re.compile(r"%(?:time|timeit|prun|memit) +(?![ -])")
_PROMPT = re.compile(r"[ \t]*(?:(>>>|In \[\d+\]:)|\.{3,}:?)(?: |$)")
_TOKEN = re.compile(r"""\\.|\"\"\"|'''|[#"'()\[\]{}]""", re.DOTALL)


def body_of(lines: Sequence[str]) -> Body:
    openings = (line.strip() for line in lines if line.strip() and not line.startswith("#"))
    if not (first := next(openings, "")).startswith("%%"):
        return Body.PYTHON
    first = re.sub(r"\$[\w.]+(?<!\.py)$", "", first)  # A variable's attribute is no file's suffix.
    known = (
        body for body, magics in _BODIES.items() if re.match(rf"%%(?:{magics})(?!\S*\w)", first)
    )
    return next(known, Body.UNKNOWN)


def without_magics(lines: Sequence[str]) -> Iterator[str]:
    """Yield a line for each. A magic or a shell command does nothing, and gives what is unknown."""
    statement, remaining, is_pasted = _Statement(), iter(lines), False
    for line in remaining:
        if (prompt := _PROMPT.match(line)) and (is_pasted or prompt[1] and not statement.is_open):
            line, is_pasted = line[prompt.end() :], True
        code = line.lstrip()
        margin = line[: len(line) - len(code)]
        if statement.is_open or (stand_in := _stand_in(code)) is None:
            statement.read(line)
            yield line
            continue
        command = [code]
        while line.endswith("\\\n") and (line := next(remaining, "")):
            command.append(line)
        if not (stand_in or margin) and re.search(r"\b(?:install|uv add) ", code):
            # An SDK's version is read from it.
            stand_in = "#" + re.sub(r"[^ -\[\]-~]", " ", "".join(command))
        yield f"{margin}{stand_in or ('pass' if margin else '')}\n"
        yield from "\n" * (len(command) - 1)


def _stand_in(code: str) -> str | None:
    """Return the Python that stands for a line of IPython's own, or None if it is Python."""
    target = ""
    if not _COMMAND.match(code):
        capture = _CAPTURE.match(code)
        if not capture or not _parses(f"{capture[1]}0"):
            return None
        target = capture[1]
    if magic := _MEASURING.match(code, len(target)):
        run = (target or "0;").ljust(magic.end()) + code[magic.end() :].rstrip()
        if _parses(run):
            return run
    return target and f"{target}get_ipython()"


def _parses(code: str) -> bool:
    try:
        parse_source(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


class _Statement:
    """Follows strings and brackets, inside which a line may start with `%` or `!` as Python."""

    def __init__(self) -> None:
        self.is_open = False
        self._quote = ""
        self._depth = 0

    def read(self, line: str) -> None:
        is_continued = False
        for token in _TOKEN.findall(line):
            if token[0] == "\\":
                is_continued = token == "\\\n"
            elif self._quote:
                self._quote = "" if token.startswith(self._quote) else self._quote
            elif token == "#":
                break
            elif token[0] in "\"'":
                self._quote = token
            else:
                self._depth += 1 if token in "([{" else -1
        if len(self._quote) == 1 and not is_continued:
            self._quote = ""
        self.is_open = bool(self._quote) or self._depth > 0 or is_continued
