"""Reading a JSON Schema, whether it was written by hand or derived from annotations."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from flake8_tooldocs.model.data import Items, Table, Value, is_known, plain
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.text import MaybeText, Text, is_absent
from flake8_tooldocs.model.unknown import Unknown

COMBINATORS = ("anyOf", "oneOf", "allOf")
# Gemini writes `ref` and `defs` without a dollar sign.
REFERENCES = ("$ref", "ref")
_LINKS = frozenset({*COMBINATORS, *REFERENCES, "items"})
_TYPING = frozenset(
    {*COMBINATORS, *REFERENCES, "$dynamicRef", "type", "enum", "const", "not", "if"}
)
_NAMED_SCHEMAS = ("properties", "$defs", "defs", "definitions")
NESTED_SCHEMAS = (*COMBINATORS, "items", "prefixItems", "additionalProperties")


class Schema(NamedTuple):
    table: Table
    root: Table
    at: Position  # The property that this describes, or the tool.
    path: str = ""  # That property's name, as "order.lines[].sku".

    @classmethod
    def of(cls, value: Value, at: Position) -> Schema:
        table = _as_table(value, at)
        return cls(table, table, at)

    @property
    def label(self) -> str:
        return repr(self.path) if self.path else "the input schema"

    @property
    def types(self) -> list[str]:
        """The declared types, or none unless all are known."""
        declared = self.table.get("type")
        if not is_known(declared):
            return []
        names = declared.values if isinstance(declared, Items) else [declared]
        # Gemini writes its types in capitals.
        return [name.value.lower() for name in names if isinstance(name, Text)]

    @property
    def is_untyped(self) -> bool:
        """Tell whether it certainly allows a value of any type."""
        keywords = map(in_camel_case, self.table.entries)
        return self.table.rest is None and _TYPING.isdisjoint(keywords)

    @property
    def has_unknown_properties(self) -> bool:
        tables = (form.table.get("properties") for form in self.forms(with_items=True))
        return any(isinstance(getattr(each, "rest", each), Unknown) for each in tables)

    @property
    def has_refused_null_default(self) -> bool:
        """Tell whether its default is null, which its type certainly excludes."""
        if self.table.entries.get("default", ...) is not None:
            return False
        for form in self.forms():
            table = form.table
            leads_on = form.referent or not table.entries.keys().isdisjoint(COMBINATORS)
            is_open = table.rest is not None or table.get("nullable") not in (None, False)
            choices = form.choices()
            is_closed = form.types or leads_on or choices and None not in choices
            if is_open or "null" in form.types or not is_closed:
                return False
        return True

    @property
    def is_reference(self) -> bool:
        return any(key in self.table.entries for key in REFERENCES)

    @property
    def referent(self) -> Schema | None:
        """The schema that a local `$ref` points to."""
        reference = next(filter(None, map(self.table.string, REFERENCES)), None)
        if reference is None or not reference.startswith("#"):
            return None
        target: Value = self.root
        for key in reference.split("/")[1:]:
            target = target.get(key) if isinstance(target, Table) else None
        return self._replace(table=target) if isinstance(target, Table) else None

    def nested(self, *keywords: str) -> Iterator[Schema]:
        for keyword in filter(self.table.entries.__contains__, keywords):
            value = self.table.entries[keyword]
            path = f"{self.path}[]" if keyword in ("items", "prefixItems") else self.path
            for item in [*value.values, value.rest] if isinstance(value, Items) else [value]:
                if isinstance(item, (Table, Unknown)):
                    yield Schema(_as_table(item, self.table.at), self.root, self.at, path)

    def named(self, keyword: str = "properties") -> Iterator[tuple[str, Schema]]:
        table = self.table.entries.get(keyword)
        if isinstance(table, Table):
            for name, value in table.entries.items():
                at = table.position_of(name)
                path = f"{self.path}.{name}" if self.path else name
                yield name, Schema(_as_table(value, at), self.root, at, path)

    def forms(self, *, with_items: bool = False) -> Iterable[Schema]:
        """Return this schema and those that stand for it through `$ref` or a combinator."""
        if _LINKS.isdisjoint(self.table.entries):
            return (self,)
        keywords = (*COMBINATORS, "items") if with_items else COMBINATORS
        return self._reach(lambda each: [*filter(None, [each.referent]), *each.nested(*keywords)])

    def walk(self) -> Iterator[Schema]:
        """Yield this schema and every one inside it, once each."""
        return self._reach(Schema._children)

    def _children(self) -> list[Schema]:
        named = [child for keyword in _NAMED_SCHEMAS for _, child in self.named(keyword)]
        return [*named, *self.nested(*NESTED_SCHEMAS)]

    def _reach(self, neighbours: Callable[[Schema], list[Schema]]) -> Iterator[Schema]:
        pending, seen = [self], set()
        while pending:
            schema = pending.pop()
            if schema.table not in seen:
                seen.add(schema.table)
                yield schema
                pending += reversed(neighbours(schema))

    def recursion(self) -> Schema | None:
        """Return a schema inside this one that contains itself."""
        from graphlib import CycleError, TopologicalSorter

        schemas = {schema.table: schema for schema in self.walk()}
        graph = {}
        for table, schema in schemas.items():
            if table.model and "$ref" in table.entries:  # Where inlining a model had to stop.
                return schema
            properties = (child for _, child in schema.named())
            inside = (*properties, *schema.nested(*NESTED_SCHEMAS), schema.referent)
            graph[table] = [child.table for child in inside if child]
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as cycle:
            return next(
                schemas[t] for t in cycle.args[1] if t in schemas and schemas[t].is_reference
            )
        return None

    def description(self, *, with_items: bool = False) -> MaybeText:
        """Return the first description that the model can find for this value."""
        found: MaybeText = None
        for form in self.forms(with_items=with_items):
            text = form.table.get("description")
            if isinstance(text, Text) and not text.is_blank:
                return text
            if isinstance(text, Items):
                text = Unknown("the description is a tuple")
            elif text is None and form.is_reference and form.referent is None:
                text = Unknown("a $ref that leads elsewhere")
            if isinstance(text, (Text, Unknown)) and is_absent(found):
                found = text
        return found

    def choices(self) -> list[object] | None:
        """Return every allowed value, or None unless the schema lists them all."""
        allowed: list[object] = []
        for form in self.forms(with_items=True):
            entries = form.table.entries
            listed = entries.get("enum")
            if "const" in entries:
                listed = Items(form.table.at, [entries["const"]])
            if isinstance(listed, Items) and is_known(listed):
                allowed += map(plain, listed.values)
            elif form.types == ["null"]:
                allowed.append(None)
            elif listed is not None or not (form.referent or entries.keys() & NESTED_SCHEMAS):
                return None
        return allowed if any(value is not None for value in allowed) else None


def in_camel_case(keyword: str) -> str:
    """Spell a keyword as on the wire. Google's SDKs also take `any_of` and `type_`."""
    return re.sub(r"(?<=\w)_(\w?)", lambda match: match[1].upper(), keyword)


def _as_table(value: Value, at: Position) -> Table:
    if isinstance(value, Table):
        return value
    return Table(at, {}, rest=value if isinstance(value, Unknown) else Unknown("not an object"))
