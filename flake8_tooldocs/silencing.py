"""Asking flake8 whether its selection, per-file ignores and noqa comments silence a finding."""

from __future__ import annotations

import argparse
import logging
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from flake8.formatting.default import Nothing
from flake8.processor import FileProcessor
from flake8.style_guide import StyleGuideManager
from flake8.utils import matches_filename

from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.model.position import Position


class Silencer:
    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        self._guide = StyleGuideManager(options, Nothing(options))
        self._processor = lru_cache(8)(
            lambda path, lines: FileProcessor(path, options, list(lines))
        )

    def reported(
        self, path: str, lines: Sequence[str], findings: Iterable[Finding]
    ) -> list[Finding]:
        """Return the findings that selection, per-file ignores and noqa leave."""
        processor = self._processor(path, tuple(lines))
        if processor.should_ignore_file():
            return []
        has_noqa = "noqa" in "".join(lines).lower()
        return [
            each
            for each in findings
            if self._guide.handle_error(
                each.code,
                path,
                each.line,
                each.column,
                each.message,
                (has_noqa and processor.noqa_line_for(each.line)) or "",
            )
        ]

    def is_silenced(self, at: Position, code: str, lines: Sequence[str]) -> bool:
        """Tell whether a finding would go unreported at a place in another file."""
        return self._is_excluded(at.path) or not self.reported(
            at.path, lines, [Finding(code, "", *at.start)]
        )

    def _is_excluded(self, name: str) -> bool:
        patterns, path = (*self._options.exclude, *self._options.extend_exclude), Path(name)
        folders = (each for each in path.parents if Path.cwd() in each.parents)
        logger = logging.getLogger(__name__)
        return any(matches_filename(str(each), patterns, "", logger) for each in (path, *folders))
