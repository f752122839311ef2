"""The hash by which GitHub's code scanning knows a line again.

Its upload action works out the same, and warns about any other.
"""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Set

_WINDOW = 100
_END = "\uffff"


def line_hashes(text: str, numbers: Set[int]) -> dict[int, str]:
    """Hash what follows the start of each of these lines, less spaces and tabs."""
    packed = re.sub(r"[ \t]", "", re.sub(r"\r\n?", "\n", text)) + _END + "\0" * _WINDOW
    starts = [0, *(each.end() for each in re.finditer("\n", packed))]
    seen, found = Counter[str](), {}
    for number, start in enumerate(starts, 1):
        seen[window := packed[start : start + _WINDOW]] += 1
        if number in numbers:
            value = 0
            for unit in array("H", window.encode("utf-16"))[1 : _WINDOW + 1]:
                value = (value * 37 + unit) % 2**64
            found[number] = f"{value:x}:{seen[window]}"
    return found
