"""What an SDK is given in one call."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flake8_tooldocs.interpreter.data import data_of, snapshot
from flake8_tooldocs.interpreter.frames import Call
from flake8_tooldocs.interpreter.joins import one_of
from flake8_tooldocs.interpreter.values import (
    UNBOUND,
    Class,
    Dict,
    ForeignObject,
    Given,
    Instance,
    Maybe,
    Object,
    Opaque,
    bare,
)
from flake8_tooldocs.model.data import Value
from flake8_tooldocs.model.unknown import Unknown

BASE = "<base>"  # The slot in which an object keeps what it passed to a base that we do not read.


class Arguments(NamedTuple):
    """If `rest` is set, a `*` or `**` that we cannot read may supply any other argument."""

    positional: Sequence[Given] = ()
    keywords: Mapping[str, Given] = {}
    rest: Unknown | None = None

    @classmethod
    def of(cls, call: Call | ForeignObject) -> Arguments:
        keywords = {name: _if_given(each) for name, each in call.keywords.items()}
        return cls(call.positional, keywords, call.rest)

    @classmethod
    def of_object(cls, made: Object) -> Arguments:
        """Return what an SDK's object was made with, and the attributes that were set since."""
        if not (own := foreign_part(made)):
            return cls()
        given, place = cls.of(own), own.scope
        held = ((key, each) for key, each in made.slots.items() if each is not UNBOUND)
        later = {k: _if_given(Given(place, own.node, v)) for k, v in held if isinstance(k, str)}
        return given._replace(keywords={**given.keywords, **later})

    def named(self, *names: str) -> Arguments:
        """Give the positional arguments these names."""
        return Arguments((), {**dict(zip(names, self.positional)), **self.keywords}, self.rest)

    def spreading(self, name: str) -> Arguments:
        """Put the entries of a dict that is given under a name in its place."""
        if not (given := self.given(name)):
            return self
        table = given.value
        if type(table) is not Dict or table.has_unknown_keys:
            return self._replace(rest=given.unknown("options in a dict"))
        held = ((key, each) for key, each in table.slots.items() if each is not UNBOUND)
        entries = {key: _if_given(given.holding(each)) for key, each in held}
        return self._replace(keywords={**self.keywords, **entries})

    def frozen(self) -> Arguments:
        """Return them as they are now, whatever the project does to them later."""

        def copy(given: Given) -> Given:
            made = snapshot(given.stored, given.scope)
            return given if made is given.stored else given.holding(made)

        keywords = {name: copy(each) for name, each in self.keywords.items()}
        return Arguments(list(map(copy, self.positional)), keywords, self.rest)

    def given(self, *names: str) -> Given | None:
        """Return the first of these arguments that is given, and is not None."""
        found = (self.keywords[name] for name in names if name in self.keywords)
        return next((each for each in found if each.value is not None), None)

    def value(self, *names: str, default: Value = None) -> Value:
        if given := self.given(*names):
            return data_of(given)
        return default if self.rest is None else self.rest


def _if_given(given: Given) -> Given:
    if type(stored := given.stored) is not Maybe:
        return given
    return given.holding(None if stored.unless else one_of([stored.value, None], given))


def foreign_part(value: Object) -> ForeignObject | None:
    """Return a foreign object, or what the object of a subclass is to its foreign base."""
    found = bare(value.slots.get(BASE)) if type(value) is Instance else value
    return found if type(found) is ForeignObject else None


def made_by(given: Given, *symbols: str) -> Arguments | None:
    """Return the arguments of the call that made a value, if it was one of these."""
    made = given.value
    return Arguments.of(made) if type(made) is ForeignObject and made.symbol in symbols else None


def class_in(given: Given | None) -> Class | None:
    value = given.value if given else None
    return value if type(value) is Class else None


def is_template_string(given: Given) -> bool:
    return (
        isinstance(given.value, Opaque) and type(given.value.cause.node).__name__ == "TemplateStr"
    )
