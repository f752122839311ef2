"""The rough cost of a text, without any vendor's tokenizer."""

from __future__ import annotations

import math

_CHARACTERS_PER_TOKEN = 4


def estimated_tokens(text: str) -> int:
    # Outside ASCII, a character is about a token.
    narrow = len(text.encode("ascii", "ignore"))
    return math.ceil(narrow / _CHARACTERS_PER_TOKEN) + len(text) - narrow
