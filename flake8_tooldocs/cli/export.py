"""`tooldocs show --format mcp`, `anthropic` and `openai`."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from flake8_tooldocs.cli.gathering import FoundTools
from flake8_tooldocs.model.contents import Contents
from flake8_tooldocs.model.data import is_known
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.render.terminal import complain
from flake8_tooldocs.rules.secrecy import Redactor
from flake8_tooldocs.wire.definitions import (
    Shape,
    definition,
    examples_of,
    holds_secret,
    omissions,
    without_secrets,
)

if TYPE_CHECKING:
    from flake8_tooldocs.cli.server_listing import ServerListing

SHAPES = ("mcp", "anthropic", "openai")


def print_export(found: FoundTools, shape: Shape, listed: ServerListing | None) -> int:
    """Print the definitions, and say how they differ from what is sent. Then the status is 1."""
    definitions, failed = [], Contents()
    flaws: list[tuple[Position, str]] = []
    for tool in found.offered:
        with failed.containing(tool.at, tool.label):
            definitions.append(definition(tool, shape))
            flaws += (
                (tool.at, f"{Redactor(tool)(tool.label)} {each}") for each in _flaws(tool, shape)
            )
    for at, label, reason in (*(each for _, each in found.failures), *failed.failures):
        flaws.append((at.use, f"{label} is left out: {reason}"))
    for _, unseen in found.unseen:
        flaws.append((unseen.at, "the tools that are registered here are left out; try --server"))
    document: Any = {"tools": definitions} if shape == "mcp" else definitions
    if listed and shape == "mcp" and not found.failures:
        # As it was sent, with its instructions and with every key of each tool.
        hide = Redactor(*(each[0] for each in listed.contents.tools), *listed.contents.guidance)
        document = without_secrets(json.loads(listed.text), hide)
    print(json.dumps(document, indent=2))
    for at, flaw in flaws:
        complain(found.where(at), flaw)
    if not definitions and not flaws:
        complain("no tools found")
    return int(bool(flaws or not definitions))


def _flaws(tool: Tool, shape: Shape) -> list[str]:
    parts = omissions(tool)
    if shape == "anthropic" and not is_known(examples_of(tool)):
        parts.append("input_examples: a part is only known at run time")
    partly = [f"is not wholly known: {'; '.join(parts)}"] if parts else []
    return partly + ["holds a possible secret, which is redacted"] * holds_secret(tool)
