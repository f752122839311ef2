"""A STATEK tool or method, in its native definition and its two listings."""

from __future__ import annotations


from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY
from flake8_tooldocs.frameworks.shared.converters import SCALAR_TYPES, publish_as, schema
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.frameworks.shared.function_tools import function_tool
from flake8_tooldocs.frameworks.shared.parameters import Published
from flake8_tooldocs.frameworks.statek.listings import brief_listing, detailed_listing
from flake8_tooldocs.frameworks.statek.sections import Sections, read_sections
from flake8_tooldocs.frameworks.statek.variants import chosen, markup_flaws
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.model.deviations import Advice, Ground, Refusal
from flake8_tooldocs.model.listing import Listing
from flake8_tooldocs.model.text import MaybeText, Text
from flake8_tooldocs.model.tool import Tool, Written
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.bodies import raises_error, returns_value
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.parameters import FunctionParameter
from flake8_tooldocs.signatures.typing_objects import Hint

_ADVICE = Advice(ARGS_ENTRY)
_DICTS = ("dict", "defaultdict", "ordereddict", "counter")
_ARRAYS = dict.fromkeys(("list", "tuple", "set", "frozenset"), "array")
_TYPES = {**SCALAR_TYPES, **_ARRAYS, "dict": "object", "none": "null"}


def read_function(declaration: Declaration, *, is_subtask: bool = False) -> Tool:
    function, docstring = declaration.function, declaration.function.docstring
    has_text = isinstance(docstring, Text) and not docstring.is_blank
    sections = read_sections(docstring) if isinstance(docstring, Text) and has_text else None
    parsed = _parse(sections) if sections else Parsed(docstring)
    named = [param for param in function.named if param.name not in ("self", "cls")]
    undocumented = [a for a in named if sections and a.name not in parsed.entries]
    description = parsed.description
    if undocumented and isinstance(docstring, Text):  # The native definition gives up parsing.
        description = docstring.derive(docstring.value.strip().partition("\n")[0].strip())
    published = [
        _publish(param, None if undocumented else parsed.entry(param.name))
        for param in function.named
        if not param.name.startswith("_")
    ]
    tool = function_tool(
        declaration,
        "statek",
        _ADVICE,
        name=function.name,
        description=description,
        parsed=parsed,
        parameters=published,
    )
    if is_subtask:
        tool = tool.with_added_parameter("id", "string")
    if not sections:
        return tool.altered(listing=Listing(None, None))
    listing = _listing(function, sections, is_subtask)
    documented = {item.name for item in sections.items["Args"] if item.text.value}
    tool = tool.altered(listing=listing, documented=tool.documented | documented)
    if undocumented:
        refused = f"to list a tool with no entry for {undocumented[0].name!r}"
        refusal = Refusal(undocumented[0].at, refused, ARGS_ENTRY, Ground.MISSING_ENTRY)
        return tool.altered(listing=listing._replace(brief=None, detailed=None)).having(refusal)
    if "VARIANTS/" not in getattr(docstring, "value", ""):
        return tool
    shown = [Written(chosen(text), True) for text in written_texts(sections)]
    return tool.altered(
        replaced=[text for text, _ in tool.written],  # Other variants are for other readers.
        written=[*shown, *(each for each in tool.written if not each.is_sent)],
    )


def written_texts(sections: Sections) -> list[Text]:
    """Return each text whose variant is chosen separately, and that some view shows."""
    entries = [item.text for heading in ("Args", "Raises") for item in sections.items[heading]]
    optional = filter(None, [sections.result, sections.example])
    return [sections.summary, sections.detail, *entries, *optional]


def _parse(sections: Sections) -> Parsed:
    entries = {item.name: chosen(item.text) for item in sections.items["Args"]}
    listed = [f"{item.name} {item.text.value}" for item in sections.items["Raises"]]
    listed += [body.value for heading, body in sections.bodies.items() if heading == "Returns"]
    listed += [text.value for text in written_texts(sections)]
    return Parsed(chosen(sections.summary), entries, listed)


def _publish(param: FunctionParameter, text: MaybeText) -> Published:
    """Its schema has a type for each parameter and nothing more."""
    kind = _type_of(param.hint.without_annotated()) if param.hint else "string"
    return publish_as(param, schema(param.at, type=kind), text)


def _type_of(hint: Hint) -> str | Unknown:
    hint = next(iter(hint.members), hint)
    if hint.kind == "unknown":
        return hint.doubt
    is_generic = hint.arguments or (hint.is_typings and hint.kind != "any")
    if is_generic:
        return "object" if hint.kind in _DICTS else "array"
    return _TYPES.get(hint.kind, "string")


def _listing(function: Function, sections: Sections, is_subtask: bool) -> Listing:
    is_plain = function.doubt is None
    defaults = (data_of(param.default) for param in function.named if param.default)
    computed = [default for default in defaults if isinstance(default, Unknown)]
    return Listing(
        brief_listing(function, sections, is_subtask=is_subtask),
        detailed_listing(function, sections, is_subtask=is_subtask),
        summary=chosen(sections.summary).value,
        omits_result=is_plain and not sections.result and returns_value(function),
        omits_errors="Raises" not in sections.bodies and raises_error(function),
        doubt=next(iter(computed), None),
        markup_flaws=markup_flaws(written_texts(sections)),
    )
