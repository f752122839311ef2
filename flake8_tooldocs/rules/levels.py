"""How grave each code is. A test holds every rule to be in one of the two lists."""

from __future__ import annotations

_REFUSED = (
    *("TD501", "TD502", "TD503", "TD504", "TD505", "TD506", "TD507", "TD508", "TD509", "TD510"),
    *("TD511", "TD512", "TD513", "TD514"),
)
_LOST = ("TD103", "TD202", "TD203", "TD206", "TD208", "TD603", "TD604")
_LEAKED = ("TD301", "TD302", "TD303", "TD306")

ERRORS = frozenset((*_REFUSED, *_LOST, *_LEAKED))
WARNINGS = frozenset(
    (
        *("TD100", "TD101", "TD102", "TD104", "TD201", "TD204", "TD205", "TD207"),
        *("TD304", "TD305", "TD307", "TD401", "TD402", "TD403", "TD404"),
        *("TD601", "TD602", "TD605", "TD606", "TD801", "TD802"),
        *("TD901", "TD902", "TD903", "TD904", "TD905", "TD906", "TD907", "TD908", "TD909"),
        *("TD910", "TD911", "TD912", "TD913", "TD914"),
    )
)


def level_of(code: str) -> str:
    """What is refused, lost or leaked is an error. Other plugins' codes are warnings."""
    return "error" if code in ERRORS else "warning"
