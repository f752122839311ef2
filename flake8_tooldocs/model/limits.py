"""Bounds that keep the cost of any input small. The manual lists them."""

from __future__ import annotations

from typing import NamedTuple


class NotAnalysable(Exception):
    """A tool cannot be analysed. The message gives the cause and a remedy."""


class LimitExceeded(NotAnalysable):
    """Input is past a stated limit. The message names the limit."""


class Limit(NamedTuple):
    what: str
    most: int
    unit: str
    remedy: str = ""  # Needed where it is enforced.

    def enforce(self, amount: int) -> None:
        if amount > self.most:
            cause = f"{self.what} is past the limit of {self.most:,} {self.unit}"
            raise LimitExceeded(f"{cause}; {self.remedy}" if self.remedy else cause)


TEXT = Limit("a text", 50_000, "characters", "shorten it")
CONSTANT = Limit("a constant", 500_000, "characters and items", "split it, or shrink the schema")
TYPE = Limit("a type", 10_000, "parts and choices", "simplify it")
NESTING = Limit("nesting", 60, "levels", "flatten the value, or the chain of names that builds it")
IMPORT_DEPTH = Limit(
    "a chain of imports", 20, "modules", "import from the module that defines the name"
)
LOOKUPS = Limit("one tool's definition", 50_000, "lookups", "write its text and schema as literals")
ENTRY_PARENTHESES = Limit(
    "a docstring entry's name and type", 30, "parentheses", "leave the type out"
)
ENTRY_HEAD = Limit(
    "a docstring entry's name and type", 500, "characters", "put a colon after the name"
)
BLANK_RUN = Limit("white space in a docstring", 500, "characters in a row", "remove it")
MODULE = Limit(
    "an imported module", 5_000_000, "bytes", "move what the tool needs to a smaller one"
)
JSON_FILE = Limit("the file", 20_000_000, "bytes", "split it")

# Past these, something is left unknown or is reported elsewhere. Nothing is refused.
PROJECT_FILES = Limit("a project that is searched", 2_000, "Python files")
PROJECT_FOLDERS = Limit("a project that is searched", 5_000, "folders")
RELATED_FILES = Limit("the search for what one file concerns", 100, "other files")
CALL_DEPTH = Limit("a chain of helpers", 8, "calls")
LOOP_TURNS = Limit("the loops around one statement", 2_000, "turns")
CONDITION = Limit("a condition", 100, "lookups")
GLANCE = Limit("a call that shows no SDK", 300, "lookups")
HELPER = Limit("the result of one helper", 2_000, "lookups")
