"""Checking a tool that is built at run time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.engine.judging import judge, once_each
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.data import from_plain
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.model.position import top_of
from flake8_tooldocs.model.raw_strings import raw_strings_of_data
from flake8_tooldocs.wire.exports import read_data

_TAKES = "check_tool takes a tool definition dict, an object with to_dict(), or an MCP Tool"


def check_tool(
    tool: object,
    *,
    ignore: Iterable[str] = (),
    extend_select: Iterable[str] = (),
    min_sentences: int | None = None,
    max_length: int | None = None,
    injected: Iterable[str] | None = None,
    when_not: str | None = None,
) -> list[Finding]:
    """Return a tool's findings, each with a `code` and a `message`.

    `ignore` takes codes or their prefixes, and `extend_select` switches opt-in rules on.
    The other settings are flake8's `tooldocs-` options. A bad one raises ValueError.
    """
    values = {
        "min_sentences": min_sentences,
        "max_length": max_length,
        "injected": injected,
        "when_not": when_not,
    }
    settings = Settings.parse(values, _codes(extend_select))
    definition, contents, at = _definition(tool), Contents(), top_of("")
    with contents.containing(at, raw_strings=raw_strings_of_data(definition, at)):
        if found := read_data(from_plain(definition, at), "tools", settings):
            contents.tools.append([found])
    if not contents.tools and not contents.failures:
        raise TypeError(f"{_TAKES}; this has no name with a description or a schema")
    ignored = _codes(ignore)
    findings = (
        problem.finding for problem in once_each(judge(contents, settings, names_tools=True))
    )
    return [finding for finding in findings if not finding.code.startswith(ignored)]


def _codes(codes: Iterable[str]) -> tuple[str, ...]:
    return tuple(codes.replace(",", " ").split() if isinstance(codes, str) else codes)


def _definition(tool: Any) -> Mapping[str, object]:
    if not isinstance(tool, (type, Mapping)):
        if callable(getattr(tool, "to_dict", None)):
            tool = tool.to_dict()
        elif hasattr(tool, "input_schema") or hasattr(tool, "inputSchema"):
            schema = getattr(tool, "input_schema", None) or getattr(tool, "inputSchema", {})
            tool = {key: getattr(tool, key, None) for key in ("name", "description")}
            tool["inputSchema"] = schema
    if not isinstance(tool, Mapping):
        raise TypeError(f"{_TAKES}, not {type(tool).__name__}")
    return tool
