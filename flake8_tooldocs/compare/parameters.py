"""The differences between two input schemas, and which of them break callers."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterator, Sequence

from flake8_tooldocs.compare.accepted import (
    Keywords,
    choices_of,
    covers,
    is_tighter,
    spelled,
    types_of,
)
from flake8_tooldocs.compare.changes import Absent, Change, canonical, text_changes, value_changes
from flake8_tooldocs.compare.pairing import pair_by
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.tool import Parameter, Tool, fields_of
from flake8_tooldocs.model.unknown import Unknown

# The fields of one object. A union of models has several.
_Form = dict[str, Parameter]


def parameter_changes(old: Tool | None, new: Tool) -> Iterator[Change]:
    comparison = _Comparison(old.parameter_doubt if old else None, new.parameter_doubt)
    if old is None:
        for parameter in new.parameters:
            yield from comparison.added(parameter, is_asked=False)
        return
    before, after = (tool.schema.table.entries.get("description") for tool in (old, new))
    yield from text_changes("schema description", before, after)
    yield from _keyword_changes(old.schema, new.schema, "")
    yield from comparison.fields(old.schema, new.schema)


def schema_changes(old: Schema, new: Schema) -> Iterator[Change]:
    """Compare two schemas of any type."""
    return _Comparison(None, None).values(old, new)


class _Comparison:
    def __init__(self, old_doubt: Unknown | None, new_doubt: Unknown | None) -> None:
        self._doubts = old_doubt, new_doubt
        # A model that is used twice, or that contains itself, is compared once.
        self._seen: set[Hashable] = set()

    def fields(self, old: Schema, new: Schema) -> Iterator[Change]:
        before, after = _forms(old), _forms(new)
        if not self._is_first(*(_identity(form) for form in before), None, *map(_identity, after)):
            return
        if _is_cut_short(old) or _is_cut_short(new):
            return
        doubts = [_doubt(*each) for each in zip((old, new), self._doubts)]
        pairs, gone, come = pair_by(before or [{}], after or [{}], [_tags, frozenset, lambda _: 0])
        # An object with no listed fields takes any.
        is_free = bool(new.path) and not after
        for was, now in pairs:
            for name in (name for name in was if name not in now):
                breaks = "" if doubts[1] or is_free else "removed"
                yield _whole(was[name], is_new=False)._replace(breaks=breaks, doubt=doubts[1])
            for name, parameter in now.items():
                if name in was:
                    yield from self._kept(was[name], parameter)
                elif doubts[0]:
                    yield _whole(parameter, is_new=True)._replace(doubt=doubts[0])
                else:
                    yield from self.added(parameter, is_asked=bool(before) or _is_object(old))
        for form in gone:
            breaks = "" if doubts[1] else "no longer takes one of its forms"
            yield Change("form", _outline(form), Absent, new.path, breaks, doubts[1])
        for form in come:
            yield Change("form", Absent, _outline(form), new.path, doubt=doubts[0])

    def added(self, parameter: Parameter, *, is_asked: bool) -> Iterator[Change]:
        """`is_asked` is set if callers already send the object that it belongs to."""
        breaks = "is new and required" if is_asked and parameter.required else ""
        yield _whole(parameter, is_new=True)._replace(breaks=breaks)
        if not isinstance(parameter.description, Unknown):
            yield from text_changes("description", None, parameter.description, parameter.path)
        for form in _forms(parameter.schema):
            if self._is_first(_identity(form)):
                for field in form.values():
                    yield from self.added(field, is_asked=False)

    def _kept(self, old: Parameter, new: Parameter) -> Iterator[Change]:
        if None not in (old.required, new.required) and old.required != new.required:
            breaks = "is now required" if new.required else ""
            yield Change("required", old.required, new.required, new.path, breaks)
        yield from self.values(old.schema, new.schema)

    def values(self, old: Schema, new: Schema) -> Iterator[Change]:
        yield from _type_changes(old, new, new.path)
        yield from _choice_changes(old, new, new.path)
        yield from _keyword_changes(old, new, new.path)
        before, after = (each.description(with_items=True) for each in (old, new))
        yield from text_changes("description", before, after, new.path)
        yield from self.fields(old, new)
        for was, now in zip(_members(old), _members(new)):
            yield from _choice_changes(was, now, now.path)
            yield from _keyword_changes(was, now, now.path)
            yield from self.fields(was, now)

    def _is_first(self, *key: Hashable) -> bool:
        is_first = key not in self._seen or not any(key)
        self._seen.add(key)
        return is_first


def _type_changes(old: Schema, new: Schema, path: str) -> Iterator[Change]:
    before, after = types_of(old), types_of(new)
    was, now = (each if isinstance(each, Unknown) else spelled(each) for each in (before, after))
    for change in value_changes("type", was, now, path):
        if isinstance(before, list) and isinstance(after, list):
            if not all(covers(after, each) for each in before):
                how = "a narrower" if all(covers(before, each) for each in after) else "another"
                change = change._replace(breaks=f"has {how} type")
        yield change


def _choice_changes(old: Schema, new: Schema, path: str) -> Iterator[Change]:
    before, after = choices_of(old), choices_of(new)
    if not (isinstance(before, list) and isinstance(after, list)):
        for change in value_changes("choices", before, after, path):
            yield change._replace(breaks="has fewer choices" if change.kind == "added" else "")
    elif (was := set(map(canonical, before))) != (now := set(map(canonical, after))):
        yield Change("choices", before, after, path, "has fewer choices" if was - now else "")


def _keyword_changes(old: Schema, new: Schema, path: str) -> Iterator[Change]:
    before, after = Keywords(old), Keywords(new)
    is_whole = all("number" not in form.types for form in new.forms(with_items=True))
    for name in dict.fromkeys([*before, *after]):
        for change in value_changes(name, before[name], after[name], path):
            breaks = not change.doubt and is_tighter(name, before, after, is_whole=is_whole)
            yield change._replace(breaks="has a tighter limit" if breaks else "")


def _whole(parameter: Parameter, *, is_new: bool) -> Change:
    """Return the coming or going of a parameter, with what is known of it."""
    types, keywords = types_of(parameter.schema), Keywords(parameter.schema)
    facts = {
        "type": types if isinstance(types, Unknown) else spelled(types),
        "required": Absent if parameter.required is None else parameter.required,
        "choices": choices_of(parameter.schema),
        **{name: keywords[name] for name in keywords},
    }
    known = {k: v for k, v in facts.items() if v is not Absent and not isinstance(v, Unknown)}
    old, new = (Absent, known) if is_new else (known, Absent)
    return Change("parameter", old, new, parameter.path)


def _forms(schema: Schema) -> list[_Form]:
    forms: dict[Table | None, _Form] = {}
    is_one = any("allOf" in form.table.entries for form in schema.forms(with_items=True))
    for field in fields_of(schema):
        forms.setdefault(None if is_one else field.owner.table, {})[field.name] = field
    return list(forms.values())


def _members(schema: Schema) -> Iterator[Schema]:
    """Yield the schemas of a tuple's places, and of a mapping's values."""
    for form in schema.forms(with_items=True):
        for index, place in enumerate(form.nested("prefixItems")):
            yield place._replace(path=f"{form.path}[{index}]")
        if "additionalProperties" in form.table.entries:
            values = form.nested("additionalProperties")
            yield from (each._replace(path=f"{form.path}.*") for each in values)


def _identity(form: _Form) -> Hashable:
    return next(iter(form.values())).owner.table.entries["properties"]


def _tags(form: _Form) -> tuple[str, ...] | None:
    """Return the fields with one possible value, which tell the members of a union apart."""
    choices = ((name, choices_of(field.schema)) for name, field in sorted(form.items()))
    only = ((name, each[0]) for name, each in choices if isinstance(each, list) and len(each) == 1)
    return tuple(f"{name}={json.dumps(each, ensure_ascii=False)}" for name, each in only) or None


def _outline(form: _Form) -> Sequence[str]:
    return list(_tags(form) or form)


def _is_object(schema: Schema) -> bool:
    types = types_of(schema)
    return not schema.path or isinstance(types, list) and any("object" in each for each in types)


def _is_cut_short(schema: Schema) -> bool:
    """Tell whether inlining a model that contains itself stopped here."""
    return any(form.table.model and form.is_reference for form in schema.forms(with_items=True))


def _shaping(form: Schema) -> Sequence[str]:
    return ["properties"] if "properties" in form.table.entries else ["properties", "type"]


def _doubt(schema: Schema, own: Unknown | None) -> str:
    """Say why a schema may have more fields than we see."""
    forms = schema.forms(with_items=True)
    tables = (form.table.get(key) for form in forms for key in _shaping(form))
    doubts = (*([] if schema.path else [own]), *(getattr(each, "rest", each) for each in tables))
    return next((each.reason for each in doubts if isinstance(each, Unknown)), "")
