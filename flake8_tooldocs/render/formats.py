"""The formats that programs read. Each is one document, even when there are no findings."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence

from flake8_tooldocs.prose.quoting import count, printable
from flake8_tooldocs.render.results import Result, repository_path
from flake8_tooldocs.render.sarif import sarif_log
from flake8_tooldocs.render.terminal import complain

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE = str.maketrans(_IN_MESSAGE)
_PROPERTY = str.maketrans({**_IN_MESSAGE, ":": "%3A", ",": "%2C"})


def _json(results: Sequence[Result]) -> Iterator[str]:
    objects = [
        {
            "path": entry.name if entry.has_file else None,
            "cell": entry.cell,
            "line": entry.line if entry.has_file else None,
            "column": entry.column if entry.has_file else None,
            "code": entry.code,
            "rule": entry.rule_name,
            "level": entry.level,
            "message": entry.message,
            "tool": entry.tool,
        }
        for result in results
        for entry in result.entries
    ]
    yield json.dumps(objects, indent=2)


def _sarif(results: Sequence[Result]) -> Iterator[str]:
    if placeless := sum(not entry.has_file for result in results for entry in result.entries):
        remedy = "give the PATH of the server's source"
        complain(f"code scanning will not show {count(placeless, 'result')} with no file; {remedy}")
    yield json.dumps(sarif_log(results), indent=2)


def _github(results: Sequence[Result]) -> Iterator[str]:
    """The log shows only a command's message, so that repeats the position."""
    for result in results:
        file = repository_path(result.name)
        for cause in result.unread:
            message = printable(f"{result.name}: {cause}")
            yield _command("error", message, file=file, title="Not checked")
        for entry in result.entries:
            place: dict[str, object] = {"file": file, "line": entry.saved_line or 1}
            if not entry.cell:
                place["col"] = entry.column
            title = f"{entry.code} {entry.rule_name or ''}".strip()
            yield _command(entry.level, str(entry), **place if entry.has_file else {}, title=title)


def _command(level: str, message: str, **properties: object) -> str:
    pairs = (f"{key}={str(value).translate(_PROPERTY)}" for key, value in properties.items())
    return f"::{level} {','.join(pairs)}::{message.translate(_MESSAGE)}"


FORMATS: dict[str, Callable[[Sequence[Result]], Iterator[str]]] = {
    "json": _json,
    "github": _github,
    "sarif": _sarif,
}
