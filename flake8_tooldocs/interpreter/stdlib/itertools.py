"""`itertools`."""

from __future__ import annotations

from flake8_tooldocs.interpreter.frames import Call, library_call
from flake8_tooldocs.interpreter.iteration import elements
from flake8_tooldocs.interpreter.values import Lazy, Maybe, Object, bare


@library_call("itertools.chain")
def _chain(call: Call, /, *sources: Object) -> Object:
    return _from_iterable(call, call.listing(list(sources)))


@library_call("itertools.from_iterable")
def _from_iterable(call: Call, sources: Object, /) -> Object:
    frame, node = call.frame, call.node

    def produce() -> list[Object]:
        return [
            Maybe(bare(item), source.unless) if type(source) is Maybe else item
            for source in elements(sources, frame, node)
            for item in elements(bare(source), frame, node)
        ]

    return Lazy(frame, node, produce, "iterator")
