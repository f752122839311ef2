"""The differences between two states of one tool."""

from __future__ import annotations

from collections.abc import Iterator, Set

from flake8_tooldocs.compare.changes import (
    Absent,
    Change,
    canonical,
    known_or_not,
    text_changes,
    value_changes,
)
from flake8_tooldocs.compare.outputs import output_changes, output_of
from flake8_tooldocs.compare.parameters import parameter_changes
from flake8_tooldocs.model.data import Table, is_known
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.rules.secrecy import Redactor
from flake8_tooldocs.wire.definitions import description_of, omissions, without_secrets
from flake8_tooldocs.wire.schemas import input_schema

# A custom tool's grammar, Gemini's description of a result, and when the model is shown a tool.
_ALSO_SENT = (
    *("format", "response", "response_json_schema", "responseJsonSchema"),
    *("defer_loading", "allowed_callers"),
)


def tool_changes(old: Tool | None, new: Tool, servers: Set[str] = frozenset()) -> list[Change]:
    """With no old state, all that the new one has is added. No change holds a secret.

    A move counts only between `servers`, which both sides have: others were renamed or merged.
    """
    found = [*_text_changes(old, new)]
    if old:
        found = [*_name_changes(old, new), *found, *_setting_changes(old, new)]
        if {server_of(old), server_of(new)} <= servers:
            found += value_changes("server", server_of(old), server_of(new))
    found += parameter_changes(old, new)
    found += output_changes(old, new) if old else ()
    if old and not found:
        found += _spelling_changes(old, new)
    hide = Redactor(*(each for tool in (old, new) if tool and found for each in _parts(tool)))
    return [Change(*without_secrets(list(change), hide)) for change in found]


def newly_lost(old: Tool, new: Tool) -> list[str]:
    """Return the prose that is written for a tool and does not arrive, unless that was so."""
    before, after = (
        [" ".join(each.text.value.split()) for each in tool.dropped if each.is_prose]
        for tool in (old, new)
    )
    return [Redactor(old, new)(text) for text in after if text not in before]


def is_wholly_known(tool: Tool) -> bool:
    hints = (tool.served.annotations, tool.served.title) if tool.served else ()
    return all(map(is_known, hints)) and not any(map(omissions, _parts(tool)))


def _parts(tool: Tool) -> Iterator[Tool]:
    """Yield all that a diff may quote. The output schema comes as if it were a tool's input."""
    yield from tool.family()
    if output := output_of(tool):
        yield tool.altered(schema=output)


def server_of(tool: Tool) -> str:
    return tool.served.server if tool.served else ""


def _name_changes(old: Tool, new: Tool) -> Iterator[Change]:
    if new.role is not Role.GUIDANCE:
        before, after = known_or_not(old.name), known_or_not(new.name)
        for change in value_changes("name", before, after):
            yield change._replace(breaks="" if change.doubt else "is renamed")


def _text_changes(old: Tool | None, new: Tool) -> Iterator[Change]:
    before, after = _texts(old) if old else {}, _texts(new)
    for part in dict.fromkeys([*after, *before]):
        if old or not isinstance(after[part], Unknown):
            yield from text_changes(part, before.get(part), after.get(part))


def _texts(tool: Tool) -> dict[str, object]:
    is_unknown = isinstance(tool.description, Unknown)
    texts: dict[str, object] = {
        "description": tool.description if is_unknown else description_of(tool),
        "title": tool.served and tool.served.title,
        "postscript": tool.postscript,
    }
    for each in tool.family():
        if each.listing and each.role is not Role.METHOD:  # A class's listing has its methods.
            owner = "" if each is tool else f" of {whole(each.name)}"
            texts[f"listing{owner}"] = each.listing.detailed
    return texts


def _setting_changes(old: Tool, new: Tool) -> Iterator[Change]:
    yield from value_changes("strict", old.strict, new.strict)
    before, after = _other_values(old), _other_values(new)
    for name in dict.fromkeys([*before, *after]):
        yield from value_changes(name, before.get(name, Absent), after.get(name, Absent))
    if old.served and new.served:
        tables = (old.served.annotations, new.served.annotations)
        for name in dict.fromkeys(n for t in tables if isinstance(t, Table) for n in t.entries):
            hints = (known_or_not(served.hint(name)) for served in (old.served, new.served))
            was, now = (Absent if hint is None else hint for hint in hints)
            for change in value_changes(f"annotations.{name}", was, now):
                is_writing = name == "readOnlyHint" and was is True and not change.doubt
                yield change._replace(breaks="is no longer read-only" if is_writing else "")


def _other_values(tool: Tool) -> dict[str, object]:
    written = tool.definition.entries if tool.definition else {}
    values = [*tool.other_values, *((key, written.get(key)) for key in _ALSO_SENT)]
    return {name: known_or_not(value) for name, value in values if value is not None}


def _spelling_changes(old: Tool, new: Tool) -> Iterator[Change]:
    """Find what else the model is sent otherwise, such as titles and the names of models."""
    before, after = (dict(_leaves(input_schema(tool), "")) for tool in (old, new))
    was, now = (
        {path: each for path, each in ours.items() if theirs.get(path, Absent) != each}
        for ours, theirs in ((before, after), (after, before))
    )
    if was or now:
        yield Change("schema", was, now, is_cosmetic=True)


def _leaves(data: object, path: str) -> Iterator[tuple[str, object]]:
    """Leave out what moving code may change: the order of parameters, and indentation."""
    if isinstance(data, list) and path.endswith("required"):
        yield from [(path, sorted(data, key=canonical))] if data else ()
    elif isinstance(data, list) and any(isinstance(item, dict) for item in data):
        for index, item in enumerate(data):
            yield from _leaves(item, f"{path}[{index}]")
    elif isinstance(data, dict):
        for key, value in data.items():
            yield from _leaves(value, f"{path}.{key}" if path else key)
    else:
        yield path, " ".join(data.split()) if isinstance(data, str) else data
