"""Diffs that `patch` applies, and that hold no secret."""

from __future__ import annotations

import difflib
import io
from collections.abc import Sequence, Set
from typing import NamedTuple

from flake8_tooldocs.prose.quoting import printable
from flake8_tooldocs.prose.secrets import REDACTED

_CONTEXT = 3


class Diff(NamedTuple):
    content: bytes  # In the file's own encoding, and with its line ends.
    is_redacted: bool  # Then it does not apply.


def unified_diff(path: str, old: Sequence[bytes], new: Sequence[bytes], secret: Set[bytes]) -> Diff:
    """Show less context where more would reach one of the `secret` lines."""
    # Without a tab, `patch` ends a name at its first space.
    name = (printable(path) + "\t" * (" " in path)).encode()
    # To `patch`, a carriage return ends no line.
    before, after = (io.BytesIO(b"".join(lines)).readlines() for lines in (old, new))
    for context in range(_CONTEXT, -1, -1):
        lines = list(difflib.diff_bytes(difflib.unified_diff, before, after, name, name, n=context))
        shown = [_without(secret, line) for line in lines]
        if shown == lines:
            break
    ending = b"\n\\ No newline at end of file\n"
    content = b"".join(line if line.endswith(b"\n") else line + ending for line in shown)
    return Diff(content, shown != lines)


def _without(secret: Set[bytes], line: bytes) -> bytes:
    is_clean = secret.isdisjoint(line[1:].splitlines(keepends=True))
    return line if is_clean else line[:1] + f"{REDACTED}\n".encode()
