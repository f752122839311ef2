"""The options, declared once for flake8, the command and the API.

flake8 imports this on every run, so it imports nothing else of ours.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple


class BadSetting(ValueError):
    """An option's value is not one that it accepts. The message is one line."""

    def in_table(self, path: os.PathLike[str] | str) -> BadSetting:
        return BadSetting(f"{path}: in [tool.tooldocs], {str(self).removeprefix('tooldocs-')}")


class Settings(NamedTuple):
    min_sentences: int = 3
    max_length: int = 1200
    max_tools: int = 40
    max_tokens: int = 20_000
    when_not: str = "all"
    decorators: Mapping[str, str] = {}
    functions: Mapping[str, str] = {}
    injected: frozenset[str] = frozenset()
    sdk_versions: Mapping[str, str] = {}
    # Selected code prefixes that are long enough to switch opt-in rules on.
    opted_in: tuple[str, ...] = ()
    shows_source: bool = False
    is_comparing: bool = False  # Output schemas, and who offers each tool, are worked out too.

    @classmethod
    def parse(cls, values: Mapping[str, Any], selected: Iterable[str] = ()) -> Settings:
        """Read options by field name, from flake8's strings or from Python values."""
        given = (option for option in OPTIONS if values.get(option.field) is not None)
        fields = {option.field: option.read(values[option.field]) for option in given}
        return cls(**fields, opted_in=tuple(code for code in selected if code.startswith("TD9")))


class Option(NamedTuple):
    field: str
    help: str
    accepts: str
    convert: Callable[[Any], Any] = str
    choices: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return f"tooldocs-{self.field.replace('_', '-')}"

    def read(self, value: object) -> Any:
        try:
            if self.choices and value not in self.choices:
                raise ValueError
            return self.convert(value)
        except (TypeError, ValueError):
            hint = did_you_mean(str(value), self.choices)
            raise BadSetting(f"{self.name} takes {self.accepts}, not {value!r}{hint}") from None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return the end of a message, which is empty if no choice is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word.lower(), list(choices), n=1, cutoff=0.7)
    return "".join(f"; did you mean {choice!r}?" for choice in nearest)


def _count(value: object) -> int:
    number = int(str(value))
    if number < 1:
        raise ValueError
    return number


def _listed(value: Any, pattern: str) -> list[str]:
    if isinstance(value, Mapping):
        value = [f"{key}={value[key]}" for key in value]
    text = value if isinstance(value, str) else ",".join(value)
    items = re.findall(r"[^\s,]+", "=".join(part.strip() for part in text.split("=")))
    if not all(re.fullmatch(pattern, item) for item in items):
        raise ValueError
    return items


def _pairs(value: object, pattern: str) -> dict[str, str]:
    return dict(item.split("=") for item in _listed(value, pattern))


OPTIONS = (
    Option("min_sentences", "TD101's threshold (default: 3)", "a whole number from 1", _count),
    Option(
        "max_length",
        "TD102's threshold, in characters (default: 1200)",
        "a whole number from 1",
        _count,
    ),
    Option(
        "max_tools", "TD912's threshold, in tools (default: 40)", "a whole number from 1", _count
    ),
    Option(
        "max_tokens",
        "TD912's threshold, in tokens (default: 20000)",
        "a whole number from 1",
        _count,
    ),
    Option(
        "when_not",
        "the tools that TD401 judges: all, or rivals for those like another (default: all)",
        "all or rivals",
        choices=("all", "rivals"),
    ),
    Option(
        "decorators",
        "home-made tool decorators, base classes and constructors, as name=framework",
        "a list of name=framework, such as my_tool=fastmcp",
        lambda value: _pairs(value, r"[\w.]+=[\w-]+"),
    ),
    Option(
        "functions",
        "functions that are tools though no registration shows it, as pattern=framework",
        "a list of pattern=framework, such as shop.tools.*=fastmcp",
        lambda value: _pairs(value, r"[\w.*]+=[\w-]+"),
    ),
    Option(
        "injected",
        "names of parameters that the application supplies",
        "a list of parameter names",
        lambda value: frozenset(_listed(value, r"[^\W\d]\w*")),
    ),
    Option(
        "sdk_versions",
        "versions of SDKs, as fastmcp=2 or fastmcp=3.2.4 (default: the project's)",
        "a list of framework=version, such as fastmcp=2 or fastmcp=3.2.4",
        lambda value: _pairs(value, r"[\w-]+=\d[\w.]*"),
    ),
)
