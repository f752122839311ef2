"""`string.Template`."""

from __future__ import annotations

import re
import string
from typing import NamedTuple

from flake8_tooldocs.interpreter.containers import look_up
from flake8_tooldocs.interpreter.formatting import as_text, substituted
from flake8_tooldocs.interpreter.frames import Call, NotKnown, library_call, method
from flake8_tooldocs.interpreter.values import UNBOUND, Dict, Maybe, Object
from flake8_tooldocs.model.text import Text


class Template(NamedTuple):
    text: Text


@library_call("string.Template")
def _template(call: Call, text: Object, /) -> Object:
    if type(text) is not Text:
        raise NotKnown
    return Template(text)


@method(Template, "substitute", "safe_substitute")
def _substitute(call: Call, template: Template, table: Object = None, /, **named: Object) -> Object:
    frame, node = call.frame, call.node

    def fill(field: re.Match[str]) -> Text:
        if not (name := field["named"] or field["braced"]):
            return call.text("$")
        stored = named.get(name, UNBOUND)
        if stored is UNBOUND and table is not None:
            is_known = type(table) is Dict
            stored = look_up(table, call.text(name), frame, node) if is_known else Maybe(None)
        if stored is UNBOUND:
            return template.text.cut(*field.span())
        return as_text(call.result() if type(stored) is Maybe else stored, frame, node, "s")

    return substituted(template.text, string.Template.pattern, fill, frame, node)
