"""What Python 3.12 prints for a type or a constant, worked out from its source."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping

from flake8_tooldocs.interpreter.containers import entries
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.modules import dotted_name_of
from flake8_tooldocs.interpreter.values import Class, Dict, Given, Instance, List, Placed, bare
from flake8_tooldocs.model.data import Value, is_known, plain
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.signatures.arguments import made_by
from flake8_tooldocs.signatures.fields import Field, read_field
from flake8_tooldocs.signatures.typing_objects import Hint, read_hint

# Elsewhere, a class may be defined in another module than the one that it is imported from.
_PRINTED_AS_IMPORTED = re.compile(
    r"(builtins|typing|collections(\.abc)?|datetime|pathlib|uuid|decimal|ipaddress)\.\w+"
)
_FIELD_PROSE = ("title", "description")
_FIELD_KEYWORDS = (*_FIELD_PROSE, "examples", "json_schema_extra")
_FIELD_LIMITS = {
    "gt": "Gt",
    "ge": "Ge",
    "lt": "Lt",
    "le": "Le",
    "multiple_of": "MultipleOf",
    "min_length": "MinLen",
    "max_length": "MaxLen",
}


class Printer:
    """What it cannot work out it prints as it is written, and `doubt` then says why."""

    def __init__(self) -> None:
        self.doubt: Unknown | None = None
        # What it has printed, which may hold a secret.
        self.values: list[Value] = []
        self.prose: list[Value] = []

    def annotation(self, written: Given) -> str:
        """Print it as `inspect` does in a signature."""
        if written.module.postpones_annotations:
            return repr(ast.unparse(written.node))
        if written.value is None or isinstance(written.value, Text):
            return repr(plain(data_of(written)))
        hint = read_hint(written)
        printed = self._hint(hint)
        return re.sub(r"(?<![\w.])typing\.", "", printed) if hint.is_typings else printed

    def value(self, written: Given, *, is_prose: bool = False) -> str:
        (self.prose if is_prose else self.values).append(data_of(written))
        return self._value(written)

    def _value(self, written: Given) -> str:
        value = written.value
        if isinstance(value, bytes):
            self.values.append(Text.placed(repr(value)[2:-1], written.at))
        if value is ... or isinstance(value, bytes):
            return repr(value)
        if not is_known(data := data_of(written)):
            return self._as_written(written)
        if type(value) is Instance:  # Only an enum's member is data.
            return f"<{value.cls.name}.{bare(value.slots['name']).value}: {plain(data)!r}>"
        if type(value) is Dict:
            pairs = (
                (self._value(written.holding(e)) for e in pair)
                for pair in entries(value, written.scope)
            )
            return f"{{{', '.join(map(': '.join, pairs))}}}"
        if type(value) is not List:
            return repr(plain(data))
        parts = ", ".join(self._value(written.holding(each)) for each in value.items)
        return f"[{parts}]" if value.kind == "list" else f"({parts}{',' * (len(value.items) == 1)})"

    def _as_written(self, written: Placed) -> str:
        if self.doubt is None:
            self.doubt = written.unknown("printed at run time")
        return ast.unparse(written.node)

    def _hint(self, hint: Hint, none: str = "None") -> str:
        if hint.kind in ("none", "..."):
            return none if hint.kind == "none" else "..."
        if hint.kind == "union":
            return self._union(hint)
        if hint.cls:
            return _qualified_name(hint.cls)
        if not _PRINTED_AS_IMPORTED.fullmatch(hint.name):
            return self._as_written(hint.written)
        parts = [self._argument(each, hint) for each in hint.arguments]
        parts += map(self.value if hint.kind == "literal" else self._item, hint.items)
        name = hint.name.removeprefix("builtins.")
        return f"{name}[{', '.join(parts)}]" if parts else name

    def _argument(self, argument: Hint, outer: Hint) -> str:
        if isinstance(quoted := argument.written.value, Text):
            name = quoted.value
            return f"ForwardRef({name!r})" if outer.is_typings else repr(name)
        return self._hint(argument, "NoneType" if outer.is_typings else "None")

    def _union(self, hint: Hint) -> str:
        if not hint.is_typings:
            return " | ".join(map(self._hint, hint.arguments))
        if hint.is_optional and len(hint.members) == 1:
            return f"typing.Optional[{self._argument(hint.members[0], hint)}]"
        return f"typing.Union[{', '.join(self._argument(each, hint) for each in hint.arguments)}]"

    def _item(self, item: Given) -> str:
        if (field := read_field(item)) and not field.is_constraint:
            return self._field(field)
        if call := made_by(item, "pydantic.WithJsonSchema"):
            given = call.named("json_schema", "mode").keywords
            schema, mode = (self._given(given, key) for key in ("json_schema", "mode"))
            return f"WithJsonSchema(json_schema={schema}, mode={mode})"
        return self.value(item, is_prose=True)

    def _given(self, keywords: Mapping[str, Given], key: str) -> str:
        return self.value(keywords[key]) if key in keywords else "None"

    def _field(self, field: Field) -> str:
        given = field.arguments.keywords
        is_printable = given.keys() <= {"default", *_FIELD_KEYWORDS, *_FIELD_LIMITS}
        if not is_printable or field.arguments.rest is not None:
            return self._as_written(field.call)
        printed = {k: self.value(each, is_prose=k in _FIELD_PROSE) for k, each in given.items()}
        parts = ["annotation=NoneType", f"required={not field.has_default}"]
        parts += [f"default={printed['default']}"] if field.has_default else []
        parts += (f"{k}={printed[k]}" for k in _FIELD_KEYWORDS if printed.get(k, "None") != "None")
        limits = [
            f"{name}({key}={printed[key]})"
            for key, name in _FIELD_LIMITS.items()
            if printed.get(key, "None") != "None"
        ]
        parts += [f"metadata=[{', '.join(limits)}]"] if limits else []
        return f"FieldInfo({', '.join(parts)})"


def _qualified_name(cls: Class) -> str:
    """A module that looks for `__main__`, and that nothing imports, is run as a script."""
    workspace, path = cls.body.run.workspace, cls.body.module.path
    may_run = path.suffix == ".ipynb" or "__main__" in workspace.searched_text(path)
    if may_run and not workspace.graph.importers.get(path):
        return f"__main__.{cls.name}"
    return f"{dotted_name_of(cls.body.top.location, cls.body.run)}.{cls.name}"
