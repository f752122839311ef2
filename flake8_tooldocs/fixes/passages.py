"""Where one of a tool's texts stands in a string literal, and that literal with other words."""

from __future__ import annotations

import ast
import re
import textwrap
from itertools import takewhile
from typing import NamedTuple

from flake8_tooldocs.fixes.document import Edit
from flake8_tooldocs.model.text import Text
from flake8_tooldocs.syntax.literals import Locator
from flake8_tooldocs.syntax.module import Module

_STEP = "    "
_QUOTES = '"""'
_ARGUMENTS = r"(?m)^([ \t]*)(?:Args|Arguments):[ \t]*(?=\n([ \t]*))(?:\n+\1[ \t]+\S.*)*"
_AFTER_THE_PROSE = r"\s*\n[ \t]*(?:Returns|Yields|Raises|Examples?):|\s*\Z"


class LeftAlone(Exception):
    """A text cannot be reworded in its file. The message gives the cause."""


class Literal(NamedTuple):
    node: ast.Constant
    module: Module
    is_docstring: bool

    @classmethod
    def around(cls, text: Text, tree: ast.AST, module: Module) -> Literal:
        for parent in ast.walk(tree):
            for node in () if isinstance(parent, ast.JoinedStr) else ast.iter_child_nodes(parent):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    if module.start_of(node) <= text.at.start < module.end_of(node):
                        if module.source_of(node).count("#") > node.value.count("#"):
                            raise LeftAlone("there is a comment between its lines")
                        return cls(node, module, isinstance(parent, ast.Expr))
        raise LeftAlone("it is not written in one plain string")

    @property
    def value(self) -> str:
        return str(self.node.value)

    @property
    def margin(self) -> str:
        return _indentation(self.module.lines[self.node.lineno - 1])

    @property
    def has_lines(self) -> bool:
        is_long = re.match(r"""\w?(?:'''|\"\"\")""", self.module.source_of(self.node))
        return self.is_docstring or bool(is_long and "\n" in self.value)

    def holding(self, value: str, width: int) -> Edit:
        start, end = self.module.start_of(self.node), self.module.end_of(self.node)
        source = self._in_lines(value) if self.has_lines else self._in_pieces(value, width)
        return Edit(start, end, source)

    def _in_lines(self, value: str) -> str:
        source = self.module.source_of(self.node)
        body = re.sub(r'"(?=""|\Z)', r'\\"', _escaped(value, kept="\n\t"))
        if source[0] in "rR" and body == value.replace("\\", "\\\\") and value[-1] != "\\":
            return f"r{_QUOTES}{value}{_QUOTES}"
        continuation = "\\\n" if source[3:5] == "\\\n" else ""
        return f"{_QUOTES}{continuation}{body}{_QUOTES}"

    def _in_pieces(self, value: str, width: int) -> str:
        def quoted(piece: str) -> str:
            return '"' + _escaped(piece).replace('"', '\\"') + '"'

        start, end = self.module.start_of(self.node), self.module.end_of(self.node)
        rest = self.module.lines[end.line - 1][end.column :].rstrip()
        if start.column + len(quoted(value)) + len(rest) <= width:
            return quoted(value)
        opens_line = start.column == len(self.margin)  # Then it is in brackets already.
        indent = self.margin + _STEP * (not opens_line)
        pieces = [""]
        for word in re.findall(r"\S+\s*|\s+", value):
            if pieces[-1] and len(indent + quoted(pieces[-1] + word) + rest * opens_line) > width:
                pieces.append("")
            pieces[-1] += word
        joined = f"\n{indent}".join(map(quoted, pieces))
        return joined if opens_line else f"(\n{indent}{joined}\n{self.margin})"


class Passage(NamedTuple):
    """A stretch of a literal's value. It is empty where a parameter's entry is to be added."""

    literal: Literal
    start: int
    end: int
    opening: str = ""  # What must then go before the words.

    @classmethod
    def of(cls, text: Text, literal: Literal) -> Passage:
        """Take all of a text, or its first lines if a section that is sent apart follows them."""
        value, words = literal.value, text.value.split()
        locator = Locator(literal.node, len(value), literal.module)
        start = next((n for n in range(len(value)) if locator.point(n) == text.at.start), None)
        if start is not None:
            pairs = zip(re.compile(r"\S+").finditer(value, start), words)
            found = [match for match, _ in takewhile(lambda pair: pair[0][0] == pair[1], pairs)]
            end = found[-1].end() if found else start
            if len(found) == len(words) or found and re.match(r"[ \t]*\n\s*\S", value[end:]):
                return cls(literal, start, end)
        raise LeftAlone("it is not written in one plain string")

    @classmethod
    def for_entry(cls, name: str, docstring: Literal, *, has_entries: bool) -> Passage:
        if section := re.search(_ARGUMENTS, docstring.value):
            return cls(docstring, section.end(), section.end(), f"\n{section[2]}{name}: ")
        if has_entries:
            raise LeftAlone("it has no text yet, and only an 'Args:' section is added to")
        end = next(re.finditer(_AFTER_THE_PROSE, docstring.value)).start()
        margin = docstring.margin
        return cls(docstring, end, end, f"\n\n{margin}Args:\n{margin}{_STEP}{name}: ")

    @property
    def words(self) -> str:
        """Without the docstring's indentation."""
        first, _, rest = self.literal.value[self.start : self.end].partition("\n")
        return f"{first}\n{textwrap.dedent(rest)}".strip()

    def replaced_by(self, words: str, width: int) -> Edit:
        literal = self.literal
        head, tail = literal.value[: self.start] + self.opening, literal.value[self.end :]
        if literal.has_lines:
            line = head.rpartition("\n")[2]
            column, indent = len(line), _indentation(line)
            if "\n" not in head:
                column += literal.module.start_of(literal.node).column + len(_QUOTES)
                indent = literal.margin if literal.is_docstring else indent
            indent += _STEP * line.rstrip().endswith(":")  # A parameter's entry hangs.
            words = _wrapped(words, column, indent, width - len(_QUOTES))
            if literal.is_docstring and "\n" in head + words and not tail:
                tail = f"\n{literal.margin}"
        return literal.holding(head + words + tail, width)


def _wrapped(words: str, column: int, indent: str, width: int) -> str:
    lines: list[str] = []
    for line in words.split("\n"):
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        wrapper.initial_indent = indent if lines else " " * column
        wrapper.subsequent_indent = indent + _indentation(line)
        lines += wrapper.wrap(line) or [""]
    return "\n".join(lines).lstrip()


def _escaped(value: str, kept: str = "") -> str:
    is_plain = (c in kept or c.isprintable() and c != "\\" for c in value)
    return "".join(c if plain else ascii(c)[1:-1] for c, plain in zip(value, is_plain))


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
