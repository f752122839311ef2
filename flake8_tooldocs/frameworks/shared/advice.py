"""Remedies that differ between frameworks."""

from __future__ import annotations

ARGS_ENTRY = "add an entry under 'Args:'"
FIELD = "use Annotated[..., Field(description=...)]"
NOTE = 'use Annotated[..., "text"]'
USE_A_MODEL = "make its class a pydantic model"
