"""Results as a SARIF 2.1.0 log."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from flake8_tooldocs import __version__
from flake8_tooldocs.render.fingerprints import line_hashes
from flake8_tooldocs.render.results import Reported, Result, repository_path, rule_of
from flake8_tooldocs.rules.levels import level_of

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_Object = dict[str, Any]


def sarif_log(results: Sequence[Result]) -> _Object:
    entries = [entry for result in results for entry in result.entries]
    codes = sorted({entry.code for entry in entries})
    notifications = [
        {"level": level, "message": _message(f"{result.name}: {text}")}
        for result in results
        for level, texts in (("error", result.unread), ("note", result.notices))
        for text in texts
    ]
    invocation = {
        "executionSuccessful": not any(result.unread for result in results),
        "toolExecutionNotifications": notifications,
    }
    driver = {"name": "tooldocs", "version": __version__, "rules": list(map(_rule, codes))}
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(entry, codes.index(entry.code), hashes.get(entry.saved_line or 0))
            for result in results
            for hashes in [_hashes(result)]
            for entry in result.entries
        ],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str) -> _Object:
    described = {"id": code, "defaultConfiguration": {"level": level_of(code)}}
    if rule := rule_of(code):
        _, summary, explanation, *_ = rule.plain_page.split("\n\n")
        explanation = explanation.removeprefix("Bad:")
        return described | {
            "name": rule.name,
            "shortDescription": {"text": summary},
            "fullDescription": {"text": " ".join(f"{summary} {explanation}".split())},
            "help": {"text": rule.plain_page},
        }
    text = {"text": f"{code} is a finding of flake8, or of another of its plugins."}
    return described | dict.fromkeys(("shortDescription", "fullDescription", "help"), text)


def _hashes(result: Result) -> dict[int, str]:
    lines = {entry.saved_line for entry in result.entries if entry.saved_line}
    if not lines or not os.path.isfile(result.name):
        return {}
    return line_hashes(Path(result.name).read_bytes().decode(errors="replace"), lines)


def _region(entry: Reported) -> _Object:
    line = entry.saved_line or 1
    column = 1 if entry.cell else max(entry.column, 1)
    end_line, end_column = max(entry.end or (0, 0), (line, column + 1))
    return {"startLine": line, "startColumn": column, "endLine": end_line, "endColumn": end_column}


def _result(entry: Reported, rule_index: int, line_hash: str | None) -> _Object:
    location: _Object = {}
    if entry.has_file:
        location["physicalLocation"] = {
            "artifactLocation": {"uri": _uri(entry.name)},
            "region": _region(entry),
        }
    if entry.tool or not location:
        location["logicalLocations"] = [{"name": entry.tool or entry.name, "kind": "function"}]
    in_cell = f"cell {entry.cell}, line {entry.line}: " if entry.cell else ""
    return {
        "ruleId": entry.code,
        "ruleIndex": rule_index,
        "level": entry.level,
        "message": _message(in_cell + entry.message),
        "locations": [location],
        **({"partialFingerprints": {"primaryLocationLineHash": line_hash}} if line_hash else {}),
    }


def _uri(name: str) -> str:
    path = repository_path(name)
    return (
        Path(path).as_uri() if Path(path).is_absolute() else quote(path, errors="surrogateescape")
    )


def _message(text: str) -> _Object:
    """Even plain text has links and numbered placeholders, which a user's words must not become."""
    if "](" in text:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": re.sub(r"\{\d+\}", r"{\g<0>}", text)}
