"""A class that STATEK shows to an agent: its attributes, tags and methods."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.schema_tools import schema_tool
from flake8_tooldocs.frameworks.statek.access import HEADING, AccessRules, access_flaws, has_heading
from flake8_tooldocs.frameworks.statek.functions import read_function
from flake8_tooldocs.frameworks.statek.listings import (
    definition,
    description_lines,
    entry_line,
    method_listing,
    type_name,
)
from flake8_tooldocs.frameworks.statek.sections import Sections, read_sections
from flake8_tooldocs.frameworks.statek.variants import chosen, markup_flaws
from flake8_tooldocs.interpreter.values import Class, FunctionValue, Given, bare
from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.listing import Listing, Member
from flake8_tooldocs.model.text import MaybeText, Text, is_absent
from flake8_tooldocs.model.tool import Role, Tool, Written
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.annotations import Annotation, read_annotation
from flake8_tooldocs.signatures.bodies import attributes_set_in
from flake8_tooldocs.signatures.fields import as_description
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.models import Model, dataclass_field, own_docstring


class _Attribute(NamedTuple):
    member: Member
    type: str | None
    text: MaybeText


class _Method(NamedTuple):
    name: str
    function: Function
    definition: FunctionValue

    @property
    def is_listed(self) -> bool:
        return not self.function.has_decorator("property", "cached_property", "classmethod")


def is_marked(docstring: str) -> bool:
    return has_heading(docstring) or bool(re.search(r"VARIANTS/\w*:", docstring))


def classes_in(annotation: Annotation | None) -> list[Class]:
    """Return the first-party classes in an annotation, as in `list[Bed] | None`."""
    if annotation is None:
        return []

    def collect() -> list[Class]:
        own = [annotation.cls] if annotation.cls and annotation.cls.record != "enum" else []
        inner = () if annotation.symbol == "typing.Literal" else annotation.arguments
        nested = (cls for part in inner for cls in classes_in(read_annotation(part)))
        return list(dict.fromkeys([*own, *nested]))

    return annotation.written.once("exposed classes", collect, list)


def read_class(declaration: Declaration) -> Tool:
    cls = declaration.model
    assert cls
    ancestors = cls.lineage
    docstring = next(filter(None, map(own_docstring, ancestors)), Text.placed("", cls.at))
    sections, name = read_sections(docstring), Text.placed(cls.name, cls.at)
    access = AccessRules.read(sections.bodies.get(HEADING))
    attributes = _attributes(cls, ancestors, sections)
    allowed = (m for m in _members(ancestors) if m.is_listed and access.allows_anyone(m.name))
    texts = [
        sections.summary,
        sections.detail,
        *(a.text for a in attributes if isinstance(a.text, Text)),
    ]
    known = _member_names(cls, ancestors)
    names = None if known is None else known | {a.member.name for a in attributes}
    listing = Listing(
        f"{name.value}\n    {chosen(sections.summary).value}" if docstring.value else None,
        _detailed(name.value, sections, access, attributes, ancestors) if docstring.value else None,
        undescribed=[
            a.member
            for a in attributes
            if is_absent(a.text) and access.allows_anyone(a.member.name)
        ],
        doubt=next((a.text for a in attributes if isinstance(a.text, Unknown)), None),
        markup_flaws=markup_flaws(texts),
        access_flaws=list(access_flaws(docstring, sections.bodies.get(HEADING), names)),
    )
    return schema_tool("statek", cls.at, name, chosen(sections.summary), None).altered(
        role=Role.CLASS,
        docstring=docstring,
        written=[Written(docstring, True)],
        listing=listing,
        methods=[_read_method(method, declaration.settings) for method in allowed],
    )


def _read_method(method: _Method, settings: Settings) -> Tool:
    site = method.definition
    tool = read_function(Declaration(site, site.at, settings, function=method.function))
    return tool.altered(role=Role.METHOD)


def _members(ancestors: Sequence[Class]) -> list[_Method]:
    """Return the public functions in a class's body and its ancestors', oldest first."""
    found = {}
    for cls in reversed(ancestors):
        for name, member in cls.slots.items():
            function = Function(Given(cls.body, cls.node, bare(member)), is_bound=True)
            if function.definition and not str(name).startswith("_"):
                found[name] = _Method(str(name), function, function.definition)
    return list(found.values())


def _member_names(cls: Class, ancestors: Sequence[Class]) -> set[str] | None:
    names = {str(name) for each in ancestors for name in (*each.slots, *each.body.annotations)}
    names |= {name for each in ancestors for name in attributes_set_in(each)}
    bases = (getattr(base, "symbol", "?").partition(".")[0] for base in cls.foreign_bases)
    is_open = any(base not in ("abc", "typing", "builtins") for base in bases)
    return None if is_open or "__getattr__" in names else names


def _attributes(cls: Class, ancestors: Sequence[Class], sections: Sections) -> list[_Attribute]:
    found = {}
    for field in Model(cls, "dataclass", None).fields if cls.record == "dataclass" else ():
        arguments = dataclass_field(field.default)
        metadata = arguments.value("metadata") if arguments else None
        text = as_description(metadata.get("doc") if isinstance(metadata, Table) else metadata, cls)
        found[field.name] = _Attribute(
            Member(field.name, field.at, False), type_name(field.annotation), text
        )
    for getter in _members(ancestors):
        if getter.function.has_decorator("property"):
            text, returns = getter.function.docstring, getter.function.returns
            docstring = text if isinstance(text, Text) else None
            kind = type_name(returns) if returns else None
            member = Member(getter.name, getter.definition.at, True)
            found.setdefault(
                getter.name, _Attribute(member, kind, docstring and read_sections(docstring).result)
            )
    for item in sections.items["Attributes"]:
        found[item.name] = _Attribute(Member(item.name, item.text.at, False), item.type, item.text)
    return list(found.values())


def _detailed(
    name: str,
    sections: Sections,
    access: AccessRules,
    attributes: Sequence[_Attribute],
    ancestors: Sequence[Class],
) -> str | None:
    lines = description_lines(sections)
    tags = getattr(sections.bodies.get("Tags"), "value", "").split("\n")
    if tags := [f"    {tag.strip().partition(' - ')[0]}" for tag in tags if tag.strip()]:
        lines += ["", "Tags:", *tags]
    if shown := [attribute for attribute in attributes if access.allows(attribute.member.name)]:
        lines += "", "Attributes:"
        for member, kind, text in shown:
            lines.append(
                entry_line(
                    member.name, kind, chosen(text).value if isinstance(text, Text) else None
                )
            )
    parts = [definition(f"class {name}", lines)]
    for method in sorted(_members(ancestors), key=lambda method: method.name):
        function = method.function
        if method.is_listed and access.allows(method.name) and isinstance(function.docstring, Text):
            own = read_sections(function.docstring)
            if {item.name for item in own.items["Args"]} >= {a.name for a in function.named}:
                parts.append(textwrap.indent(method_listing(function, own), "    "))
    return "\n".join(parts) if lines else None
