"""Comments that are meant for a linter or a type checker."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.prose.context import (
    is_example,
    is_quoted,
    line_after,
    line_before,
    sentence_before,
)
from flake8_tooldocs.prose.sentences import is_unfinished

_CODES = r"[A-Z]+\d+(?:[, ]{1,3}[A-Z]+\d+){0,30}"
_DIRECTIVE = (
    rf"(?:# ?(?:(?:flake8|ruff): ?)?(?i:noqa)(?:: ?{_CODES})?|\bnoqa: ?{_CODES}"
    r"|# ?(?:type|pyright|ty|mypy): ?ignore(?:\[[\w, -]{1,200}\])?"
    r"|(?:# ?)?\bpylint: ?(?:disable|enable)[\w-]{0,10} ?= ?[\w-]+(?:, ?[\w-]+){0,30}"
    r"|# ?(?:nosec|pragma: no cover|fmt: (?:off|on|skip)))(?!\w)"
)
_HINTS = ("noqa", "NOQA", "ignore", "pylint", "nosec", "pragma", "fmt:")


def find_directives(text: str) -> Iterator[tuple[int, int]]:
    """Yield each directive that ends its line. One inside a sentence is being talked about."""
    for match in re.finditer(_DIRECTIVE, text) if any(map(text.__contains__, _HINTS)) else ():
        rest = line_after(text, match.end()).strip()
        if (not rest or rest.startswith(("#", "- ", "--"))) and not is_quoted(text, match.start()):
            yield match.span()


def may_be_shown(text: str, start: int) -> bool:
    """Tell whether a directive may be meant for the model: in an example, or in a sentence."""
    line, leading = line_before(text, start), sentence_before(text, start).rstrip()
    is_set_off = not line.strip() or line.endswith("  ") or not leading
    is_introduced = leading.endswith(":") or is_unfinished(leading)
    is_code = re.match(r"\s*(?:import |from \S+ import |[\w.\[\]]+(?:\(| = ))", line)
    return bool(is_code) or is_introduced or not is_set_off or is_example(text, start)


def is_about_linting(text: str) -> bool:
    return bool(
        re.search(r"(?i)\blint|flake8\b(?!:)|\bruff\b(?!:)|\bmypy\b(?!:)|directive|suppress", text)
    )
