"""The decorators, classes and functions that the settings name as a framework's."""

from __future__ import annotations

import ast
from fnmatch import fnmatchcase

from flake8_tooldocs.discovery.functions import Callee, register_function
from flake8_tooldocs.discovery.ledger import Ledger
from flake8_tooldocs.discovery.objects import register_own
from flake8_tooldocs.frameworks.shared.registry import FRAMEWORKS, Framework
from flake8_tooldocs.interpreter.frames import Call, Frame
from flake8_tooldocs.interpreter.parameters import is_function
from flake8_tooldocs.interpreter.values import Bound, Class, FunctionValue, Given, Mutable, Object
from flake8_tooldocs.signatures.arguments import Arguments
from flake8_tooldocs.syntax.nodes import dotted_name


class Configured:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._factories: dict[ast.AST, tuple[Framework, Arguments]] = {}
        self._classes: dict[Class, Framework] = {}

    def framework_of(self, cls: Class) -> Framework | None:
        return next((self._classes[each] for each in cls.lineage if each in self._classes), None)

    def note_call(self, callee: Object, call: Call) -> None:
        """Read `offer(fn)`, `offer(...)(fn)` or `Offer(name=..., description=...)`."""
        written, given = getattr(call.node, "func", call.node), Arguments.of(call)
        factory = self._factories.get(call.node) or self._factories.get(written)
        framework = factory[0] if factory else self._named(callee, written)
        if not framework:
            return
        first, others = next(iter(given.positional), None), given.positional[1:]
        if first and is_function(first.value):
            options = factory[1] if factory else given._replace(positional=others)
            self._register(framework, call, first, options.frozen())
        elif type(callee) is Class:
            self._classes[callee] = framework
        else:
            self._factories[call.node] = framework, given
            if (
                given.keywords.keys() >= {"name", "description"}
                and type(callee) is not FunctionValue
            ):
                made, draft = call.product("?.Tool"), self._ledger.draft(call.frame)
                register_own(self._ledger, made, given.frozen(), draft, framework)

    def note_definition(self, definition: Mutable, frame: Frame) -> None:
        if type(definition) is Class:
            bases = zip(
                (*definition.lineage[1:2], *definition.foreign_bases),
                getattr(definition.node, "bases", ()),
            )
            if framework := next(filter(None, (self._named(*each) for each in bases)), None):
                self._classes[definition] = framework
            return
        name, owner = getattr(definition.node, "name"), getattr(frame.node, "name", "")
        is_method = frame.annotations is not None
        for pattern, named in (
            self._ledger.settings.functions.items() if is_method or not frame.parent else ()
        ):
            is_shown = not name.startswith("_") or pattern.rpartition(".")[2] == name
            is_meant = not is_method or f"{owner}." in pattern
            if is_shown and is_meant and fnmatchcase(_full_name(definition), f"*.{pattern}"):
                call, value = Call(frame, definition.node), (
                    Bound(definition, None) if is_method else definition
                )
                self._register(FRAMEWORKS[named], call, Given(frame, call.node, value), Arguments())
                return

    def _register(self, framework: Framework, call: Call, subject: Given, given: Arguments) -> None:
        callee = Callee([("", framework.decorator_form)])
        if not (framework.reads_docstrings or given.positional or given.keywords):
            given = given._replace(rest=call.unknown("given where it is registered"))
        if made := register_function(
            self._ledger, callee, call, subject, given, not given.keywords
        ):
            made.is_guess = made.is_configured = True

    def _named(self, value: Object, written: ast.AST) -> Framework | None:
        value = value.function if type(value) is Bound else value
        spellings = [dotted_name(written), getattr(value, "dotted", "")]
        if isinstance(value, (FunctionValue, Class)):
            name = getattr(value.node, "name", "")
            # Also as its package may export it.
            spellings += _full_name(value), ".".join([*value.module.path.parent.parts, name])
        for name, framework in self._ledger.settings.decorators.items():
            if any(f".{spelling}".endswith(f".{name}") for spelling in spellings):
                return FRAMEWORKS[framework]
        return None


def _full_name(definition: Mutable) -> str:
    """Return a dotted name that starts at the top of the file system."""
    parts = [part for part in definition.module.path.with_suffix("").parts if part != "__init__"]
    scope = getattr(definition, "closure", None)
    owner = [scope.node.name] if scope and scope.annotations is not None else []
    return ".".join([*parts, *owner, getattr(definition.node, "name", "")])
