"""Text that comes with some tools and belongs to none. It is judged as a tool's text is."""

from __future__ import annotations

from flake8_tooldocs.model.data import Table
from flake8_tooldocs.model.position import Position
from flake8_tooldocs.model.schema import Schema
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Role, Tool, Written


def server_instructions(text: Text, at: Position, server: str = "") -> Tool:
    """`at` is the start of the server's definition, whose line does not show the text."""
    whose = f"server {server!r}" if server else "the server"
    return _stand_in(f"the instructions of {whose}", text, at)


def namespace_description(text: Text, at: Position, namespace: str = "") -> Tool:
    whose = f"namespace {namespace!r}" if namespace else "a namespace"
    return _stand_in(f"the description of {whose}", text, at)


def system_prompt(text: Text, at: Position) -> Tool:
    """Only what it says of tools is ours to judge, so it is a part of a `Request`."""
    return _stand_in("the system prompt", text, at)


def _stand_in(label: str, text: Text, at: Position) -> Tool:
    name, schema = Text.placed(label, at), Schema.of(Table(at, {}), at)
    return Tool(
        "", at, name, text, schema, Role.GUIDANCE, prose=text, written=[Written(text, True)]
    )
