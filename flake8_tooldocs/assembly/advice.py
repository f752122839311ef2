"""Remedies that differ between frameworks."""

from __future__ import annotations

from typing import NamedTuple

ARGS_ENTRY = "add an entry under 'Args:'"
FIELD = "use Annotated[..., Field(description=...)]"
NOTE = 'use Annotated[..., "text"]'


class Advice(NamedTuple):
    parameter: str
    prose: str = "move it above the first section"
    description: str = "add a docstring"
