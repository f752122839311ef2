"""The parameters for which no text is written anywhere."""

from __future__ import annotations

import re
from collections.abc import Iterator

from flake8_tooldocs.model.text import is_absent, whole
from flake8_tooldocs.model.tool import Parameter, Tool
from flake8_tooldocs.prose.language import is_english

# The words that a summary takes, and those that it takes to explain a parameter.
_SUMMARY_WORDS, _EXPLAINING_WORDS = 5, 4


def undescribed(tool: Tool) -> list[Parameter]:
    found = list(_unmentioned(tool))
    return [] if found and _may_explain_in_another_language(tool, len(found)) else found


def _may_explain_in_another_language(tool: Tool, parameters: int) -> bool:
    """Names are mostly English, so we could not tell which words stand for them."""
    text = whole(tool.prose) or ""
    unspaced = sum(letter >= "\u0e00" and letter.isalpha() for letter in text)
    words = len(re.findall(r"[^\W\u0e00-\uffff]+", text)) + unspaced * 2 / 3
    is_long = words >= _SUMMARY_WORDS + _EXPLAINING_WORDS * parameters
    return is_long and not tool.documented and not is_english(text)


def _unmentioned(tool: Tool) -> Iterator[Parameter]:
    # A description that is built at run time may explain any of them.
    is_open = not is_absent(tool.description) and whole(tool.description) is None
    if tool.parameter_doubt is not None or is_open:
        return
    # Text that is misspelled, lost or dropped is TD202's, TD203's or TD103's, and plumbing TD206's.
    written = {*tool.documented, *tool.plumbing, *(each.meant for each in tool.stray_entries)}
    lost = {name for each in tool.lost for name in each.parameters}
    described = {_kind(each) for each in tool.all_parameters if not is_absent(each.description)}
    for parameter in tool.all_parameters:
        if parameter.owner.table is not tool.schema.table and _kind(parameter) in described:
            continue  # A batch often repeats the parameters as the fields of its items.
        is_explained = parameter.name in tool.prose_entries or parameter.path in written
        is_lost = not lost.isdisjoint([parameter.name, parameter.path])
        if not is_explained and not is_lost and _is_undescribed(parameter):
            yield parameter


def _kind(parameter: Parameter) -> tuple[str, str | None]:
    return parameter.name, parameter.schema.table.string("type")


def belongs_in_docstring(parameter: Parameter, tool: Tool) -> bool:
    is_own = parameter.owner.table is tool.schema.table and not parameter.owner.table.model
    return is_own and tool.advice.description is None


def _is_undescribed(parameter: Parameter) -> bool:
    if "const" in parameter.schema.table.entries:
        return False  # The model has nothing to decide.
    # An object is explained well enough by what its fields say.
    if parameter.schema.has_unknown_properties:
        return False
    texts = [parameter.schema.description(with_items=True)]
    return all(map(is_absent, [*texts, *(field.description for field in parameter.fields())]))
