"""What releases of ADK before 2.10 make of a parameter's text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy

from flake8_tooldocs.frameworks.shared.advice import ARGS_ENTRY, FIELD
from flake8_tooldocs.frameworks.shared.parameters import (
    Published,
    as_pydantic_does,
    as_type_adapter_does,
)
from flake8_tooldocs.frameworks.shared.rewriting import rewritten
from flake8_tooldocs.model.data import Origin, Table
from flake8_tooldocs.model.deviations import Advice, Refusal
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.project.versions import Release
from flake8_tooldocs.signatures.parameters import FunctionParameter

RELEASES = "1.18.0 1.19.0 1.40.0 2.0.0 2.9.2 2.10.0 2.17.1".split()
TAKES_ANNOTATED, READS_MODELS, KEEPS_ANNOTATED = (1, 19), (2,), (2, 10)


def advice_for(release: Release) -> Advice:
    return Advice(
        f"{FIELD} or {ARGS_ENTRY}" if release >= KEEPS_ANNOTATED else ARGS_ENTRY,
        field=FIELD if release >= READS_MODELS else "explain it in the tool's description",
    )


def published_early(param: FunctionParameter, release: Release) -> Published:
    seen = param.without_annotated() if release >= READS_MODELS or param.is_postponed else param
    if release >= READS_MODELS:
        return as_pydantic_does(seen)._replace(param=param)
    # A Field default that is refused counts, which keeps that mistake to one code.
    is_ignored = seen.default_field and release >= TAKES_ANNOTATED
    published = as_type_adapter_does(copy(seen).without_default() if is_ignored else seen)
    origins = (each.table.origin for each in Schema.of(published.schema, param.at).walk())
    if not seen.metadata and any(each and each.name and not each.is_alias for each in origins):
        published = published._replace(schema=untold(published.schema), description=None)
    return published._replace(param=param, name=param.name)


def untold(schema: Table) -> Table:
    """Return a class's schema with none of its texts."""

    def bare(table: Table) -> Table:
        entries = table.without("description").entries
        return Table(table.at, entries, table.key_positions, table.rest, table.model, Origin())

    return rewritten(schema, bare)


def early_refusals(params: Iterable[FunctionParameter], release: Release) -> Iterator[Refusal]:
    for param in params if release < TAKES_ANNOTATED else ():
        if param.default_field or param.metadata and not param.is_postponed:
            what = "a Field default" if param.default_field else "Annotated"
            yield Refusal(param.at, what, f"write the plain type, and {ARGS_ENTRY}")
