"""From a cell in IPython's dialect to plain Python, in which all keeps its line and column."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

# Cell magics whose body is Python. Any other's may be anything.
_PYTHON_BODY = re.compile(
    r"%%(?:time|timeit|capture|prun|debug|python3?|pypy|(?:write)?file\s.*\.py\b)(?:\s|['\"]|$)"
)
# These need no `%` at the start of a line.
_AUTOMAGICS = "pip|uv|conda|mamba|cd|ls|cat|mkdir|env|run|load_ext|autoreload|matplotlib"
_COMMAND = re.compile(rf"[%!?/,;]|[\w.*\[\]]+\?\??\s*$|(?:{_AUTOMAGICS}) +[\w'\"~$./]")
_CAPTURE = re.compile(r"([\w.,()\[\] ]+=\s*)[%!]")
_TOKEN = re.compile(r"""\\.|\"\"\"|'''|[#"'()\[\]{}]""", re.DOTALL)


def is_python(lines: Sequence[str]) -> bool:
    """Tell whether a cell is left to Python, and not handed to `%%bash` or the like."""
    openings = (line.strip() for line in lines if line.strip() and not line.startswith("#"))
    first = next(openings, "")
    return not first.startswith("%%") or bool(_PYTHON_BODY.match(first))


def without_magics(lines: Sequence[str]) -> Iterator[str]:
    """Yield a line for each. A magic or a shell command does nothing, and gives what is unknown."""
    statement, remaining = _Statement(), iter(lines)
    for line in remaining:
        code = line.lstrip()
        margin = line[: len(line) - len(code)]
        if statement.is_open:
            stand_in = None
        elif _COMMAND.match(code):
            stand_in = "pass" if margin else ""
        else:
            capture = _CAPTURE.match(code)
            stand_in = capture and f"{capture[1]}get_ipython()"
        if stand_in is None:
            statement.read(line)
            yield line
            continue
        yield f"{margin}{stand_in}\n"
        while line.endswith("\\\n") and (line := next(remaining, "")):
            yield "\n"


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
