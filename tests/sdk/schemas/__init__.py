"""The whole input schema that each SDK sends, of which a case's recording holds only the texts."""

import importlib
import json
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from unittest.mock import patch

from tests.sdk import readers
from tests.sdk.corpus import Case
from tests.sdk.frameworks import framework_named
from tests.sdk.observe import observe
from tests.sdk.recording import Json

_BY_NAME = ("properties", "$defs", "definitions")
_DATA = ("default", "const", "enum", "examples")


def without_titles(schema: object) -> object:
    if isinstance(schema, list):
        return list(map(without_titles, schema))
    if not isinstance(schema, dict):
        return schema
    kept = {key: value for key, value in schema.items() if key != "title"}
    for key, value in kept.items():
        if key in _BY_NAME and isinstance(value, dict):
            kept[key] = {name: without_titles(inner) for name, inner in value.items()}
        elif key not in _DATA:
            kept[key] = without_titles(value)
    return kept


def observe_schema(case: Case) -> object:
    """Return None if the SDK sends no definition."""
    reader = importlib.import_module(f"tests.sdk.readers.{framework_named(case.framework).reader}")
    with ExitStack() as patches:
        spy = patches.enter_context(patch.object(readers, "definition", wraps=readers.definition))
        patches.enter_context(patch.object(reader, "definition", spy, create=True))
        is_sent = "name" in observe(case)
    return without_titles(json.loads(json.dumps(spy.call_args.args[2]))) if is_sent else None


@cache
def load_schemas(framework: str) -> Json:
    rows = json.loads(Path(__file__).with_name(f"{framework}.json").read_text(encoding="utf-8"))
    return {name: schema for names, schema in rows for name in names.split()}


def save_schemas(framework: str, schemas: Json) -> None:
    """Write each distinct schema once, on a line with the cases that have it."""
    cases = defaultdict(list)
    for name, schema in sorted(schemas.items()):
        if schema is not None:
            cases[json.dumps(schema, ensure_ascii=False, sort_keys=True)].append(name)
    rows = ",\n".join(f'  ["{" ".join(names)}", {schema}]' for schema, names in cases.items())
    Path(__file__).with_name(f"{framework}.json").write_text(f"[\n{rows}\n]\n", encoding="utf-8")
