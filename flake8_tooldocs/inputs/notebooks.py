"""A Jupyter notebook as one module, and the way back from that module's lines to its cells."""

from __future__ import annotations

import io
import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from flake8_tooldocs.inputs.ipython import Body, body_of, without_magics
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.limits import Limit
from flake8_tooldocs.model.text import whole
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.syntax.parsing import parse_source

NOTEBOOK = Limit("the notebook", 100_000_000, "bytes", "clear its outputs")
NOTEBOOK_CODE = Limit("the notebook's code", 5_000_000, "characters", "move its data to a file")

# A message's quotations are the user's words, and another file's lines are already right.
_LINE_IN_MESSAGE = re.compile(r"""(?<!\w)(?:'[^']*'|"[^"]*")|\bon line (\d+)\b(?! of \S+\.py)""")
_PYTHON_LINE = re.compile(r"(?m)^[ \t]*(?:(?:async )?def \w+\(.*[:(,]\s|from [\w.]+ import \w)")
_SOURCE_KEY = re.compile(r'\n([ \t]*)"source": ?(\[\r?(?=\n))?')


class NotANotebook(ValueError):
    """A file cannot be read as a notebook. The message gives the cause."""


class CellLine(NamedTuple):
    cell: int  # From 1, counting cells of every kind, as Ruff does.
    line: int

    def __str__(self) -> str:
        return f"cell {self.cell}:{self.line}"


class BrokenCell(NamedTuple):
    text: str
    cause: str


class _Cell(NamedTuple):
    number: int
    heading: int  # The module's line just above it.
    # The file's line that holds its source, and whether each line of it has one of its own below.
    saved_at: tuple[int, bool]


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


class Notebook:
    """Give `text` to the engine under the notebook's own name, and `locate` what comes back."""

    def __init__(self, content: bytes) -> None:
        self.lines: list[str] = []
        self.broken: list[BrokenCell] = []  # Left out of `lines`.
        self._cells: list[_Cell] = []
        # The kernel is often whichever was last picked, so cells are read whatever it is.
        saved, self.language, sources = _load(content)
        for number, (source, at) in enumerate(zip(sources, _saved_at(saved, len(sources))), 1):
            lines = io.StringIO(source.removesuffix("\n") + "\n", newline=None).readlines()
            body, cause = body_of(lines), "has Python inside another language; use %%writefile"
            if not source or body is Body.TEXT:
                continue
            if body is not Body.PROGRAM:
                cell = _Cell(number, len(self.lines) + 1, at)
                cause = self._add(cell, list(without_magics(lines)))
            if cause and (body is Body.PYTHON or _PYTHON_LINE.search(source)):
                self.broken.append(BrokenCell(source, f"cell {number} {cause}"))

    @property
    def text(self) -> str:
        return "".join(self.lines)

    def locate(self, line: int) -> CellLine:
        cell = self._cell_of(line)
        return CellLine(cell.number, max(line - cell.heading, 1))

    def saved_line(self, line: int) -> int:
        """Return the line of the file itself, which is all that a code host can point at."""
        start, has_own_line = self._cell_of(line).saved_at
        return start + self.locate(line).line * has_own_line

    def reworded(self, message: str) -> str:
        """Make a message of ours name cells' lines, where it names the module's."""

        def in_cell(match: re.Match[str]) -> str:
            at = self.locate(int(match[1])) if match[1] else None
            return f"on line {at.line} of cell {at.cell}" if at else match[0]

        return _LINE_IN_MESSAGE.sub(in_cell, message)

    def placed(self, view: Mapping[str, Any]) -> dict[str, Any]:
        """Give the view of one of its tools a `cell`, and count its lines within their cells."""
        return {
            **view,
            **self.locate(view["line"])._asdict(),
            "end_line": self.locate(view["end_line"]).line,
            "dropped": [{**d, **self.locate(d["line"])._asdict()} for d in view["dropped"]],
            "unknown": list(map(self.reworded, view["unknown"])),
        }

    def without_redefinitions(
        self, problems: Iterable[Problem], tools: Iterable[Tool]
    ) -> Iterator[Problem]:
        """FastMCP replaces a tool, so a later cell may mean to. The MCP SDK keeps the first."""
        first: dict[tuple[int, str | None], Tool] = {}
        for tool in tools:
            first.setdefault((self.locate(tool.at.use.line).cell, whole(tool.name)), tool)
        firsts = {tool for tool in first.values() if tool.framework == "fastmcp"}
        return (each for each in problems if each.code != "TD502" or each.tool not in firsts)

    def _cell_of(self, line: int) -> _Cell:
        index = bisect_right(self._cells, line, key=lambda cell: cell.heading)
        return self._cells[max(index - 1, 0)] if self._cells else _Cell(1, 0, (1, False))

    def _add(self, cell: _Cell, lines: Sequence[str]) -> str:
        """Append a cell's code, or return why that cannot be done."""
        code = next((line for line in lines if line.strip()[:1] not in ("", "#")), "")
        # IPython runs a cell that is indented as a whole.
        lines = ["if True:\n" if code.startswith((" ", "\t")) else "\n", *lines]
        try:
            parse_source("".join(lines))
        except SyntaxError as error:
            words = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
            cause = f"{words} on line {max((error.lineno or 0) - 1, 1)}"
        except (ValueError, RecursionError, MemoryError) as error:
            cause = str(error) if isinstance(error, ValueError) else "it is nested too deeply"
        else:
            self._cells.append(cell)
            self.lines += lines
            return ""
        return f"does not parse: {cause}"


def _load(content: bytes) -> tuple[str, str, list[str]]:
    """Return the file's text, its kernel's language, and each cell's code, if it has any."""
    try:
        NOTEBOOK.enforce(len(content))
        text = content.decode(json.detect_encoding(content))
        document = json.loads(text)
        metadata = document.get("metadata", {})
        language = metadata.get("kernelspec", {}).get("language")
        language = (language or metadata.get("language_info", {}).get("name") or "python").lower()
        sources = [
            "".join(cell["source"]) if cell["cell_type"] == "code" else ""
            for cell in document["cells"]
        ]
    except ValueError as error:
        raise NotANotebook(f"not valid JSON: {error}") from None
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise NotANotebook("not a Jupyter notebook of format 4") from None
    NOTEBOOK_CODE.enforce(sum(map(len, sources)))
    return text, language, sources


def _saved_at(text: str, cells: int) -> Iterator[tuple[int, bool]]:
    """Find each cell's source by its indentation, which is the least of any key of that name."""
    keys = list(_SOURCE_KEY.finditer(text))
    least = min((len(key[1]) for key in keys), default=0)
    keys = [key for key in keys if len(key[1]) == least]
    if len(keys) != cells:  # It is all on one line, for example.
        yield from [(1, False)] * cells
        return
    line, counted = 1, 0
    for key in keys:
        line, counted = line + text.count("\n", counted, key.end()), key.end()
        yield line, bool(key[2])
