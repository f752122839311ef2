"""Giving a listed tool the positions of its source, so that the rules report there."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.inputs.live.search import TextSearch
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.data import Items, Table, Value
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import GAP, MaybeText, Text, whole
from flake8_tooldocs.model.tool import Parameter, Role, Tool
from flake8_tooldocs.wire.definitions import description_of, string_of, unknown_parts
from flake8_tooldocs.wire.listings import Builder


class Placer(Builder):
    """Builds each listed tool on its twin, which is the tool that we read from source.

    What has no twin is searched for by its words. What is not found stays in the listing.
    """

    def __init__(
        self,
        settings: Settings,
        server: str,
        listed: Contents,
        read: Sequence[Tool],
        files: Mapping[str, str],
    ) -> None:
        super().__init__(settings, server)
        self._search = TextSearch(files, _wanted(listed))
        self._by_name: dict[str | None, list[Tool]] = defaultdict(list)
        self._by_text: dict[str, list[Tool]] = defaultdict(list)
        listed_names = {whole(tools[0].name) for tools in listed.tools}
        for tool in sorted(read, key=lambda each: each.role is not Role.TOOL):
            self._by_name[whole(tool.name)].append(tool)
            if whole(tool.name) not in listed_names and _words(tool.description):
                self._by_text[_words(tool.description)].append(tool)

    def tool(self, written: Table) -> Tool:
        live = super().tool(written)
        twin = self._take_twin(live)
        own, near = (twin.description, twin.at) if twin else (None, None)
        description = _located(self._search, live.description, own, near)
        at = twin.at if twin else self._declaration(live, description)
        if at is None:
            return live
        description = description or _located(self._search, live.description, None, at)
        known = {"description": description} if description else {}
        placed = super().tool(_Mover(self._search, live, twin).table(written, None, at, known))
        return _with_knowledge_of(twin, placed) if twin else placed

    def instructions(self, text: Text, at: Position) -> Tool:
        found = self._search.text(text.value)
        return super().instructions(found or text, found.at if found else at)

    def _take_twin(self, live: Tool) -> Tool | None:
        """Match by name, or else by description: a mount or a wrapper may have renamed it."""
        name, words = whole(live.name) or "", _words(live.description)
        if namesakes := self._by_name.get(name):
            twin = next((t for t in namesakes if _words(t.description) == words), namesakes[0])
            namesakes.remove(twin)  # A second tool of the name is written somewhere else.
            return twin
        alike = self._by_text.get(words, [])
        renamed = (t for t in alike if (string_of(t.name) or "").replace(GAP, "") in name)
        return next(renamed, alike[0] if len(alike) == 1 else None)

    def _declaration(self, live: Tool, description: Text | None) -> Position | None:
        near = description.position(0) if description else None
        return self._search.name(whole(live.name) or "", near) or near


class _Mover:
    """Copies one definition, part by part, to the places of its twin's parts."""

    def __init__(self, search: TextSearch, live: Tool, twin: Tool | None) -> None:
        self._search = search
        theirs = {each.path: each for each in twin.all_parameters} if twin else {}
        # By path, since the listing may refer to a model that we have inlined.
        self._parameters: dict[Table, Parameter | None] = {
            each.schema.table: theirs.get(each.path) for each in live.all_parameters
        }
        self._counterparts: dict[Table, Value] = {}
        if twin:
            self._counterparts[live.schema.table] = twin.schema.table
        for each in live.all_parameters:
            if other := theirs.get(each.path):
                self._counterparts.setdefault(each.owner.table, other.owner.table)

    def table(self, live: Table, other: Value, at: Position, known: Mapping[str, Value]) -> Table:
        other = self._counterparts.get(live, other)
        twin = other if isinstance(other, Table) else Table(at, {})
        entries, positions = {}, {}
        for key, value in live.entries.items():
            positions[key] = where = twin.key_positions.get(key, at)
            written = twin.entries.get(key)
            if key in known:
                entries[key] = known[key]
            elif isinstance(value, Table) and value in self._parameters:
                positions[key], entries[key] = self._parameter(value, at)
            elif key == "description" and (text := _located(self._search, value, written, at)):
                entries[key] = text
            else:
                entries[key] = self._value(value, written, where)
        return Table(at, entries, positions)

    def _parameter(self, live: Table, owner_at: Position) -> tuple[Position, Table]:
        twin = self._parameters[live]
        at = twin.at if twin else owner_at
        text = _located(self._search, live.get("description"), twin and twin.description, at)
        if text and not twin:
            at = text.position(0)
        known = {"description": text} if text else {}
        return at, self.table(live, twin and twin.schema.table, at, known)

    def _value(self, live: Value, other: Value, at: Position) -> Value:
        if isinstance(live, Table):
            return self.table(live, other, at, {})
        if isinstance(live, Items):
            others = dict(enumerate(other.values)) if isinstance(other, Items) else {}
            return Items(at, [self._value(v, others.get(i), at) for i, v in enumerate(live.values)])
        if isinstance(live, Text):
            is_same = isinstance(other, Text) and other.value == live.value
            return other if is_same else Text.placed(live.value, at)
        return live


def _located(search: TextSearch, live: Value, written: Value, near: Position | None) -> Text | None:
    """Return a listed text with the positions of its source, if that can be found."""
    if not isinstance(live, Text) or live.is_blank:
        return None
    if isinstance(written, Text) and _words(written) == _words(live):
        return _rewritten(written, live)
    found = search.text(live.value, near)
    if found is None and isinstance(written, Text) and not written.is_blank:
        return _rewritten(written, live)
    return found


def _with_knowledge_of(twin: Tool, placed: Tool) -> Tool:
    """Where the source tells the same story, it also tells why, and what its SDK offers.

    The findings then are those of a run on the source alone, which its noqa comments name.
    """
    if unknown_parts(twin) or _texts(twin) != _texts(placed):
        return placed.altered(advice=twin.advice, plumbing=twin.plumbing)
    return twin.altered(
        name=twin.name if whole(twin.name) == whole(placed.name) else placed.name,
        schema=placed.schema,
        role=placed.role,
        vendor=placed.vendor,
        place=placed.place,
        served=placed.served,
        definition=placed.definition,
        refusals=(),  # It was listed, so nothing raised.
    )


def _texts(tool: Tool) -> tuple[list[str], dict[str, str]]:
    parameters = {each.path: _words(each.description) for each in tool.all_parameters}
    return (description_of(tool) or "").split(), parameters


def _words(text: MaybeText) -> str:
    return " ".join((string_of(text) or "").split())


def _rewritten(written: Text, live: Text) -> Text:
    """Give a listed text, all of which is known, the positions of a written one."""
    aligned = written.derive(live.value)
    return Text(aligned.value, aligned.position, root=aligned.root)


def _wanted(listed: Contents) -> Iterator[str]:
    for tool in (*(tools[0] for tools in listed.tools), *listed.guidance):
        yield whole(tool.name) or ""
        yield from (text.value for text, _ in tool.written)
