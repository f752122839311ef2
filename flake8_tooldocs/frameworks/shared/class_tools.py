"""Tools that are subclasses with `name` and `description` attributes."""

from __future__ import annotations

from flake8_tooldocs.docstrings.parsed import Parsed
from flake8_tooldocs.frameworks.shared.declaration import Declaration
from flake8_tooldocs.interpreter.values import Bound, Given, Object
from flake8_tooldocs.model.text import Text, is_absent
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.signatures.functions import Function

HOW_TO_DESCRIBE = "set its 'description' attribute, as a class's docstring is not sent"
METHOD_DOCSTRING = Parsed(None, reads_entries=False, why_unread="a method's docstring is not sent")


def as_call(declaration: Declaration, method: str) -> Declaration | None:
    """Present an object, whose attributes are the arguments, with a method as its function.

    Return None for that of a base class, which names no tool.
    """
    cls, given = declaration.model, declaration.arguments
    assert cls
    texts = [given.value(name) for name in ("name", "description")]
    if not any(isinstance(text, Text) and not text.is_blank for text in texts):
        return None
    function = Function(Given(cls.body, cls.node, Bound(cls.find(method), None)))
    if not function.definition or function.has_decorator("abstractmethod"):
        why = cls.unknown("its method is defined elsewhere than in the class")
        function = Function(Given(cls.body, cls.node, why))
    keywords, computed = dict(given.keywords), Given(
        cls.body, cls.node, cls.unknown("set at run time")
    )
    if is_absent(declaration.text("description")) and (not function.definition or cls.subclasses):
        keywords["description"] = computed
    if any(_is_foreign(base, declaration) for base in cls.foreign_bases):
        keywords = (
            dict.fromkeys(("name", "description", "args_schema", "inputs"), computed) | keywords
        )
    return declaration._replace(arguments=Arguments((), keywords), function=function, model=None)


def _is_foreign(base: Object, declaration: Declaration) -> bool:
    """Tell whether a base, other than the SDK's own, may supply attributes."""
    package, _, name = getattr(base, "symbol", "?").partition(".")
    is_plain = package in ("pydantic", "abc", "typing", "builtins")
    return name != declaration.symbol.partition(".")[2] and not is_plain
