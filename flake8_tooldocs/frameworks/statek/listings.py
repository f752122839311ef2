"""The text that STATEK prints into a prompt for a function."""

from __future__ import annotations

from collections.abc import Sequence

from flake8_tooldocs.frameworks.statek.sections import Sections
from flake8_tooldocs.frameworks.statek.variants import chosen
from flake8_tooldocs.interpreter.data import data_of
from flake8_tooldocs.interpreter.values import Given
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.data import is_known, plain
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.signatures.annotations import Annotation, read_annotation
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.bodies import as_written
from flake8_tooldocs.signatures.functions import Function
from flake8_tooldocs.signatures.parameters import FunctionParameter


def brief_listing(function: Function, sections: Sections, *, is_subtask: bool = False) -> str:
    style = function.decorator("docs_style")
    options = Arguments.of_object(style.value).keywords.values() if style else ()
    is_typed = any(option.value is True for option in options)
    lines = [chosen(sections.summary).value, *_result_line(sections)]
    return "\n    ".join([_signature(function, sections, is_typed, is_subtask), *lines])


def method_listing(function: Function, sections: Sections) -> str:
    lines = [chosen(sections.summary).value, *_result_line(sections)]
    return definition(f"def {_signature(function, sections, True, False)}", lines)


def detailed_listing(function: Function, sections: Sections, *, is_subtask: bool) -> str | None:
    lines = description_lines(sections)
    for heading in ("Args", "Raises"):
        if items := sections.items[heading]:
            kinds = [item.type if heading == "Args" else None for item in items]
            texts = (chosen(item.text).value for item in items)
            lines += [f"{heading}:", *map(entry_line, (item.name for item in items), kinds, texts)]
    lines += _result_line(sections)
    if sections.example and (example := chosen(sections.example).value.strip()):
        lines += ["Example:", *(f"    {line}" for line in example.split("\n"))]
    header = f"def {_signature(function, sections, True, is_subtask)}"
    return definition(header, lines) if lines else None


def description_lines(sections: Sections) -> list[str]:
    parts = chosen(sections.summary).value, chosen(sections.detail).value.strip()
    return ["\n\n".join(parts).rstrip()] if any(parts) else []


def entry_line(name: str, kind: str | None, text: str | None) -> str:
    return f"    {name}{f' ({kind})' if kind else ''}: {text}"


def definition(header: str, lines: Sequence[str]) -> str:
    closing = '\n    """' if len(lines) > 1 else '"""'
    return f'{header}:\n    """' + "\n    ".join(lines) + closing


def type_name(written: Given) -> str:
    return written.once("type name", lambda: _type_name(read_annotation(written)), lambda: "...")


def _type_name(annotation: Annotation) -> str:
    head = annotation.head
    if head is None and not annotation.is_union or head is ...:
        return "NoneType" if head is None else "Ellipsis"
    if annotation.symbol == "typing.Literal":
        return f"Literal[{', '.join(str(plain(data_of(a))) for a in annotation.arguments)}]"
    inner = list(map(type_name, annotation.arguments))
    limits.TEXT.enforce(sum(map(len, inner)))
    members = map(read_annotation, annotation.arguments)
    is_typing = any(member.metadata or member.symbol.startswith("typing.") for member in members)
    if head is None and not is_typing:
        return f"UnionType[{', '.join(inner)}]"  # As it is printed before Python 3.14.
    if annotation.is_union:
        inner += ["NoneType"] * (annotation.symbol == "typing.Optional")
        flat = (name.removeprefix("UnionType[").removesuffix(", NoneType]") for name in inner)
        return " | ".join(dict.fromkeys(part for name in flat for part in name.split(" | ")))
    name = getattr(head, "name", "")
    name = name.lower() if name in ("List", "Dict", "Set", "Tuple") else name
    return (name or min(annotation.class_names, default="")) + (
        f"[{', '.join(inner)}]" if inner else ""
    )


def _result_line(sections: Sections) -> list[str]:
    return [f"Returns: {chosen(sections.result).value}"] if sections.result else []


def _signature(function: Function, sections: Sections, is_typed: bool, is_subtask: bool) -> str:
    assert function.definition
    parts = [_parameter(a, is_typed) for a in function.named if a.name not in ("self", "cls")]
    if is_subtask:
        keyword_only = sum(param.is_keyword_only for param in function.named)
        parts.insert(len(parts) - keyword_only, "id: str = None" if is_typed else "id=None")
    if not parts:
        items = sections.items["Args"]
        parts = [f"{i.name}: {i.type}" if is_typed and i.type else i.name for i in items]
    result = function.returns and type_name(function.returns)
    result = "SubTaskHandler" if is_subtask else result
    arrow = f" -> {result}" if is_typed and result else ""
    return f"{whole(function.name)}({', '.join(parts)}){arrow}"


def _parameter(param: FunctionParameter, is_typed: bool) -> str:
    text = param.name
    if is_typed and param.annotation:
        text += f": {type_name(param.annotation.written)}"
    if param.default:
        value = data_of(param.default)
        shown = repr(plain(value)) if is_known(value) else as_written(param.default)
        text += (" = " if is_typed else "=") + (
            f'"{value.value}"' if isinstance(value, Text) else shown
        )
    return text
