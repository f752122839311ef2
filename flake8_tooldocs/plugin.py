"""The flake8 checker. On a file without tools, it imports nothing but the settings."""

from __future__ import annotations

import argparse
import ast
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from flake8_tooldocs.hints import may_hold_tools
from flake8_tooldocs.settings import OPTIONS, BadSetting, Settings


class Checker:
    settings = Settings()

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
            if settings.decorators or settings.sdk_versions:
                from flake8_tooldocs.engine import validate

                validate(settings)
        except BadSetting as error:
            print(f"flake8-tooldocs: {error}", file=sys.stderr)
            raise SystemExit(2) from None
        cls.settings = settings._replace(shows_source=bool(options.show_source))

    def run(self) -> Iterator[tuple[int, int, str, type]]:
        if may_hold_tools("".join(self._lines), self.settings):
            from flake8_tooldocs.engine import check_source

            for finding in check_source(self._tree, self._lines, self._filename, self.settings):
                yield finding.line, finding.column, f"{finding.code} {finding.message}", Checker
