"""Whether a finding is silenced: by flake8's own means, or by those that flake8 does not know."""

from __future__ import annotations

import argparse
import logging
import os
import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

from flake8.defaults import MAX_LINE_LENGTH
from flake8.formatting.default import Nothing
from flake8.options.config import load_config
from flake8.processor import FileProcessor
from flake8.style_guide import StyleGuideManager
from flake8.utils import fnmatch, matches_filename, parse_comma_separated_list

from flake8_tooldocs.config.noqa import Noqas
from flake8_tooldocs.config.pyproject import TomlSettings
from flake8_tooldocs.model.finding import Finding
from flake8_tooldocs.model.position import Point, Position

_FOR_THE_FILE = re.compile(r"(?i)\s*# flake8[:=]\s*noqa(?::\s*(?P<codes>(?:[A-Z]+\d+[,\s]*)+))?")
_MOST_KEPT = 32


class _File:
    """What one text's comments say. Each part is worked out once, and only if it is asked for."""

    def __init__(self, path: str, lines: Sequence[str], options: argparse.Namespace) -> None:
        self.lines = lines
        self._processor = FileProcessor(path, options, list(lines))
        text = "".join(lines)
        self._comments = re.findall(r"(?i)noqa.*", text) if "noqa" in text.lower() else []
        self.may_silence = cache(self._find_if_named)

    @cached_property
    def ignored_codes(self) -> tuple[str, ...]:
        """flake8 takes `# flake8: noqa: E501` for every code. We take it as it is meant."""
        comments = filter(None, map(_FOR_THE_FILE.match, self.lines if self._comments else ()))
        named = (parse_comma_separated_list(each["codes"] or "") or [""] for each in comments)
        return tuple(code for codes in named for code in codes)

    @cached_property
    def noqas(self) -> Noqas:
        return Noqas(self.lines)

    def noqa_line_for(self, finding: Finding) -> str:
        return self.may_silence(finding.code) and self._processor.noqa_line_for(finding.line) or ""

    def _find_if_named(self, code: str) -> bool:
        """Tokenizing is slow, and most comments list only other plugins' codes."""
        lists_codes = re.compile(r"(?i)noqa:\s?[A-Z]+\d").match
        return any(code[:2] in each or not lists_codes(each) for each in self._comments)


class Silencer:
    def __init__(self, options: argparse.Namespace) -> None:
        table: TomlSettings = options.tooldocs_table
        selected = (*(options.select or ()), *(options.extend_select or ()))
        self._options = options
        self._guide = StyleGuideManager(options, Nothing(options))
        self._table_ignores = cache(lambda path, code: table.ignores(path, code, selected))
        self._passed_over = cache(lambda folder: table.passed_over(Path(os.path.abspath(folder))))
        self.is_excluded = cache(self._find_if_excluded)
        self._named = {Path(os.path.abspath(each)) for each in options.filenames or ["."]}
        self._files: dict[str, _File] = {}

    def for_flake8(
        self, path: str, lines: Sequence[str], findings: Iterable[Finding]
    ) -> list[Finding]:
        """Return the findings that `[tool.tooldocs]` and the noqa comments of other lines leave."""
        if other := self._passed_over(os.path.dirname(path)):
            _say_unread(other)
        kept = [each for each in findings if not self._table_ignores(path, each.code)]
        if not kept or self._options.disable_noqa:
            return kept
        file = self._file(path, lines)
        return [
            each
            for each in kept
            if not file.may_silence(each.code)
            or not file.noqas.silence_unseen_by_flake8(each.code, Point(each.line, each.column))
        ]

    def reported(
        self, path: str, lines: Sequence[str], findings: Iterable[Finding]
    ) -> list[Finding]:
        """Return the findings that selection, per-file ignores and noqa leave."""
        kept = self.for_flake8(path, lines, findings)
        if not kept:
            return []
        file = self._file(path, lines)
        ignored = () if self._options.disable_noqa else file.ignored_codes
        return [
            each
            for each in kept
            if not each.code.startswith(ignored)
            and self._guide.handle_error(
                each.code, path, each.line, each.column, each.message, file.noqa_line_for(each)
            )
        ]

    def is_named(self, at: Position, code: str, lines: Sequence[str]) -> bool:
        """Tell whether a comment at a place lists a code. One for all codes does not."""
        file = self._file(at.path, lines)
        is_likely = file.may_silence(code) and not self._options.disable_noqa
        return is_likely and file.noqas.name(code, at.start)

    def is_silenced(self, at: Position, code: str, lines: Sequence[str]) -> bool:
        """Tell whether a finding would go unreported at a place in another file."""
        return not self.reported(at.path, lines, [Finding(code, "", *at.start)])

    def is_given(self, path: Path) -> bool:
        """Tell whether flake8 checks a file in this run. A buffer gets only its own findings."""
        options, named = self._options, self._named
        if "-" in options.filenames:
            return True
        is_found = not named.isdisjoint(path.parents) and fnmatch(str(path), options.filename)
        return (path in named or is_found) and not self.is_excluded(str(path))

    def _file(self, path: str, lines: Sequence[str]) -> _File:
        file = self._files.pop(path, None)
        if file is None or (file.lines is not lines and file.lines != lines):
            file = _File(path, lines, self._options)
        self._files[path] = file
        if len(self._files) > _MOST_KEPT:
            del self._files[next(iter(self._files))]
        return file

    def _find_if_excluded(self, name: str) -> bool:
        patterns, path = (*self._options.exclude, *self._options.extend_exclude), Path(name)
        folders = (each for each in path.parents if Path.cwd() in each.parents)
        logger = logging.getLogger(__name__)
        return any(matches_filename(str(each), patterns, "", logger) for each in (path, *folders))


def is_set_up_for_other_codes(options: argparse.Namespace) -> bool:
    """Tell whether flake8's configuration shows that it is run for more than this plugin."""
    lists = (options.select, options.extend_select, options.ignore, options.extend_ignore)
    if any(not code.startswith("TD") for codes in lists for code in codes or ()):
        return True
    found, _ = load_config(None, [])
    is_named = any(found.has_option("flake8", f"max{c}line{c}length") for c in "-_")
    return is_named or bool(options.max_line_length != MAX_LINE_LENGTH)


def configured_folder() -> str:
    """Return the folder of the configuration that flake8 would find, or else the working one."""
    return str(load_config(None, [])[1])


@cache
def _say_unread(table: Path) -> None:
    print(
        f"flake8-tooldocs: [tool.tooldocs] in {str(table)!r} is not read, since this run also "
        "covers files outside that folder; check that folder in a run of its own",
        file=sys.stderr,
    )
