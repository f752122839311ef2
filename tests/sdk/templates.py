"""Turn the shorthand of the case files into complete modules. README.rst lists the shorthand."""

import ast
import re
import textwrap
from dataclasses import dataclass

DECLARE = "@declare\n"
SIGNATURE = "def water_bed(bed: str, litres: int = 2) -> str:"
SNIPPETS = {
    "summary": "Water one greenhouse bed.",
    "usage": "Use it when the soil is dry. Do not use it on cactus trays.",
    "intro": "$summary\n\n$usage",
    "entries": "bed: Bed label from the docstring.\nlitres: Volume from the docstring.",
    "args": "Args:\n    $entries",
    "prose": '"""$summary\n\n$usage\n"""\nreturn "watered"',
    "body": '"""$summary\n\n$usage\n\n$args\n"""\nreturn "watered"',
    "function": f"{SIGNATURE}\n    $body",
    "method": "def water_bed(self, bed: str, litres: int = 2) -> str:\n    $body",
    "keyword": '"Water a bed, says the keyword."',
    "long_name": "water_the_bed_and" * 8,
    "fields": 'bed: Annotated[str, Field(description="Bed label from the model field.")]\n'
    'hose: Annotated[str, "Hose name from Annotated text."]\n'
    "litres: int",
    "members": 'label: str = field(metadata={"doc": "Label from field metadata."})\n'
    'secret: str = field(metadata={"doc": "Secret from field metadata."})\n\n'
    'def reset_valve(self) -> None:\n    """Reset the valve, says the method."""',
    "schema": '{\n    "type": "object",\n    "properties": {\n'
    '        "bed": {"type": "string", "description": "Bed label from the schema."},\n'
    '        "litres": {"type": "integer"},\n    },\n}',
}
USUAL_IMPORTS = {
    "dataclasses": ("dataclass", "field"),
    "enum": ("Enum",),
    "pydantic": ("BaseModel", "ConfigDict", "Field"),
    "typing": ("Annotated", "Any", "Literal", "Optional", "TypedDict", "Union"),
}
PLACEHOLDER = re.compile(r"^( *)(.*?)\$(\w+)(\+kwargs)?", re.MULTILINE)
IMPORT = re.compile(r"^(?:from \S+ )?import .*\n", re.MULTILINE)
TYPE_STATEMENT = re.compile(r"^type (?=\w+ =)", re.MULTILINE)  # It needs Python 3.12.


@dataclass(frozen=True)
class Shape:
    """A function, and the definitions that it needs, ready for any framework's template."""

    function: str
    definitions: str = ""


def parse_shape(text: str) -> Shape:
    if DECLARE not in text:
        return Shape(f"{SIGNATURE}\n{function_body(text)}")
    definitions, function = text.split(DECLARE)
    return Shape(function, definitions)


def function_body(docstring: str) -> str:
    closing = '\n"""' if "\n" in expand(docstring) else '"""'
    return textwrap.indent(f'"""{docstring}{closing}\nreturn "watered"', "    ")


def with_entries(shape: Shape) -> Shape:
    """Give each parameter of a function whose body is `$prose` an entry under `Args:`."""
    parameters = ast.walk(ast.parse(expand(shape.function)))
    names = [node.arg for node in parameters if isinstance(node, ast.arg)]
    entries = "".join(f"\n    {name}: The {name} from the docstring." for name in names)
    body = function_body(f"$intro\n\nArgs:{entries}")
    return Shape(shape.function.replace("    $prose", body), shape.definitions)


def with_kwargs(function: str) -> str:
    signature, arrow, rest = function.partition(") -> ")
    if "**" in signature:
        return function
    if signature.endswith("\n"):
        return f"{signature}    **kwargs,\n{arrow}{rest}"
    return f"{signature}{'' if signature.endswith('(') else ', '}**kwargs{arrow}{rest}"


def expand(text: str, **replacements: str) -> str:
    snippets = {**SNIPPETS, **replacements}

    def replace(match: re.Match[str]) -> str:
        margin, before, name, needs_kwargs = match.groups()
        snippet = with_kwargs(snippets[name]) if needs_kwargs else snippets[name]
        return textwrap.indent(before + snippet, margin)

    while PLACEHOLDER.search(text):
        text = PLACEHOLDER.sub(replace, text)
    return text


def missing_imports(source: str) -> list[str]:
    nodes = list(ast.walk(ast.parse(TYPE_STATEMENT.sub("", source))))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    used -= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    return [
        f"from {module} import {', '.join(needed)}\n"
        for module, names in USUAL_IMPORTS.items()
        if (needed := [name for name in names if name in used])
    ]


def build_module(template: str, shape: Shape | None = None, **replacements: str) -> str:
    if shape:
        template = f"{shape.definitions}\n{template}"
        replacements["function"] = shape.function
    source = expand(template, **replacements) + "\n"
    # Sorting puts `from __future__` first.
    imports = sorted({*IMPORT.findall(source), *missing_imports(source)})
    statements = re.sub(r"\n{4,}", "\n\n\n", IMPORT.sub("", source).lstrip("\n"))
    return f"{''.join(imports)}\n{statements}".lstrip("\n")
