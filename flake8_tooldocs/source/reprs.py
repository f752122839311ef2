"""What Python 3.12 prints for a type or a constant, worked out from its source."""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path

from flake8_tooldocs.model.data import Items, Table, Value, is_known, plain
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.source.calls import Arguments
from flake8_tooldocs.source.classes import enclosing_class, is_enum
from flake8_tooldocs.source.expr import Expr
from flake8_tooldocs.source.fields import Field, read_field
from flake8_tooldocs.source.hints import Hint, read_hint
from flake8_tooldocs.source.lookups import resolve, symbols
from flake8_tooldocs.source.values import evaluate
from flake8_tooldocs.syntax.nodes import last_name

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
_BRACKETS: dict[type, str] = {ast.List: "[{}]", ast.Tuple: "({})", ast.Dict: "{{{}}}"}


class Printer:
    """What it cannot work out it prints as it is written, and `doubt` then says why."""

    def __init__(self) -> None:
        self.doubt: Unknown | None = None
        # What it has printed, which may hold a secret.
        self.values: list[Value] = []
        self.prose: list[Value] = []

    def annotation(self, written: Expr) -> str:
        """Print it as `inspect` does in a signature."""
        if written.scope.module.postpones_annotations:
            return repr(ast.unparse(written.node))
        if isinstance(written.node, ast.Constant):
            return repr(written.node.value)
        hint = read_hint(written)
        printed = self._hint(hint)
        return re.sub(r"(?<![\w.])typing\.", "", printed) if hint.is_typings else printed

    def value(self, written: Expr, *, is_prose: bool = False) -> str:
        (self.prose if is_prose else self.values).append(evaluate(written))
        return self._value(written)

    def _value(self, written: Expr) -> str:
        target = resolve(written)
        if isinstance(target, Expr) and not target.changes:
            if isinstance(data := getattr(target.node, "value", None), bytes):
                self.values.append(Text.placed(repr(data)[2:-1], target.at))
            cls = enclosing_class(target) if target.scope.is_class else None
            if cls and is_enum(cls) and last_name(written.node) != "value":
                return self._member(written, target, cls)
            if type(target.node) in _BRACKETS and is_known(evaluate(target)):
                return self._display(target)
            if isinstance(target.node, ast.Constant):
                return repr(target.node.value)
        value = evaluate(written)
        if is_known(value) and not isinstance(value, (Table, Items)):
            return repr(plain(value))
        return self._as_written(written)

    def _as_written(self, written: Expr) -> str:
        if self.doubt is None:
            self.doubt = written.unknown("printed at run time")
        return ast.unparse(written.node)

    def _member(self, written: Expr, target: Expr, cls: Expr) -> str:
        if not isinstance(written.node, ast.Attribute) or not isinstance(target.node, ast.Constant):
            return self._as_written(written)
        return f"<{getattr(cls.node, 'name')}.{written.node.attr}: {target.node.value!r}>"

    def _display(self, display: Expr) -> str:
        node = display.node
        parts = [self._value(display.sub(each)) for each in getattr(node, "elts", ())]
        if isinstance(node, ast.Dict):
            for key, value in zip(node.keys, node.values):
                if key is None:
                    return self._as_written(display)
                parts.append(f"{self._value(display.sub(key))}: {self._value(display.sub(value))}")
        comma = "," if isinstance(node, ast.Tuple) and len(parts) == 1 else ""
        return _BRACKETS[type(node)].format(", ".join(parts) + comma)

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
        if isinstance(name := getattr(argument.written.node, "value", None), str):
            return f"ForwardRef({name!r})" if outer.is_typings else repr(name)
        return self._hint(argument, "NoneType" if outer.is_typings else "None")

    def _union(self, hint: Hint) -> str:
        if not hint.is_typings:
            return " | ".join(map(self._hint, hint.arguments))
        if hint.is_optional and len(hint.members) == 1:
            return f"typing.Optional[{self._argument(hint.members[0], hint)}]"
        return f"typing.Union[{', '.join(self._argument(each, hint) for each in hint.arguments)}]"

    def _item(self, item: Expr) -> str:
        if (field := read_field(item)) and not field.is_constraint:
            return self._field(field)
        call = resolve(item)
        if isinstance(call, Expr) and isinstance(call.node, ast.Call):
            if "pydantic.WithJsonSchema" in symbols(call.sub(call.node.func)):
                given = Arguments.of(call).named("json_schema", "mode").keywords
                schema, mode = (self._given(given, key) for key in ("json_schema", "mode"))
                return f"WithJsonSchema(json_schema={schema}, mode={mode})"
        return self.value(item, is_prose=True)

    def _given(self, keywords: Mapping[str, Expr], key: str) -> str:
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


def _qualified_name(cls: Expr) -> str:
    """Name it as it is when its module is imported, and not run as a script."""
    path: Path = cls.scope.module.path
    packages = takewhile(lambda folder: (folder / "__init__.py").is_file(), path.parents)
    names = [*reversed([folder.name for folder in packages]), path.stem, getattr(cls.node, "name")]
    return ".".join(name for name in names if name != "__init__")
