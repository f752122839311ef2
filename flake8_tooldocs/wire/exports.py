"""From exported JSON, or a live object's data, to its tools."""

from __future__ import annotations

import json
from collections.abc import Hashable

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.frameworks.handwritten import (
    ENVELOPES,
    GEMINI_LISTS,
    SCHEMA_KEYS,
    Surroundings,
    read_definition,
)
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.data import Table, Value
from flake8_tooldocs.model.guidance import namespace_description, server_instructions
from flake8_tooldocs.model.limits import LimitExceeded
from flake8_tooldocs.model.request import toolsets_of
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Place, Tool
from flake8_tooldocs.syntax.json_positions import Node, parse_with_positions, raw_strings_of_json
from flake8_tooldocs.syntax.json_streams import require_documents, without_framing
from flake8_tooldocs.wire.saved_requests import saved_request

_LISTS = ("tools", "functions")
# What holds a request or a reply: JSON-RPC, a batch, a live session, or an SDK's options.
_WRAPPERS = tuple("result toolConfig config session setup body params request requests".split())
_CURSORS = ("nextCursor", "next_cursor")
_SERVER_INFO = ("serverInfo", "server_info")
_GREETING = frozenset({*_SERVER_INFO, "protocolVersion", "supportedVersions", "capabilities"})
_DEEPEST = 12


class NotAnExport(Exception):
    """A file cannot be read as tool definitions. The message gives the cause."""


def decode_export(content: bytes) -> str:
    """Return the JSON of a document, of JSON Lines or of server-sent events, each in its place."""
    try:
        limits.JSON_FILE.enforce(len(content))
        text = without_framing(content.decode(json.detect_encoding(content)))
        require_documents(text)
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at line {error.lineno}, column {error.colno}"
        raise NotAnExport(f"not valid JSON: {cause}") from None
    except UnicodeDecodeError as error:
        raise NotAnExport(f"not valid JSON: byte {error.start} is not {error.encoding}") from None
    except RecursionError:
        raise NotAnExport(f"nesting is past the limit of {limits.NESTING.most} levels") from None
    except (LimitExceeded, ValueError) as error:
        raise NotAnExport(str(error)) from None
    return text


def read_export(text: str, path: str, settings: Settings) -> Contents:
    """Read valid JSON: a tool, a list of tools, or requests and replies that hold one."""
    export = _Export(path, settings)
    export.read(parse_with_positions(text, path))
    contents = export.contents
    contents.toolsets += toolsets_of(each[0] for each in contents.tools)
    if not contents.tools and not contents.failures:
        if not (export.has_empty_list or contents.guidance):
            expected = "an Anthropic or OpenAI tool list, or an MCP tools/list reply"
            raise NotAnExport(f"no tools found; expected {expected}")
        contents.notices.append("it lists no tools")
    if export.has_more_pages:
        contents.notices.append(
            "the listing ends in nextCursor, so the server has more tools; save every page"
        )
    return contents


def read_data(data: Value, container: str, settings: Settings) -> Tool | None:
    """Read what is given as one definition, and stood under the key `container`."""
    return _read(data, _under(container)._replace(is_vouched_for=True), settings)


def _under(container: str) -> Surroundings:
    envelope = container if container in GEMINI_LISTS else ""
    return Surroundings(is_listed=container in _LISTS, envelope=envelope)


def _read(data: Value, around: Surroundings, settings: Settings) -> Tool | None:
    if not isinstance(data, Table):
        return None
    for key in ENVELOPES:
        if isinstance(inner := data.entries.get(key), Table) and "name" in inner.entries:
            data = Table(data.at, inner.entries, inner.key_positions)
            around = around._replace(envelope=key)
    return read_definition(data, around, settings.injected)


class _Export:
    """One pass over a file. Only definitions are converted, so a long message costs nothing."""

    def __init__(self, path: str, settings: Settings) -> None:
        self.contents = Contents()
        self.has_empty_list = self.has_more_pages = False
        self._path = path
        self._settings = settings
        self._server = ""
        self._is_modern = False
        self._listing = 0  # Each request is one, and so are all the pages of a reply.

    def read(
        self, node: Node, around: Surroundings = Surroundings(), namespace: str = "", depth: int = 0
    ) -> None:
        if depth > _DEEPEST:
            return
        if isinstance(node.content, list):
            if full := list(filter(_is_full_definition, node.content)):  # They vouch for the rest.
                is_served = around.is_served or all("inputSchema" in e.content for e in full)
                around = around._replace(is_listed=True, is_vouched_for=True, is_served=is_served)
            for item in node.content:
                self.read(item, around, namespace, depth + 1)
        elif _is_definition(node, around):
            self._define(node, around, (self._path, self._listing, namespace))
        elif isinstance(node.content, dict):
            self._read_holder(node, node.content, around, depth + 1)

    def _define(self, node: Node, around: Surroundings, group: Hashable) -> None:
        with self.contents.containing(node.at, raw_strings=raw_strings_of_json(node)):
            if tool := _read(node.value(), around, self._settings):
                served = tool.served and tool.served._replace(
                    server=self._server, is_modern=self._is_modern
                )
                place = Place(frozenset({group}))
                self.contents.tools.append([tool.altered(place=place, served=served)])

    def _read_holder(
        self, node: Node, entries: dict[str, Node], around: Surroundings, depth: int
    ) -> None:
        is_namespace = node.string("type") == "namespace"
        namespace = node.string("name") if is_namespace else ""
        for key in filter(entries.__contains__, _SERVER_INFO):
            self._server = entries[key].string("name")
        lists, earlier = [key for key in _LISTS if key in entries], len(self.contents.tools)
        self._is_modern = "resultType" in entries
        is_verbatim = around.is_verbatim or _is_our_export(entries)
        is_served = around.is_served or is_verbatim or not entries.keys().isdisjoint(_CURSORS)
        for key in filter(entries.__contains__, (*_LISTS, *GEMINI_LISTS)):
            self.has_empty_list |= entries[key].content == []
            inside = _under(key)._replace(is_served=is_served, is_verbatim=is_verbatim)
            self.read(entries[key], inside, namespace, depth)
        for key in filter(entries.__contains__, _WRAPPERS):
            is_reply = key == "result" and "jsonrpc" in entries
            self.read(
                entries[key], Surroundings(is_served=is_reply, is_verbatim=is_reply), "", depth
            )
        self._read_guidance(node, entries, is_namespace)
        tools = [each[0] for each in self.contents.tools[earlier:]]
        self.contents.requests += filter(None, [saved_request(node, entries, tools)])
        if lists and not is_namespace:
            self.has_more_pages = any(map(node.string, _CURSORS))
            self._listing += not self.has_more_pages

    def _read_guidance(self, node: Node, entries: dict[str, Node], is_namespace: bool) -> None:
        written = entries.get("description" if is_namespace else "instructions")
        if not written or not (is_namespace or _is_from_server(entries)):
            return
        label = "this description" if is_namespace else "the server's instructions"
        with self.contents.containing(written.at, label, raw_strings_of_json(written)):
            if isinstance(text := written.value(), Text):
                self.contents.guidance.append(
                    namespace_description(text, node.start, node.string("name"))
                    if is_namespace
                    else server_instructions(text, node.start, self._server)
                )


def _is_full_definition(node: Node) -> bool:
    if not isinstance(node.content, dict):
        return False
    if any(node.content[key].string("name") for key in ENVELOPES if key in node.content):
        return True
    is_tagged = node.string("type") in ("function", "custom") and "description" in node.content
    return "name" in node.content and (is_tagged or not node.content.keys().isdisjoint(SCHEMA_KEYS))


def _is_definition(node: Node, around: Surroundings) -> bool:
    """Tell a definition from what holds some, whichever other keys it has."""
    if not isinstance(node.content, dict) or node.string("type") == "namespace":
        return False
    is_in_list = around.is_listed or bool(around.envelope)
    is_bare = is_in_list and "name" in node.content and "tools" not in node.content
    return is_bare or _is_full_definition(node)


def _is_our_export(entries: dict[str, Node]) -> bool:
    """`show --format mcp` saves a server's tools as they came, under no more than its name."""
    info = entries["serverInfo"].content if "serverInfo" in entries else None
    return isinstance(info, dict) and [*info] == ["name"]


def _is_from_server(entries: dict[str, Node]) -> bool:
    """A request to a model may have `instructions` too, and those are its system prompt."""
    listed = entries["tools"].content if "tools" in entries else ()
    tools = (each.content for each in listed if isinstance(each, Node))
    return not _GREETING.isdisjoint(entries) or any("inputSchema" in each for each in tools)
