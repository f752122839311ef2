"""The options, declared once for flake8, the command and the API.

flake8 imports this on every run, so it imports nothing else of ours.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple


class BadSetting(ValueError):
    """An option's value is not one that it accepts. The message is one line."""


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
    convert: Callable[[Any], Any]

    @property
    def name(self) -> str:
        return f"tooldocs-{self.field.replace('_', '-')}"

    def read(self, value: object) -> Any:
        try:
            return self.convert(value)
        except (TypeError, ValueError):
            raise BadSetting(f"{self.name} takes {self.accepts}, not {value!r}") from None


def _count(value: object) -> int:
    number = int(str(value))
    if number < 1:
        raise ValueError
    return number


def _one_of(value: object, *choices: str) -> object:
    if value not in choices:
        raise ValueError
    return value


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
        lambda value: _one_of(value, "all", "rivals"),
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
