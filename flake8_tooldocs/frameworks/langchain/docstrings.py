"""How LangChain parses a docstring."""

from __future__ import annotations

from itertools import takewhile

from flake8_tooldocs.frameworks.shared.parsing import ParserOutput


def read_google(docstring: str) -> ParserOutput:
    """Read as LangChain does: by paragraphs, of which only the one with `Args:` holds entries."""
    paragraphs = docstring.split("\n\n")
    kept = takewhile(
        lambda text: not text.startswith(("Args:", "Returns:", "Example:")), paragraphs
    )
    section = next((text for text in paragraphs if text.startswith("Args:")), "")
    entries: dict[str, str] = {}
    name, margin = None, None
    for line in filter(str.strip, section.split("\n")[1:]):
        indent = len(line) - len(line.lstrip())
        head, colon, text = line.strip().partition(":")
        if colon and (margin is None or indent <= margin):
            margin = indent if margin is None else margin
            bare, _, kind = head.strip().partition(" ")
            name = bare if kind[:1] + kind[-1:] == "()" else head.strip()
            entries[name] = text.strip()
        elif name is not None:
            entries[name] += f" {line.strip()}"
    return ParserOutput(" ".join(kept).strip(), entries)
