"""Bounds that keep the cost of any input small. The manual lists them."""

from __future__ import annotations

from typing import NamedTuple


class LimitExceeded(Exception):
    """Input is past a stated limit. The message names the limit."""


class Limit(NamedTuple):
    what: str
    most: int
    unit: str

    def enforce(self, amount: int) -> None:
        if amount > self.most:
            raise LimitExceeded(f"{self.what} is past the limit of {self.most:,} {self.unit}")


TEXT = Limit("a text", 50_000, "characters")
CONSTANT = Limit("a constant", 500_000, "characters and items")
NESTING = Limit("nesting", 60, "levels")
IMPORT_DEPTH = Limit("a chain of imports", 20, "modules")
LOOKUPS = Limit("one tool's definition", 50_000, "lookups")
ENTRY_PARENTHESES = Limit("a docstring entry's name and type", 30, "parentheses")
ENTRY_HEAD = Limit("a docstring entry's name and type", 500, "characters")
BLANK_RUN = Limit("white space in a docstring", 500, "characters in a row")
MODULE = Limit("an imported module", 5_000_000, "bytes")
JSON_FILE = Limit("the file", 20_000_000, "bytes")

# Past these, something is left unknown or is reported elsewhere. Nothing is refused.
PROJECT_FILES = Limit("a project that is searched", 2_000, "Python files")
PROJECT_FOLDERS = Limit("a project that is searched", 5_000, "folders")
RELATED_FILES = Limit("the search for what one file concerns", 100, "other files")
CALL_DEPTH = Limit("a chain of helpers", 8, "calls")
LOOP_TURNS = Limit("the loops around one statement", 2_000, "turns")
CONDITION = Limit("a condition", 100, "lookups")
GLANCE = Limit("a call that shows no SDK", 300, "lookups")
HELPER = Limit("the result of one helper", 2_000, "lookups")
