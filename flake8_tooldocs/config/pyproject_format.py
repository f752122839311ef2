"""The keys of `[tool.tooldocs]` and their types. This is version 1 of a format that users store."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from flake8_tooldocs.config.settings import OPTIONS, BadSetting, Option, Settings, did_you_mean

if sys.version_info >= (3, 11):
    from tomllib import loads
else:
    from tomli import loads

_OPTIONS = {option.name.removeprefix("tooldocs-"): option for option in OPTIONS}
_KEYS = (*_OPTIONS, "extend-select", "extend-ignore", "extend-exclude", "per-file-ignores")


def read_fields(path: Path) -> dict[str, Any] | None:
    """Return the fields of a file's Table, or None if it has none."""
    try:
        tools = loads(path.read_text(encoding="utf-8-sig")).get("tool")
    except OSError as error:
        raise BadSetting(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise BadSetting(f"{path}: TOML must be saved as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise BadSetting(f"{path}: does not parse: {error}") from None
    if not isinstance(tools, dict):
        return None
    for other in tools.keys() & {"flake8-tooldocs", "flake8_tooldocs"}:
        raise BadSetting(f"{path}: [tool.{other}] is not read; did you mean [tool.tooldocs]?")
    try:
        return _fields(tools["tooldocs"]) if "tooldocs" in tools else None
    except BadSetting as error:
        raise error.in_table(path) from None


def _fields(table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise BadSetting("a single table is expected")
    for key in (key for key in table if key not in _KEYS):
        meant = key.removeprefix("tooldocs-")
        hint = did_you_mean(f"extend-{meant}" if f"extend-{meant}" in _KEYS else meant, _KEYS)
        raise BadSetting(f"{key!r} is not a key{hint or '; the keys are ' + ', '.join(_KEYS)}")
    given = {_OPTIONS[key]: value for key, value in table.items() if key in _OPTIONS}
    excluded = _strings("extend-exclude", table.get("extend-exclude", []))
    return {
        "options": {option.field: _value(option, value) for option, value in given.items()},
        "extend_select": _codes("extend-select", table.get("extend-select", [])),
        "extend_ignore": _codes("extend-ignore", table.get("extend-ignore", [])),
        "extend_exclude": [_pattern("extend-exclude", each) for each in excluded],
        "per_file_ignores": {
            _pattern("per-file-ignores", pattern): _codes("per-file-ignores", codes)
            for pattern, codes in _by_file(table.get("per-file-ignores", {})).items()
        },
    }


def _value(option: Option, value: object) -> object:
    key = option.name.removeprefix("tooldocs-")
    default = Settings._field_defaults[option.field]
    refusal = f"{key} takes {option.accepts}, not {value!r}"
    if isinstance(default, int) and isinstance(value, str) and value.isdecimal():
        raise BadSetting(f"{refusal}; did you mean {value}, without quotes?")
    if isinstance(value, dict):
        value = dict(_flattened(value))
        if any(isinstance(each, float) for each in value.values()):  # 3.10 would be read as 3.1.
            raise BadSetting(f"{refusal}; did you mean a version in quotes?")
    return option.read(value)


def _flattened(table: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """TOML reads a dotted name without quotes as tables inside tables."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{key}.{inner}", each) for inner, each in _flattened(value))
        else:
            yield key, value


def _by_file(value: object) -> dict[str, object]:
    if isinstance(value, dict):
        return dict(_flattened(value))
    # As flake8 has it: "tests/*:TD101,TD401".
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    entry = r"([^\s:,]+)\s*:\s*((?:[A-Z]+\d*(?:[,\s]+|$))+)"
    if not isinstance(value, (str, list)) or re.sub(entry, "", text).strip():
        raise BadSetting(
            f'per-file-ignores takes a table such as {{"tests/*" = ["TD"]}}, not {value!r}'
        )
    found: dict[str, object] = {}
    for pattern, codes in re.findall(entry, text):
        found[pattern] = f"{found.get(pattern, '')} {codes}"
    return found


def _strings(key: str, value: object) -> list[str]:
    if isinstance(value, str):
        return value.replace(",", " ").split()
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise BadSetting(f"{key} takes a list of strings, not {value!r}")
    return value


def _codes(key: str, value: object) -> list[str]:
    """Other plugins' codes are passed over, so that a list can be copied from flake8's."""
    codes = _strings(key, value)
    for code in codes:
        if code == "ALL" or not re.fullmatch(r"[A-Z]+[0-9]*", code):
            digits = re.fullmatch(r"(?i)(?:td)?[ -]?([0-9]{1,3})", code)
            hint = f"; did you mean 'TD{digits[1]}'?" if digits else ""
            raise BadSetting(f"{key} takes codes such as TD401 or TD9, not {code!r}{hint}")
    return [code for code in codes if code.startswith("TD")]


def _pattern(key: str, pattern: str) -> str:
    if re.search(r"^!|\{.*,.*\}", pattern):  # Ruff has these, and they would match nothing.
        raise BadSetting(f"{key} takes patterns without '!' and braces, not {pattern!r}")
    return pattern
