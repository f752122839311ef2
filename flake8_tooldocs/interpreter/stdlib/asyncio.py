"""`asyncio`. A coroutine that is handed to one of these has already run, and is its result."""

from __future__ import annotations

from flake8_tooldocs.interpreter.frames import Call, library_call
from flake8_tooldocs.interpreter.values import Object


@library_call("asyncio.run", "asyncio.wait_for")
def _run(call: Call, result: Object, /, *_: Object, **__: Object) -> Object:
    call.frame.run.risks += 1  # It may be cut short.
    return result


@library_call("asyncio.gather")
def _gather(call: Call, /, *results: Object, return_exceptions: Object = False) -> Object:
    return call.listing(list(results)) if return_exceptions is False else call.result()


@library_call("asyncio.to_thread")
def _to_thread(call: Call, function: Object, /, *_: Object, **__: Object) -> Object:
    return call.with_arguments(call.args[1:], call.kwargs).of(function)
