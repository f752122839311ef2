"""What the model got before an edit, and does not get after it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from flake8_tooldocs.fixes.document import Proposal
from flake8_tooldocs.fixes.linting import Snapshot
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.model.tool import Tool

# Once a section is parsed, the schema says what these said.
_NOTATION = frozenset("param type str int float bool list dict optional".split())


class Losses:
    """Compares two versions of a document that have the same tools."""

    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self._tools = list(zip(before.tools, after.tools))
        self._visible = {
            ord(character): problem.replacement
            for problem in before.problems
            if problem.code == "TD304" and problem.words and problem.replacement is not None
            for character in problem.words.value
        }

    def exceed(self, tools: Iterable[int], proposals: Sequence[Proposal]) -> bool:
        """Tell whether one of these tools stops sending more than the proposals mean it to."""
        meant = self._words(f"{each.may_drop} {each.may_withhold}" for each in proposals)
        for old, new in map(self._tools.__getitem__, tools):
            lost = self._words(_sent(old)) - self._words(_sent(new))
            names = self._words(parameter.name for parameter in new.all_parameters)
            if any(not (word in meant or word in names or word in _NOTATION) for word in lost):
                return True
        return False

    def _words(self, texts: Iterable[str]) -> Counter[str]:
        text = re.sub(r"(?m)^[ \t]*\d+[.)] ", "", "\n".join(texts).translate(self._visible))
        return Counter(re.findall(r"\w+", text.lower()))


def strings_behind(tool: Tool) -> set[object]:
    """Return the roots of the texts that make up a tool."""
    texts = [tool.docstring, *(each.text for each in tool.written), *_descriptions(tool)]
    return {text.root for text in texts if text}


def _descriptions(tool: Tool) -> list[Text]:
    texts = [tool.description, *(schema.table.get("description") for schema in tool.schemas)]
    return [text for text in texts if isinstance(text, Text)]


def _sent(tool: Tool) -> list[str]:
    listings = (tool.listing.brief, tool.listing.detailed) if tool.listing else ()
    return [*(text.value for text in _descriptions(tool)), *filter(None, listings)]
