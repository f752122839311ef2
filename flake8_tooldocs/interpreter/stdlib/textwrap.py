"""`textwrap`."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any

from flake8_tooldocs.interpreter.containers import as_python, lifted
from flake8_tooldocs.interpreter.frames import Call, NotKnown, library_call
from flake8_tooldocs.interpreter.values import Object
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text


def rewritten(
    change: Callable[..., Any], call: Call, text: Object, /, *args: Object, **kwargs: Object
) -> Object:
    """Apply a function that only moves white space, so that a text's gaps may stay."""
    run = call.frame.run
    if type(text) is not Text or run.is_spent:
        raise NotKnown
    given, named = [as_python(each, run) for each in args], {
        k: as_python(v, run) for k, v in kwargs.items()
    }
    margins = (len(each) for each in (*given, *named.values()) if isinstance(each, str))
    limits.TEXT.enforce(max(margins, default=0) * (text.value.count("\n") + 1))
    run.steps += len(text.value) // 16
    try:
        return lifted(change(text.value, *given, **named), call.frame, call.node, text)
    except (TypeError, ValueError):
        raise NotKnown from None


def _refilled(
    change: Callable[..., Any], call: Call, text: Object, /, width: Object = 70
) -> Object:
    if len(as_python(text, call.frame.run)) > limits.TEXT.most // 10:  # It is quadratic at worst.
        raise NotKnown
    return rewritten(change, call, text, width)


library_call("textwrap.dedent")(partial(rewritten, textwrap.dedent))
library_call("textwrap.indent")(partial(rewritten, textwrap.indent))
for _change in (textwrap.fill, textwrap.wrap, textwrap.shorten):
    library_call(f"textwrap.{_change.__name__}")(partial(_refilled, _change))
