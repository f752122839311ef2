"""`re`. A pattern is run only if its text bounds the work, as a search cannot be stopped."""

from __future__ import annotations

import re
import warnings
from functools import partial
from typing import NamedTuple

from flake8_tooldocs.interpreter.containers import as_python, lifted
from flake8_tooldocs.interpreter.frames import Call, NotKnown, NotModelled, library_call, method
from flake8_tooldocs.interpreter.values import Bound, FunctionValue, Instance, Object, Partial
from flake8_tooldocs.model import limits
from flake8_tooldocs.model.text import Text

# A repeated group, a reference back to a group, the verbose mode that could hide either, and a
# range beyond ASCII, which is slow to compile.
_UNBOUNDED = re.compile(r"\)[*+{]|\\\d|\(\?P=|\(\?[a-z]*x|-(?:\\[uUN]|[^\0-\x7f])")
_CALLABLE = (FunctionValue, Bound, Partial, Instance)
_LONGEST_PATTERN = 200
_WORK_IN_A_STEP = 3_000


class Pattern(NamedTuple):
    text: str


@library_call("re.compile")
def _compile(call: Call, /, *args: Object, **flags: Object) -> Object:
    call.frame.run.risks += 1
    is_plain = len(args) == 1 and not flags and type(args[0]) is Text and args[0].gap is None
    return Pattern(args[0].value) if is_plain else call.product("re.compile")


@method(Pattern, "match", "search", "fullmatch", "finditer")
def _only_reads(call: Call, /, *_: Object, **__: Object) -> Object:
    raise NotKnown


def _run(name: str, call: Call, /, *args: Object, **options: Object) -> Object:
    """The pattern comes first and the text last. `sub` has its replacement between them."""
    if any(type(each) in _CALLABLE for each in (*args, *options.values())):
        raise NotModelled
    run = call.frame.run
    texts = [call.text(each.text) if type(each) is Pattern else each for each in args]
    if options or [*map(type, texts)] != [Text] * (2 + (name == "sub")):
        raise NotKnown
    written, *given = (as_python(each, run) for each in texts)
    if len(written) > _LONGEST_PATTERN or _UNBOUNDED.search(written):
        raise NotKnown
    copies = max(len(given[0]), 1) if name == "sub" else 1
    steps = _most_tries(written, len(given[-1])) * len(written) * copies // _WORK_IN_A_STEP
    if run.is_spent or steps > limits.STEPS.most:
        raise NotKnown
    run.steps += steps + len(written)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are for the pattern's author.
            result = getattr(re.compile(written), name)(*given)
    except (re.error, IndexError, OverflowError, ValueError):
        raise NotKnown from None
    return lifted(result, call.frame, call.node, texts[-1])


def _most_tries(pattern: str, length: int) -> int:
    """A match may start anywhere, a repetition may end anywhere, and a choice has two ways."""
    repetitions = sum(map(pattern.count, "*+{"))
    choices = pattern.count("|") + pattern.count("?") - pattern.count("(?") + pattern.count("\\(?")
    tries: int = (length + 1) ** (repetitions + 1) * 2**choices
    return tries


for _name in ("sub", "split", "findall"):
    library_call(f"re.{_name}")(method(Pattern, _name)(partial(_run, _name)))
