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
    "a chain of imports", 60, "modules", "import from the module that defines the name"
)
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
DATA_FILE = Limit("a text or JSON file that set-up code reads", 1_000_000, "bytes")
STEPS = Limit("a statement of a module, or an entry point", 10_000, "steps")
STEPS_PER_LINE = Limit("a statement, besides that", 100, "steps a line")
STEPS_PER_TOOL = Limit("either, for each tool that it writes", 10_000, "steps a tool")
RESERVE = Limit("what all of them may take besides, each half of what is left", 600_000, "steps")
ENTRY = Limit("what an entry point may take of those", 30_000, "steps")
SEARCH = Limit("all calls of a function that might find a tool, and do not", 20_000, "steps")
DETOUR = Limit("all calls of any other function from entry points", 1_000, "steps")
SET_UP = Limit("a call of such a function from a module, if all is known", 100_000, "steps")
KNOWN_CALLS = Limit("calls whose arguments and result are known", 50, "times as many")
FRUITLESS = Limit("all calls of one function that find no tool", 300_000, "steps")
FORGETTING = Limit("the branches in which code that is not followed has an object", 12, "times")
CALL_DEPTH = Limit("a chain of calls", 40, "calls")
CALLERS = Limit("the functions that are entered as they call a registering one", 5_000, "lines")
CALLEES = Limit("the functions that one call may be of", 4, "functions")
OPTIONS = Limit("what an unknown value may be", 500, "objects")
NUMBER = Limit("a number that is computed", 256, "bits")
