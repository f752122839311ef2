"""The releases in which FastMCP does each thing. Both sides of every bound are recorded."""

from __future__ import annotations

from typing import NamedTuple

from flake8_tooldocs.project.versions import Release

KNOWN = """
    2.0.0 2.1.2 2.2.10 2.3.5 2.4.0 2.5.2 2.6.1 2.7.1 2.8.1 2.9.2 2.10.6 2.11.3 2.12.3 2.12.5
    2.13.1 2.13.3 2.14.7 3.0.2 3.1.1 3.2.3 3.2.4 3.3.1 3.4.16 4.0.11 4.1.6 4.1.8 4.2.9 4.2.10
""".split()


class _Range(NamedTuple):
    """The releases from `since` up to, but not including, `until`."""

    since: Release = ()
    until: Release | None = None

    def has(self, release: Release) -> bool:
        release = (*release, 0, 0)
        return self.since <= release and (self.until is None or release < self.until)


TAKES_EXCLUDE_ARGS = _Range((2, 6), (4,))
TAKES_BARE_DECORATOR = _Range((2, 7))
TAKES_DESCRIPTION_BY_POSITION = _Range(until=(2, 7))
ADDS_ONLY_TOOL_OBJECTS = _Range((2, 7), (3,))
TAKES_ENABLED = _Range((2, 8), (3,))
READS_ANNOTATED_STRINGS = _Range((2, 11))
COPIES_TO_RESOLVE_HINTS = _Range((2, 11), (3, 2))
PRUNES_TITLE_PARAMETER = _Range((2, 12, 4), (3, 2))
COPIES_TO_HIDE_PARAMETERS = _Range((2, 13, 2), (2, 14))
PINS_SIGNATURE_TO_HIDE_PARAMETERS = _Range((2, 14))
REFUSES_UNBOUND_METHODS = _Range((3,))
PARSES_DOCSTRINGS = _Range((3, 2, 4))
SENDS_EMPTY_DESCRIPTION = _Range((3, 2, 4))
REFUSES_POSITIONAL_ONLY = _Range((4,))
CUTS_WITHOUT_ARGS = _Range((4, 1))
TELLS_HEADINGS_FROM_SECTIONS = _Range((4, 1, 7))
KEEPS_HEADINGS = _Range((4, 2, 10))
READS_KEYWORD_ARGS = _Range((4, 2, 10))
DROPS_REFUSED_NULL_DEFAULTS = _Range((4, 2, 10))
