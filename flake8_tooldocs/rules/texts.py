"""The texts of a tool that several rules read."""

from __future__ import annotations

import inspect
from collections.abc import Iterator

from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import GAP, Text, whole
from flake8_tooldocs.model.tool import Parameter, Role, Tool
from flake8_tooldocs.model.unknown import Unknown
from flake8_tooldocs.prose.language import is_english
from flake8_tooldocs.prose.placeholders import is_unwritten
from flake8_tooldocs.prose.quoting import quote
from flake8_tooldocs.prose.spelling import words_of
from flake8_tooldocs.rules.registry import SHOWN

SENT = (*SHOWN, Role.GUIDANCE)  # All that has text for the model.


def english_description(tool: Tool) -> str | None:
    """Return the description if a phrase rule may judge what it lacks."""
    description, prose = whole(tool.description), whole(tool.prose)
    if tool.listing or not description or description.isspace() or prose is None:
        return None
    return description if is_english(prose) and not is_unwritten(description) else None


def description_length(tool: Tool) -> int:
    """Count the characters that are known, less the source's indentation."""
    if not isinstance(tool.description, Text):
        return 0
    return len(inspect.cleandoc(tool.description.value.replace(GAP, "")).strip())


def dropped_section(tool: Tool, *stems: str) -> str | None:
    """Quote the heading of a section that is written and not sent, if it has one of these stems."""
    headings = (each.heading for each in tool.dropped if not each.is_prose)
    found = (each for each in headings if any(stem in each.lower() for stem in stems))
    return next((quote(f"{heading}:") for heading in found), None)


def unless_unwritten(text: str) -> tuple[str, ...]:
    """Return the code that says it better, if a text is no more than a placeholder."""
    return ("TD307",) if is_unwritten(text) else ()


def parameter_texts(tool: Tool) -> Iterator[tuple[Parameter, Text]]:
    for parameter in tool.all_parameters:
        text = tool.text_of(parameter)
        if text and not text.is_blank:
            yield parameter, text


def english_parameter_texts(tool: Tool) -> Iterator[tuple[Parameter, Text]]:
    """Yield the texts of which a phrase rule may judge what they lack."""
    for parameter, text in parameter_texts(tool):
        is_all = whole(text) and not isinstance(parameter.description, Unknown)
        if is_all and is_english(text.value) and not is_unwritten(text.value):
            yield parameter, text


def sent_texts(tool: Tool) -> Iterator[Text]:
    return (text for text, is_sent in tool.written if is_sent)


def subjects(tool: Tool) -> set[str]:
    """Return the lower-case words in the names of a tool, its parameters and their choices."""
    names = [whole(tool.name) or "", *(parameter.name for parameter in tool.all_parameters)]
    names += (str(choice) for p in tool.all_parameters for choice in p.schema.choices() or ())
    return {word.removesuffix("s") for name in names for word in words_of(name)}


def about_words(text: Text, start: int, end: int, message: str, *, is_sent: bool = True) -> Problem:
    return Problem(text.position(start), message, words=text.cut(start, end), is_sent=is_sent)
