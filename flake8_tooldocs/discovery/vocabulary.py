"""What the registry tells about names, before anything is resolved."""

from __future__ import annotations

from flake8_tooldocs.frameworks.handwritten import DEFINITION_SIGNS
from flake8_tooldocs.frameworks.shared.registry import FORMS, FRAMEWORKS, Syntax
from flake8_tooldocs.frameworks.shared.requests import SERVER_SIGNS
from flake8_tooldocs.source.symbols import Libraries


def _needs_tools(symbol: str) -> bool:
    forms = FORMS.get(symbol, {}).values()
    return bool(forms) and all(form.syntax is Syntax.LIST and form.position < 0 for form in forms)


_ALL = FRAMEWORKS.values()
_MARKERS = {marker for each in _ALL for marker in each.markers}
GENERATORS = {symbol: each for each in _ALL for symbol in each.generators}
LIBRARIES = Libraries(
    symbols={*FORMS, *_MARKERS},
    markers=_MARKERS,
    packages={symbol.partition(".")[0] for symbol in FORMS} - {"*"},
    aliases={alias: package for each in _ALL for alias, package in each.aliases.items()},
    namesakes={package for each in _ALL for package in each.namesakes},
    landmarks={
        module.partition(".")[0]: each.landmarks
        for each in _ALL
        for module in each.imports
        if each.landmarks
    },
)
CALLED_NAMES = frozenset({"__init__", *(s.rpartition(".")[2] for s in (*FORMS, *GENERATORS))})
# Those of them that make tools only of a `tools` argument.
LISTING_NAMES = CALLED_NAMES - {
    s.rpartition(".")[2] for s in ("__init__", *FORMS, *GENERATORS) if not _needs_tools(s)
}
# The keywords that may carry a tool's function, its name, or a list of functions.
CARRYING_KEYWORDS = frozenset(
    {"name", *(word for each in _ALL for form in each.forms for word in form.keywords)}
)
CLASS_MEMBERS = frozenset(name for each in _ALL for name in each.class_members)
CLIENT_CALLS = frozenset(name for each in _ALL for name in each.client_calls)


def signs() -> list[tuple[str, ...]]:
    """Return the sets of words, besides "tool", one of which a file that declares tools holds."""
    named = [symbol for symbol in FORMS if not _needs_tools(symbol)]
    names = (symbol.partition(".")[2] for symbol in (*named, *GENERATORS))
    words = {name.rpartition(".")[2] for name in names if "tool" not in name.lower()}
    words |= {word for each in _ALL for marks, _, _ in each.marked_classes for word in marks}
    return sorted({*((word,) for word in words), *DEFINITION_SIGNS, *SERVER_SIGNS})


def modules() -> list[str]:
    return sorted({module for each in _ALL for module in each.imports})
