"""Holding a name to a vendor's rule for names."""

from __future__ import annotations

from flake8_tooldocs.model.vendors import Names


def refusal_of(name: str, names: Names) -> str | None:
    """Return the end of a sentence about a name that is refused, with the remedy."""
    wrong = [c for c in name if not (c.isascii() and c.isalnum() or c in names.punctuation)]
    if wrong or not name:
        flaw = f"contains {wrong[0]!r}" if wrong else "is empty"
        # Whatever else this vendor takes, another refuses.
        safe = ", _ and -" if "-" in names.punctuation else " and _"
        remedy = f"use only ASCII letters, digits{safe}"
    elif len(name) > names.length:
        flaw, remedy = f"has {len(name)} characters", f"use at most {names.length}"
    elif names.starts_with_letter and not (name[0].isalpha() or name[0] == "_"):
        flaw, remedy = f"starts with {name[0]!r}", "start with a letter"
    else:
        return None
    return f"{flaw}, which {names.source.vendor} {names.source.refuses}; {remedy}"
