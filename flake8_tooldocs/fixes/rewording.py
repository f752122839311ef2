"""Putting a model's words in the place of a tool's, if `fix`'s checks and the rules allow it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from flake8_tooldocs.fixes.code import is_same_code
from flake8_tooldocs.fixes.delivery import Losses
from flake8_tooldocs.fixes.document import Document, Proposal
from flake8_tooldocs.fixes.linting import Linter, Outcome, Snapshot
from flake8_tooldocs.fixes.passages import LeftAlone, Literal, Passage
from flake8_tooldocs.fixes.sharing import Sharing
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.text import Text, whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.wire.definitions import definition, omissions, string_of

# A noqa comment was written for the old words, and does not excuse new ones from these.
_CONTENT_RULES = "TD3"
_NOT_TEXT = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"


class Subject(NamedTuple):
    """A tool's description, or the text of one of its parameters."""

    tool: str
    parameter: str | None = None

    def __str__(self) -> str:
        return f"{self.tool}, parameter {self.parameter}" if self.parameter else self.tool

    def text_in(self, tool: Tool) -> Text | None:
        """Return the text that is written for it alone."""
        text = tool.prose
        if self.parameter:
            own = next((p.description for p in tool.parameters if p.name == self.parameter), None)
            entry = tool.prose_entries.get(self.parameter)
            text = own if string_of(own) else entry if self.parameter in tool.documented else None
        return text if isinstance(text, Text) and not text.is_blank else None

    def home_in(self, tool: Tool) -> Text:
        """Return that text, or else the docstring that it may be added to."""
        if omissions(tool):
            raise LeftAlone("a part of the tool is only known at run time")
        if text := self.text_in(tool) or (tool.docstring if self.parameter else None):
            return text
        raise LeftAlone("it has no text yet, and only strings are changed")


class Rewording:
    """The edits to one file. Each is checked on top of those before it."""

    def __init__(self, document: Document, linter: Linter, width: int) -> None:
        self._linter = linter
        self._width = width
        self._start = self._current = linter.check(document)
        self._done: list[str] = []

    @property
    def outcome(self) -> Outcome:
        return Outcome(self._start, self._current, self._done)

    def passage(self, subject: Subject) -> Passage:
        tool = self._current.tools[self._indexes(subject)[0]]
        home = subject.home_in(tool)
        literal = Literal.around(home, self._current.tree, self._current.module)
        if not Sharing(self._linter.run).is_for_tools_only(home.at):
            raise LeftAlone("other code may read its string")
        if subject.parameter and not subject.text_in(tool):
            return Passage.for_entry(subject.parameter, literal, has_entries=bool(tool.documented))
        return Passage.of(home, literal)

    def apply(self, subject: Subject, words: str) -> None:
        if re.search(_NOT_TEXT, words):
            raise LeftAlone("the new text holds a control character")
        before, passage = self._current, self.passage(subject)
        edit = passage.replaced_by(words, self._width)
        try:
            after = self._linter.check(before.document.edited([edit]))
            b"".join(after.document.encoded_lines)
            if len(before.tools) != len(after.tools) or not is_same_code(before.tree, after.tree):
                raise LeftAlone("the edit would change more than a string")
            if problem := _new_problem(before, after):
                raise LeftAlone(f"the new text gets {problem.code} {problem.message}")
            self._require_delivered(subject, words, after, Proposal([edit], passage.words))
            self._current = after
            self._done.append(str(subject))
        except (SyntaxError, ValueError):
            raise LeftAlone("the file cannot hold the new text") from None
        finally:  # A refused text must not linger.
            self._linter.run.open(self._linter.path, self._current.document.text)

    def _indexes(self, subject: Subject) -> list[int]:
        """Return where a tool is among the file's. Edits to strings do not change that."""
        here = self._current.module.name
        named = (
            each for each in enumerate(self._start.tools) if whole(each[1].name) == subject.tool
        )
        indexes = [index for index, tool in named if subject.home_in(tool).at.path == here]
        if not indexes:
            raise LeftAlone("its file does not show the tool")
        return indexes

    def _require_delivered(
        self, subject: Subject, words: str, after: Snapshot, proposal: Proposal
    ) -> None:
        indexes = self._indexes(subject)
        for index, (old, new) in enumerate(zip(self._current.tools, after.tools)):
            if index not in indexes:
                if definition(old, "mcp") != definition(new, "mcp"):
                    raise LeftAlone(f"{old.label} takes text from the same string")
            elif not _squeezed(subject.text_in(new)).startswith("".join(words.split())):
                raise LeftAlone("the SDK would not deliver the new text as it is written")
            elif _other_texts(old, subject) != _other_texts(new, subject):
                raise LeftAlone("the edit would change another parameter")
        if Losses(self._current, after).exceed(indexes, [proposal]):
            raise LeftAlone("the SDK would no longer deliver the tool's other texts")


def _new_problem(before: Snapshot, after: Snapshot) -> Problem | None:
    def judged(snapshot: Snapshot) -> Sequence[tuple[tuple[str, str], Problem]]:
        content = (p for p in snapshot.problems if p.code.startswith(_CONTENT_RULES))
        return [
            *(((each.code, each.message), each) for each in content),
            *(((each.code, ""), each) for each in snapshot.reported),
        ]

    added = Counter(kind for kind, _ in judged(after)) - Counter(k for k, _ in judged(before))
    return next((problem for kind, problem in judged(after) if kind in added), None)


def _other_texts(tool: Tool, subject: Subject) -> list[tuple[object, ...]]:
    return [
        (each.path, each.required, each.schema.types, _squeezed(each.description))
        for each in tool.all_parameters
        if each.path != subject.parameter
    ]


def _squeezed(text: object) -> str:
    return "".join(text.value.split()) if isinstance(text, Text) else ""
