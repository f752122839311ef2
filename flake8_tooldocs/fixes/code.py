"""Telling that edits change nothing but strings and comments."""

from __future__ import annotations

import ast
import tokenize
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from flake8_tooldocs.config.noqa import endings
from flake8_tooldocs.fixes.document import Document, Edit
from flake8_tooldocs.model.position import Point

_NOT_CODE = ("COMMENT", "NL", "NEWLINE", "INDENT", "DEDENT", "ENDMARKER")


def is_same_code(before: ast.AST, after: ast.AST) -> bool:
    def outline(tree: ast.AST) -> list[object]:
        return [
            (
                type(node),
                [v for _, v in ast.iter_fields(node) if not isinstance(v, (ast.AST, list))],
            )
            for node in ast.walk(tree)
            if not (isinstance(node, ast.Constant) and isinstance(node.value, str))
        ]

    return outline(before) == outline(after)


class Excerpts:
    """Tries edits on their own lines, since a file that does not parse cannot say which is bad."""

    def __init__(self, document: Document) -> None:
        self._lines = document.lines
        self._ending_of = {
            line: ending
            for ending in endings(document.lines)
            for line in range(ending.first_line, ending.line + 1)
        }

    def show_changed_code(self, edits: Sequence[Edit], string: object) -> bool:
        rows = [point.line for edit in edits for point in (edit.start, edit.end)]
        if isinstance(string, ast.expr):
            rows += string.lineno, string.end_lineno or string.lineno
        first, last = self._ending_of.get(min(rows)), self._ending_of.get(max(rows))
        if not (first and last):
            return False
        skipped = first.first_line - 1
        excerpt = Document("".join(self._lines[skipped : last.line]), "utf-8")
        moved = (
            Edit(Point(a.line - skipped, a.column), Point(b.line - skipped, b.column), text)
            for a, b, text in edits
        )
        return _code_of(excerpt) != _code_of(excerpt.edited(moved))


def _code_of(excerpt: Document) -> list[str]:
    """The bracket makes indentation immaterial, and the last word shows that no string is open."""
    lines, words = ["((((\n", *excerpt.lines, "\n", "end\n", ""], []
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(iter(lines).__next__):
            kind = tokenize.tok_name[token.type]
            if kind not in _NOT_CODE:
                words.append("STRING" if "STRING" in kind else token.string)
    return [word for word, _ in groupby(words)]
