"""The files that `tooldocs improve` rewords: in memory while they are tested, and then on disk."""

from __future__ import annotations

import ast
import os
from functools import partial
from pathlib import Path

from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import Unreadable, as_unreadable
from flake8_tooldocs.fixes.document import Document
from flake8_tooldocs.fixes.linting import Linter, Outcome
from flake8_tooldocs.fixes.passages import LeftAlone
from flake8_tooldocs.fixes.rewording import Rewording, Subject
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.render.terminal import CannotRun

_PYTHON = (".py", ".pyi", ".pyw")


class EditedConfiguration(Configuration):
    """A configuration that reads the reworded files in the place of those on disk."""

    def __init__(self, present: Configuration) -> None:
        vars(self).update(vars(present))
        self._files: dict[str, Rewording] = {}  # By absolute path.

    def read_lines(self, path: str) -> list[str]:
        file = self._files.get(os.path.abspath(path))
        return list(file.outcome.after.document.lines) if file else super().read_lines(path)

    @property
    def outcomes(self) -> dict[str, Outcome]:
        every = {os.path.relpath(path): file.outcome for path, file in self._files.items()}
        return {name: outcome for name, outcome in every.items() if outcome.is_changed}

    def file_of(self, subject: Subject, tool: Tool) -> Rewording:
        path = os.path.abspath(subject.home_in(tool).at.path)
        name = os.path.relpath(path)
        if not path.endswith(_PYTHON):
            raise LeftAlone(f"its text is in {name}, and only Python files are edited")
        if self.is_excluded(name):
            raise LeftAlone(f"{name} is excluded")
        if path not in self._files:
            try:
                with as_unreadable():
                    document = Document.of(Path(path).read_bytes())
                    linter = Linter(name, self.run, partial(self.reported, name))
                    widths = self.widths(Path(path).parent, self.run.workspace(Path(path)))
                    self._files[path] = Rewording(document, linter, widths.limit)
            except Unreadable as error:
                raise LeftAlone(f"{name}: {error}") from None
        return self._files[path]

    def source_of(self, tool: Tool) -> str | None:
        """Return the function or class at which a tool stands."""
        if not tool.at.path.endswith(_PYTHON):
            return None
        text = "".join(self.read_lines(tool.at.path))
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
                if node.lineno == tool.at.line:
                    return ast.get_source_segment(text, node, padded=True)
        return None

    def save(self) -> None:
        """Write all the files, or none."""
        outcomes = self.outcomes
        for name, outcome in outcomes.items():
            if Path(name).read_bytes() != b"".join(outcome.before.document.encoded_lines):
                raise CannotRun(f"{name} was changed during the run, so nothing is written")
        saved: list[str] = []
        try:
            for name, outcome in outcomes.items():
                outcome.after.document.save(name)
                saved.append(name)
        except BaseException as error:
            self.restore(saved)
            if isinstance(error, OSError):
                raise CannotRun(f"{name}: {error.strerror}; nothing is written") from None
            raise

    def restore(self, names: list[str]) -> None:
        for name in names:
            self.outcomes[name].before.document.save(name)
