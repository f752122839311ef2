"""The flake8 checker. On a file without tools, it loads no adapter and no rule."""

from __future__ import annotations

import argparse
import ast
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from flake8_tooldocs.hints import Sieves
from flake8_tooldocs.settings import OPTIONS, BadSetting, Settings

if TYPE_CHECKING:
    from flake8_tooldocs.engine.run import Run


class Checker:
    # flake8 parses its options anew for each run, even in an editor's long-lived process.
    sieves = Sieves(Settings())
    _options: argparse.Namespace | None = None
    _run: Run | None = None
    _checked: set[str] = set()

    def __init__(self, tree: ast.AST, lines: Sequence[str], filename: str) -> None:
        self._tree = tree
        self._lines = lines
        self._filename = filename

    @staticmethod
    def add_options(manager: Any) -> None:
        for option in OPTIONS:
            manager.add_option(f"--{option.name}", parse_from_config=True, help=option.help)

    @classmethod
    def parse_options(cls, _manager: object, options: argparse.Namespace, _paths: object) -> None:
        values = {option.field: getattr(options, f"tooldocs_{option.field}") for option in OPTIONS}
        try:
            settings = Settings.parse(
                values, [*(options.select or ()), *(options.extend_select or ())]
            )
            if settings.decorators or settings.functions or settings.sdk_versions:
                from flake8_tooldocs.engine.versions import validate

                validate(settings)
        except BadSetting as error:
            print(f"flake8-tooldocs: {error}", file=sys.stderr)
            raise SystemExit(2) from None
        cls._options = options
        cls._start(settings._replace(shows_source=bool(options.show_source)))

    def run(self) -> Iterator[tuple[int, int, str, type]]:
        if self._filename in self._checked:  # Some hosts check again without parsing the options.
            self._start(self.sieves.settings)
        self._checked.add(self._filename)
        text = "".join(self._lines)
        sieve, path = self.sieves.opened(self._filename, text)
        if sieve.may_concern_tools(path):
            run = self._engine()
            run.open(self._filename, text, self._tree)
            for problem in run.problems(path):
                yield *problem.at.start, f"{problem.code} {problem.message}", Checker

    @classmethod
    def _start(cls, settings: Settings) -> None:
        cls.sieves, cls._run, cls._checked = Sieves(settings), None, set()

    @classmethod
    def _engine(cls) -> Run:
        from flake8_tooldocs.engine.run import Run
        from flake8_tooldocs.silencing import Silencer

        if cls._run is None:
            options = cls._options
            cls._run = (
                Run(cls.sieves, Silencer(options).is_silenced) if options else Run(cls.sieves)
            )
        return cls._run
