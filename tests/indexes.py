"""Write what must be known of the adapters without importing them.

python -m tests.indexes
"""

import re
import textwrap
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from flake8_tooldocs import frameworks
from flake8_tooldocs.discovery.vocabulary import OTHER_SIGNS, OTHER_TAKERS
from flake8_tooldocs.frameworks.handwritten import DEFINITION_SIGNS, UNAMBIGUOUS_KEYS
from flake8_tooldocs.frameworks.shared import registry
from flake8_tooldocs.frameworks.shared.registry import Syntax
from flake8_tooldocs.frameworks.shared.requests import SERVER_SIGNS

for _module in iter_modules(frameworks.__path__):
    import_module(f"{frameworks.__name__}.{_module.name}")

PACKAGE = Path(__file__).parents[1] / "flake8_tooldocs"
_FORMS = registry.FORMS.loaded
_ALL = [each for _, each in sorted(registry.FRAMEWORKS.loaded.items())]


def _needs_tools(symbol):
    return all(form.syntax is Syntax.LIST and form.position < 0 for form in _FORMS[symbol].values())


def _index():
    owners = {s: form.framework.name for s in _FORMS for form in _FORMS[s].values()}
    marks = {f.name: tuple(w for words, *_ in f.marked_classes for w in words) for f in _ALL}
    return {
        "IMPORTS": {each.name: tuple(each.imports) for each in _ALL},
        "SYMBOLS": dict(sorted(owners.items(), key=lambda each: each[1])),
        "WRAPPING": sorted(symbol for symbol in _FORMS if Syntax.FUNCTION in _FORMS[symbol]),
        "NEEDING_TOOLS": sorted(filter(_needs_tools, _FORMS)),
        "GENERATORS": {symbol: each.name for each in _ALL for symbol in each.generators},
        "MARKERS": [marker for each in _ALL for marker in each.markers],
        "CLIENT_CALLS": sorted({name for each in _ALL for name in each.client_calls}),
        "ALIASES": {alias: package for each in _ALL for alias, package in each.aliases.items()},
        "LANDMARKS": {
            m.partition(".")[0]: tuple(f.landmarks) for f in _ALL for m in f.imports if f.landmarks
        },
        "CONTEXT_TYPES": {m: f.context_type for f in _ALL for m in f.imports if f.context_type},
        "CLASS_MARKS": {name: words for name, words in marks.items() if words},
    }


def _signs():
    """Return the sets of words, besides "tool", one of which a file that declares tools holds."""
    index = _index()
    named = [symbol for symbol in _FORMS if not _needs_tools(symbol)]
    names = (symbol.partition(".")[2] for symbol in (*named, *index["GENERATORS"]))
    words = {_telling_word(name) for name in names if "tool" not in name.lower()}
    words |= {word for marks in index["CLASS_MARKS"].values() for word in marks}
    others = (tuple(filter(None, pair)) for pair in (*OTHER_TAKERS.items(), *OTHER_SIGNS))
    return sorted({*((word,) for word in words), *DEFINITION_SIGNS, *SERVER_SIGNS, *others})


def _telling_word(name):
    """Nearly every file holds a word as short as `ui`, so there the class has to tell."""
    owner, _, member = name.rpartition(".")
    return member if len(member) > 2 else owner.removesuffix("()")


def _tool_words():
    modules = sorted({module for each in _ALL for module in each.imports})
    distributions = {*(each.name for each in _ALL), *(re.sub("[._]", "-", m) for m in modules)}
    return {
        "SIGNS": _signs(),
        "MODULES": modules,
        "SCHEMA_WORDS": UNAMBIGUOUS_KEYS,
        "DISTRIBUTION_WORDS": sorted(distributions),
    }


def _source(what, tables):
    parts = [f'"""{what}, written from the registry by tests.indexes."""']
    for name, table in tables.items():
        brackets, rows = "()", map(repr, table)
        if isinstance(table, dict):
            brackets, rows = "{}", (f"{key!r}: {value!r}" for key, value in table.items())
        unbroken = " ".join(f"{row},".replace(" ", "\0") for row in rows)
        filled = textwrap.fill(unbroken, 96, break_on_hyphens=False).replace("\0", " ")
        body = textwrap.indent(filled, "    ")
        parts.append(f"{name} = {brackets[0]}\n{body}\n{brackets[1]}  # fmt: skip")
    return "\n\n".join(parts) + "\n"


def sources():
    return {
        PACKAGE / "frameworks/index.py": _source("What each adapter recognises", _index()),
        PACKAGE / "project/tool_words.py": _source("The words of the text filter", _tool_words()),
    }


if __name__ == "__main__":
    for path, source in sources().items():
        path.write_text(source, encoding="utf-8")
