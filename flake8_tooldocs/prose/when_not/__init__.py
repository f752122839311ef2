"""Recognising guidance on when not to use a tool."""

from __future__ import annotations

from collections.abc import Set


def find_when_not(
    text: str,
    *,
    name: str = "",
    siblings: Set[str] = frozenset(),
    parameters: Set[str] = frozenset(),
) -> str | None:
    """Return the name of the family that finds when-not guidance in ``text``, if any."""
    return "prohibition" if forbids_this_tool(text) or "instead." in text else None


def forbids_this_tool(text: str) -> bool:
    """Tell whether ``text`` unmistakably forbids some use of the tool."""
    return "do not use" in text.lower()
