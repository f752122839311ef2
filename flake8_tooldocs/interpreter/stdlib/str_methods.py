"""The methods of `str`."""

from __future__ import annotations

from functools import partial
from typing import Any

from flake8_tooldocs.interpreter.attributes import attribute
from flake8_tooldocs.interpreter.containers import as_python, lifted, primitive, sure
from flake8_tooldocs.interpreter.formatting import as_text, braces, joined
from flake8_tooldocs.interpreter.frames import Call, NotKnown, method, with_any_arguments
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.values import UNBOUND, Dict, Object, Opaque, bare
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import GAP, Text

# With these, the known parts of a text come out the same whatever its gaps hold.
_AROUND_GAPS = "lower upper casefold removeprefix removesuffix expandtabs".split()
_OTHERS = """
    capitalize center count endswith find index isalnum isalpha isascii isdecimal isdigit
    isidentifier islower isnumeric isprintable isspace istitle isupper ljust partition rfind rindex
    rjust rpartition rsplit split splitlines startswith swapcase title zfill
""".split()


def _as_python_does(
    name: str, call: Call, text: Text, /, *args: Object, **kwargs: Object
) -> Object:
    run = call.frame.run
    if text.gap is not None and name not in _AROUND_GAPS or run.is_spent:
        raise NotKnown
    given = [as_python(primitive(each), run) for each in args]
    named = {key: as_python(each, run) for key, each in kwargs.items()}
    widths = [each for each in (*given, *named.values()) if type(each) is int]
    if name in ("center", "ljust", "rjust", "zfill", "expandtabs"):
        limits.TEXT.enforce(max(widths, default=0) * (text.value.count("\t") + 1))
    if name == "replace" and len(given) > 1:
        limits.TEXT.enforce(text.value.count(str(given[0])) * len(str(given[1])))
    run.steps += len(text.value) // 256
    try:
        return lifted(getattr(text.value, name)(*given, **named), call.frame, call.node, text)
    except (TypeError, ValueError, OverflowError) as error:
        return call.frame.fail(type(error), call.node)


for _name in (*_AROUND_GAPS, *_OTHERS):
    method(str, _name)(partial(_as_python_does, _name))


@method(str, "replace")
def _replace(call: Call, text: Text, old: Object, new: Object, times: Object = -1, /) -> Object:
    """Each part keeps its place, and what is put in may be unknown."""
    run = call.frame.run
    try:
        parts = text.value.split(needle := as_python(old, run), as_python(times, run))
    except (TypeError, ValueError):
        return _as_python_does("replace", call, text, old, new, times)
    if text.gap is not None and set(needle) & set(GAP) and len(needle) < 3 or run.is_spent:
        raise NotKnown
    filler, pieces, start = as_text(new, call.frame, call.node), list[Text](), 0
    for part in parts:
        pieces += filler, text.cut(start, start + len(part))
        start += len(part) + len(needle)
    run.steps += len(parts)
    return joined(pieces[1:], call.frame, call.node) if len(parts) > 1 else text


def _strip(name: str, call: Call, text: Text, characters: Object = None, /) -> Object:
    given, value = as_python(characters, call.frame.run), text.value
    if given is not None and (
        type(given) is not str or text.gap is not None and set(given) & set(GAP)
    ):
        raise NotKnown
    call.frame.run.steps += len(value) // 128
    start = 0 if name == "rstrip" else len(value) - len(value.lstrip(given))
    end = len(value) if name == "lstrip" else len(value.rstrip(given))
    return text if (start, end) == (0, len(value)) else text.cut(start, end)


for _name in ("strip", "lstrip", "rstrip"):
    method(str, _name)(partial(_strip, _name))


@method(str, "join")
def _join(call: Call, separator: Text, source: Object, /) -> Object:
    frame, parts = call.frame, list[Text]()
    for item in elements(source, frame, call.node):
        try:
            texts = [as_text(primitive(each), frame, call.node) for each in sure([item], frame.run)]
        except NotKnown:
            why = bare(item) if isinstance(bare(item), Opaque) else call.unknown("parts that vary")
            if not (parts and parts[-1].value == GAP):
                parts.append(Text.missing(why, call))
            continue
        parts += [separator, *texts] if parts and texts else texts
    frame.run.steps += len(parts)
    return joined(parts, frame, call.node)


@method(str, "format")
@with_any_arguments
def _format(call: Call, template: Text, /, *_: Object, **__: Object) -> Object:
    given = {**{str(index): each for index, each in enumerate(call.args)}, **call.kwargs}
    return braces(template, partial(_field, call, given), call.frame, call.node)


@method(str, "format_map")
def _format_map(call: Call, template: Text, table: Object, /) -> Object:
    given = table.slots if type(table) is Dict else {}
    return braces(template, partial(_field, call, given), call.frame, call.node)


def _field(call: Call, given: dict[Any, Object], name: str) -> Object:
    first, *attributes = name.split(".")
    stored = given.get(first, UNBOUND)
    for each in attributes:
        stored = (
            stored if stored is UNBOUND else attribute(bare(stored), each, call.frame, call.node)
        )
    return stored
